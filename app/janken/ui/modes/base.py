"""What the play and summary scenes ask of a mode's view."""

from dataclasses import dataclass, field

from janken.game.modes.base import Mode, Record
from janken.game.seats import Seat
from janken.hands import TrackedHand
from janken.ui import theme, widgets
from janken.ui.camera_view import Tag, shape_tag
from janken.ui.canvas import Canvas
from janken.ui.context import Context
from janken.ui.widgets import Call


@dataclass(frozen=True)
class Summary:
    call: Call
    lines: list[str] = field(default_factory=list)
    face: tuple[str, str] | None = None  # who is shown, and their mood
    remark: str = ""  # the key of what that face says
    next_opponent: str | None = None
    named: tuple[TrackedHand, Tag] | None = None  # the hand that it names, as it was last seen


class View[M: Mode]:
    """These defaults are enough to play any mode."""

    camera, panel = theme.CAMERA, theme.PANEL
    throw_keys: tuple[str, ...] = ("RPS",)  # for each seat; none if it cannot be played by keyboard
    key_hints = "keys_throw"
    greeting_seconds = 0.0  # for which the game does not lead

    def __init__(self, context: Context, mode: M) -> None:
        self.context, self.mode, self.say = context, mode, context.say

    def greet(self) -> None:
        """As the game begins."""

    def seat_name(self, seat: Seat) -> str:
        return self.say("you")

    def tag(self, seat: Seat, hand: TrackedHand) -> Tag:
        return shape_tag(self.context, hand)

    def draw_header(self, canvas: Canvas) -> None:
        widgets.heading(canvas, self.say(f"mode_{self.mode.name}"))

    def draw_panel(self, canvas: Canvas, shown: Record | None, lift: float) -> None:
        """`shown` is the result on display, and `lift` how high the swing is, from 0 to 1."""
        canvas.box(self.panel, theme.SLATE)

    def open_call(self) -> Call | None:
        """In place of the chant."""
        return None

    def verdict(self, record: Record) -> Call:
        if fault := record.ruling.fault:
            return Call(self.say(fault), self.say("void"), "void", fault)
        return Call(self.say(record.result), "", record.result, record.result)

    def summary(self) -> Summary:
        return Summary(Call(" – ".join(map(str, self.mode.score))))
