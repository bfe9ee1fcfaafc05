"""The drill: the hand to answer, and the time left."""

from pygame import FRect

from janken.game.modes.base import Record
from janken.game.modes.drill import QUESTIONS, Drill
from janken.game.rules import Result, hand_to
from janken.ui import hud, theme, widgets
from janken.ui.canvas import Canvas
from janken.ui.hud import STAGE
from janken.ui.modes.base import Summary, View
from janken.ui.widgets import Call

WELL_DONE = 2 / 3  # of the answers


def _mark(record: Record) -> Result:
    """A right answer is a win, whatever was asked."""
    if not record.player:
        return Result.VOID
    return Result.WIN if record.result is record.asked else Result.LOSE


class DrillView(View[Drill]):
    def draw_header(self, canvas: Canvas) -> None:
        right, asked = self.mode.score
        widgets.heading(canvas, self.say("drill_score" if asked else "mode_drill", right, asked))
        widgets.subheading(canvas, self.say("question", min(QUESTIONS, asked + 1), QUESTIONS))

    def draw_panel(self, canvas: Canvas, shown: Record | None, lift: float) -> None:
        context, question = self.context, self.mode.question
        canvas.box(STAGE, theme.SLATE)
        if hand := shown.computer if shown else question and question.shown:
            hud.draw_glove(canvas, STAGE, STAGE.centerx, 420, hand, 1, 0)
        else:
            canvas.text("?", STAGE.center, 160, theme.RAISED)
        played = context.engine.round
        if question and not shown and (asked_at := played.conductor.pon_at) is not None:
            left = 1 - (context.now - asked_at) / played.timing.void
            canvas.bar(FRect(STAGE.x + 20, STAGE.y + 14, STAGE.w - 40, 16), left, theme.GOLD)
        rounds = [(record.computer, record.player, _mark(record)) for record in self.mode.records]
        hud.draw_last_rounds(canvas, ("robot", context.icon), rounds)

    def open_call(self) -> Call:
        if question := self.mode.question:
            key = f"ask_{question.asked}"
            return Call(self.say(key), self.say("against", self.say(question.shown)), spoken=key)
        return Call(self.say("ready"), self.say("drill_how"))

    def verdict(self, record: Record) -> Call:
        say = self.say
        if not record.computer or not record.asked:
            return super().verdict(record)
        if record.result is record.asked:
            return Call(say("correct"), say("seconds", record.reaction), Result.WIN, "correct")
        answer = say("answer_was", say(hand_to(record.asked, record.computer)))
        return Call(say("incorrect"), answer, Result.LOSE, "incorrect")

    def summary(self) -> Summary:
        context, say, tally = self.context, self.say, self.mode.tally
        lines = [] if tally.reaction is None else [say("drill_reaction", tally.reaction)]
        best = context.history.best_drill(self.mode.pace, context.settings.player)
        if best and context.keeps_history:
            lines.append(
                say("drill_new_best")
                if best == tally
                else say("drill_best", best.right, best.reaction)
            )
        is_good = tally.right >= WELL_DONE * tally.asked
        mark, spoken = (Result.WIN, "practice_good") if is_good else (Result.DRAW, "")
        call = Call(say("drill_score", tally.right, tally.asked), "", mark, spoken)
        return Summary(call, lines, (context.icon, "glad" if is_good else "calm"))
