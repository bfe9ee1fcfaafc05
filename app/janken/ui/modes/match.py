"""A match: the opponent's face, its lines and its glove."""

from pygame import FRect

from janken.game.modes.base import Record
from janken.game.modes.match import WINS_NEEDED, Match
from janken.game.opponents import LADDER
from janken.game.rules import Result
from janken.hands import Hand
from janken.ui import hud, theme, widgets
from janken.ui.canvas import Canvas
from janken.ui.hud import STAGE
from janken.ui.modes.base import Summary, View
from janken.ui.widgets import Call

BUBBLE = FRect(STAGE.x + 14, STAGE.y + 12, STAGE.w - 28, 62)
FACE_X = STAGE.x + 122


class MatchView(View[Match]):
    greeting_seconds = 2.6

    @property
    def _name(self) -> str:
        assert self.mode.opponent
        return self.mode.opponent.name

    def greet(self) -> None:
        self.context.speak(f"{self._name}_hello")

    def draw_header(self, canvas: Canvas) -> None:
        player = self.say("demo" if self.context.is_demo else "you")
        hud.draw_score(canvas, (player, self.say(self._name)), self.mode.score, WINS_NEEDED)
        canvas.face(self.context.icon, (theme.HEADER.x + 34, theme.HEADER.centery), 62)
        canvas.face(self._name, (theme.HEADER.right - 34, theme.HEADER.centery), 62)

    def draw_panel(self, canvas: Canvas, shown: Record | None, lift: float) -> None:
        context, mode = self.context, self.mode
        canvas.box(STAGE, theme.SLATE)
        is_swinging = bool(context.engine.round.conductor.spoken)
        mood = hud.mood_after(shown, is_swinging, context.now)
        canvas.face(self._name, (FACE_X, STAGE.y + 186 - 8 * lift * context.is_lively), 200, mood)
        thrown = shown.computer if shown else None
        opened_for = context.now - shown.decided_at if shown else 0
        hud.draw_glove(canvas, STAGE, STAGE.right - 160, 380, thrown or Hand.ROCK, opened_for, lift)
        if mode.commitment:
            hud.draw_envelope(canvas, (FACE_X, STAGE.bottom - 54), thrown)
        if line := self._line(shown):
            widgets.bubble(canvas, BUBBLE, line, FACE_X + 70)
        rounds = [(r.computer, r.player, r.result) for r in mode.records if r.player]
        hud.draw_last_rounds(canvas, (self._name, context.icon), rounds)

    def _line(self, shown: Record | None) -> str:
        if shown and shown.reaction is not None:
            return self.say("robot_reacted", round(shown.reaction * 1000))
        if shown:
            speaker = self._name if shown.result in (Result.WIN, Result.LOSE) else "any"
            return self.say(f"{speaker}_{shown.result}")
        if not self.mode.records:
            return self.say(f"{self._name}_hello")
        return self.say("sealed") if self.mode.commitment else ""

    def verdict(self, record: Record) -> Call:
        if not record.player or not record.computer:
            return super().verdict(record)
        detail = self.say("versus", self.say(record.player), self.say(record.computer))
        return Call(self.say(record.result), detail, record.result, record.result)

    def summary(self) -> Summary:
        context, say, name = self.context, self.say, self._name
        (wins, losses), lines = self.mode.score, []
        if (habit := context.engine.habit) and not context.is_demo:
            deed = say("habit_hand", say(habit.hand).lower()) if habit.hand else say("habit_same")
            lines.append(
                say("habit", say(f"after_{habit.after or 'any'}"), deed, habit.times, habit.out_of)
            )
        if wins < losses:
            call = Call(say("match_lose", say(name)), "", Result.LOSE, "lose")
            return Summary(call, lines, (name, "glad"), f"{name}_hint")
        is_new = (
            name == context.next_on_ladder and name not in context.beaten and not context.is_demo
        )
        key = "ladder_done" if is_new and name == LADDER[-1] else "match_win"
        streak = (
            context.history.statistics(context.settings.player).streak
            if context.keeps_history
            else 0
        )
        call = Call(say(key), say("streak", streak) if streak > 1 else "", Result.WIN, key)
        following = LADDER[LADDER.index(name) + 1] if is_new and name != LADDER[-1] else None
        return Summary(call, lines, (name, "sad"), f"{name}_win", following)
