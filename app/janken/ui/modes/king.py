"""King of the game: a group's seats, under the computer's hand."""

from pygame import FRect

from janken.game.modes.base import Record
from janken.game.rules import Result
from janken.hands import Hand
from janken.ui import hud, theme
from janken.ui.canvas import Canvas
from janken.ui.modes.group import GroupView
from janken.ui.widgets import Call

STAGE_HEIGHT = 190


class KingView(GroupView):
    @property
    def _goal(self) -> str:
        return "king_goal"

    def draw_panel(self, canvas: Canvas, shown: Record | None, lift: float) -> None:
        context, panel = self.context, self.panel
        stage = FRect(panel.topleft, (panel.w, STAGE_HEIGHT))
        canvas.box(stage, theme.SLATE)
        mood = hud.mood_after(shown, bool(context.engine.round.conductor.spoken), context.now)
        canvas.face("random", (stage.x + 72, stage.centery), 124, mood)
        hand = shown.computer if shown and shown.computer else Hand.ROCK
        opened_for = context.now - shown.decided_at if shown else 0
        hud.draw_glove(canvas, stage, stage.right - 92, 220, hand, opened_for, lift)
        below = FRect(panel.x, stage.bottom + 8, panel.w, panel.bottom - stage.bottom - 2)
        self._draw_seats(canvas, below, shown)

    def verdict(self, record: Record) -> Call:
        if record.leaving or record.result is Result.VOID:
            return super().verdict(record)
        key = "king_everyone" if record.result is Result.WIN else "king_nobody"
        detail = self._unread(record) or self.say("group_all_stay")
        return Call(self.say(key), detail, Result.DRAW, "group_all_stay")
