"""The end of a match or a drill."""

from functools import partial

from janken.game.modes.drill import Drill
from janken.game.modes.match import Match
from janken.game.rules import Result
from janken.hands import Hand, Observation
from janken.ui import hud, theme, widgets
from janken.ui.canvas import Canvas
from janken.ui.context import Context
from janken.ui.scenes.menu import Item, MenuScene
from janken.ui.theme import PANEL

DEMO_SECONDS = 3.0
READING_SECONDS = 1.5  # a hand falls back into a fist by itself after the last throw
WELL_DONE = 2 / 3  # of the drill's answers


class SummaryScene(MenuScene):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._contest, self._since = context.finished, context.now
        self._habit = context.session.habit
        self._best = None
        if isinstance(self._contest, Drill) and not context.session.demo:
            self._best = context.history.best_drill(self._contest.pace)
        context.sounds.play("fanfare" if self._mark == Result.WIN else self._mark)

    @property
    def _mark(self) -> Result:
        match = self._contest
        if isinstance(match, Drill) and match.score.right < WELL_DONE * match.score.asked:
            return Result.DRAW
        is_lost = isinstance(match, Match) and match.opponent and match.score[0] < match.score[1]
        return Result.LOSE if is_lost else Result.WIN

    def items(self) -> list[Item]:
        return [
            (self.context.say("menu_again"), partial(self.context.go, "play")),
            self.back_item(),
        ]

    def see(self, seen: Observation) -> None:
        if self.context.now - self._since < READING_SECONDS:
            self.hold = self.new_hold(Hand.ROCK, Hand.SCISSORS)
        elif not self.context.session.demo:
            super().see(seen)

    def update(self) -> None:
        if self.context.session.demo and self.context.now - self._since > DEMO_SECONDS:
            self.context.go("play")

    def _match_words(self, match: Match) -> tuple[str, list[str]]:
        say, habit = self.context.say, self._habit
        outcome = Result.WIN if match.score[0] > match.score[1] else Result.LOSE
        lines = ["{} – {}".format(*match.score)]
        if habit and match.opponent:
            deed = say("habit_hand", say(habit.hand).lower()) if habit.hand else say("habit_same")
            lines.append(
                say("habit", say(f"after_{habit.after or 'any'}"), deed, habit.times, habit.out_of)
            )
        return say(f"match_{outcome}" if match.opponent else f"duel_{outcome}"), lines

    def _drill_words(self, drill: Drill) -> tuple[str, list[str]]:
        say, score, best = self.context.say, drill.score, self._best
        lines = [] if score.reaction is None else [say("drill_reaction", score.reaction)]
        if best:
            lines.append(
                say("drill_new_best")
                if best == score
                else say("drill_best", best.right, best.reaction)
            )
        return say("drill_score", score.right, score.asked), lines

    def draw(self, canvas: Canvas) -> None:
        context, contest = self.context, self._contest
        widgets.camera_picture(canvas, context)
        self.draw_menu(canvas)
        widgets.result_mark(canvas, self._mark, (PANEL.centerx, PANEL.y + 215), 230)
        if not context.session.demo:
            self.draw_hand_controls(canvas)
        if isinstance(contest, Match):
            hud.draw_score(canvas, context, contest)
            widgets.message(canvas, *self._match_words(contest), theme.OF_RESULT[self._mark])
        elif isinstance(contest, Drill):
            widgets.heading(canvas, context.say("menu_drill"))
            widgets.message(canvas, *self._drill_words(contest))
