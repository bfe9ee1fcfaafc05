from abc import ABC, abstractmethod

from pygame import Vector2

from janken.game.gestures import Hold, nearest_throw
from janken.hands import Hand, Observation
from janken.ui.canvas import Canvas
from janken.ui.context import Context


class Scene(ABC):
    """A scene overrides the events that it cares about."""

    keys = "keys_play"  # the wording of its key hints

    def __init__(self, context: Context) -> None:
        self.context = context

    @abstractmethod
    def draw(self, canvas: Canvas) -> None: ...

    @property
    def players(self) -> list[int]:
        """The tracks of the hands that count."""
        return []

    @property
    def may_quit(self) -> bool:
        """Whether `--rounds` can end the game now."""
        return True

    def new_hold(self, *wanted: Hand) -> Hold:
        """The shape that the hand is in already does not count until it is made afresh."""
        hand = nearest_throw(self.context.seen)
        return Hold(wanted, Hand(hand.label) if hand else None)

    def see(self, seen: Observation) -> None: ...

    def update(self) -> None: ...

    def press(self, key: int) -> None: ...

    def point(self, at: Vector2, *, is_click: bool) -> None: ...

    def interrupt(self) -> None:
        """The clock has jumped, as when the window was dragged."""

    def leave(self) -> None: ...
