"""Two players, side by side."""

from pygame import FRect

from janken.game.modes.base import Record
from janken.game.modes.duel import Duel
from janken.game.modes.match import WINS_NEEDED
from janken.game.rules import Result
from janken.game.seats import Seat
from janken.hands import Hand, TrackedHand
from janken.ui import hud, theme
from janken.ui.camera_view import Tag
from janken.ui.canvas import Canvas
from janken.ui.hud import STAGE
from janken.ui.modes.base import Summary, View
from janken.ui.widgets import Call

SIDES = ("left", "right")
FACES = ("pig", "cat")


class DuelView(View[Duel]):
    throw_keys = ("123", "890")
    key_hints = "keys_duel"

    def seat_name(self, seat: Seat) -> str:
        return self.say(SIDES[seat.number])

    def tag(self, seat: Seat, hand: TrackedHand) -> Tag:
        return self.say(hand.label), theme.OF_SEAT[seat.number]

    def draw_header(self, canvas: Canvas) -> None:
        hud.draw_score(canvas, [*map(self.say, SIDES)], self.mode.score, WINS_NEEDED)

    def draw_panel(self, canvas: Canvas, shown: Record | None, lift: float) -> None:
        canvas.box(STAGE, theme.SLATE)
        for side, wins_by in enumerate((Result.WIN, Result.LOSE)):
            x, hand = STAGE.centerx + 130 * (2 * side - 1), shown.hands[side] if shown else None
            is_decided = shown and shown.result in (Result.WIN, Result.LOSE)
            mood = (
                "calm"
                if not shown or not is_decided
                else "glad"
                if shown.result is wins_by
                else "sad"
            )
            canvas.face(FACES[side], (x, STAGE.y + 76), 130, mood)
            canvas.art(f"icon-{hand or Hand.ROCK}", (x, STAGE.y + 250 - 20 * lift), 190)
            canvas.text(self.say(SIDES[side]), (x, STAGE.bottom - 28), 32, theme.OF_SEAT[side])
        rounds = [(r.hands[1], r.hands[0], r.result) for r in self.mode.records if r.player]
        hud.draw_last_rounds(canvas, FACES[::-1], rounds)
        if self.context.eyes.can_see or self.context.engine.by_keyboard:
            for y in range(int(self.camera.top) + 12, int(self.camera.bottom) - 20, 36):
                canvas.box(FRect(self.camera.centerx - 2, y, 4, 20), theme.WHITE, 2)

    def verdict(self, record: Record) -> Call:
        left, right = record.hands
        if not left or not right:
            call = super().verdict(record)
            whose = self.say("and").join(self.say(SIDES[side]) for side in record.ruling.unread)
            return Call(call.headline, whose or call.detail, call.mark, call.spoken)
        detail = self.say("versus", self.say(left), self.say(right))
        if record.result is Result.DRAW:
            return Call(self.say("draw"), detail, Result.DRAW, "draw")
        return Call(self.say(f"duel_{record.result}"), detail, Result.WIN, f"duel_{record.result}")

    def summary(self) -> Summary:
        left, right = self.mode.score
        key = "duel_win" if left > right else "duel_lose"
        return Summary(Call(self.say(key), "", Result.WIN, key), face=(FACES[left < right], "glad"))
