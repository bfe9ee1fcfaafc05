from abc import ABC, abstractmethod

from pygame import Vector2

from janken.game.gestures import GROUP_SIZE, HOLD_SECONDS, NEAR_SIZE, Hold, nearest_raised
from janken.game.swing import Motion
from janken.hands import Hand, Observation
from janken.ui.canvas import Canvas
from janken.ui.context import Context


class Scene(ABC):
    """A scene overrides the events that it cares about."""

    keys = "keys_back"  # the key of its key hints
    shows_camera = True  # so that the debug overlay has something to draw on
    frames_a_second = 60

    def __init__(self, context: Context) -> None:
        self.context = context

    @abstractmethod
    def draw(self, canvas: Canvas) -> None: ...

    @property
    def players(self) -> list[int]:
        """The tracks of the hands that count."""
        return []

    @property
    def motion(self) -> Motion:
        """The swing that is being followed."""
        return Motion()

    @property
    def may_quit(self) -> bool:
        """Whether `--rounds` can end the game now."""
        return True

    def new_hold(self, *wanted: Hand, seconds: float = HOLD_SECONDS) -> Hold:
        """The shape that the hand is in already does not count until it is made afresh."""
        least = GROUP_SIZE if self.context.eyes.looks_far else NEAR_SIZE
        hand = nearest_raised(self.context.seen, least)
        return Hold(wanted, hand.shape if hand else None, seconds, least)

    def back(self) -> None:
        """The M key."""
        self.context.to_menu()

    def escape(self) -> bool:
        """Whether the Esc key quits."""
        return True

    def see(self, seen: Observation) -> None: ...

    def update(self) -> None: ...

    def press(self, key: int) -> None: ...

    def point(self, at: Vector2, *, is_click: bool) -> None: ...

    def interrupt(self) -> None:
        """The clock has jumped, as when the window was dragged."""

    def leave(self) -> None: ...
