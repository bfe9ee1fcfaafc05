"""Charts of the player's history."""

from pygame import FRect

from janken.game.modes.drill import PACES, QUESTIONS
from janken.game.modes.match import WINS_NEEDED
from janken.hands import HANDS
from janken.storage.history import CHARTED
from janken.ui import theme, widgets
from janken.ui.canvas import Canvas
from janken.ui.context import Context
from janken.ui.scenes.menu import Item, MenuScene
from janken.ui.theme import CAMERA, PANEL

LEFT = CAMERA.x + 56
COLUMN = (CAMERA.w - 86) / CHARTED


def _axis(canvas: Canvas, levels: dict[int, float]) -> None:
    for y, value in levels.items():
        canvas.box(FRect(LEFT, y, COLUMN * CHARTED, 1), theme.RAISED, 1)
        canvas.text(f"{value}", (LEFT - 10, y), 16, theme.MUTED, "midright")


def _column(canvas: Canvas, number: int, top: float, height: float, colour: theme.Colour) -> None:
    canvas.box(FRect(LEFT + number * COLUMN + 3, top, COLUMN - 6, max(height, 2)), colour, 3)


class StatsScene(MenuScene):
    shows_camera = False

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._stats = context.history.statistics(player := context.settings.player)
        self._bests = {
            pace: best for pace in PACES if (best := context.history.best_drill(pace, player))
        }

    def items(self) -> list[Item]:
        return [self.back_item()]

    def draw(self, canvas: Canvas) -> None:
        say, stats = self.context.say, self._stats
        widgets.heading(canvas, say("menu_stats"))
        canvas.face(self.context.icon, (theme.HEADER.right - 34, theme.HEADER.centery), 62)
        widgets.banner(canvas, widgets.Call(say("stats_streaks", stats.streak, stats.best_streak)))
        canvas.box(CAMERA, theme.SLATE)
        self.draw_menu(canvas)
        if self.hold.progress:
            canvas.bar(self.places()[0].move(0, -20).move_to(h=10), self.hold.progress, theme.GOLD)
        if not stats.matches and not stats.recent_drills:
            canvas.text(say("stats_none"), CAMERA.center, 28, theme.MUTED, widest=CAMERA.w - 40)
            return
        canvas.text(
            say("stats_matches", stats.matches_won, stats.matches),
            (LEFT, 104),
            32,
            anchor="midleft",
        )
        canvas.text(say("stats_rounds"), (LEFT, 140), 18, theme.MUTED, "midleft")
        _axis(canvas, {170: WINS_NEEDED, 254: 0, 338: WINS_NEEDED})
        for number, (wins, losses) in enumerate(stats.recent_scores):
            _column(canvas, number, 253 - 28 * wins, 28 * wins, theme.MINT)
            _column(canvas, number, 256, 28 * losses, theme.CORAL)
        canvas.text(say("stats_drills"), (LEFT, 384), 24, anchor="midleft")
        _axis(canvas, {420: QUESTIONS, 560: 0})
        for number, drill in enumerate(stats.recent_drills):
            height = 140 * drill.right / QUESTIONS
            _column(canvas, number, 560 - height, height, theme.SKY)
        for shown, y in ((stats.recent_scores, 215), (stats.recent_drills, 490)):
            if not shown:
                canvas.text(say("stats_empty"), (CAMERA.centerx, y), 24, theme.MUTED)
        self._draw_side(canvas)

    def _draw_side(self, canvas: Canvas) -> None:
        say, throws, x = self.context.say, self._stats.recent_throws, PANEL.x + 24
        canvas.text(say("stats_throws"), (x, 104), 24, anchor="midleft")
        for row, hand in enumerate(HANDS):
            share, y = throws.count(hand) / max(1, len(throws)), 160 + 62 * row
            canvas.art(f"icon-{hand}", (x + 26, y), 60)
            canvas.bar(FRect(x + 66, y - 10, 340, 22), share, theme.OF_CLASS[hand])
            canvas.text(f"{share:.0%}", (PANEL.right - 24, y), 24, anchor="midright")
        for row, (pace, best) in enumerate(self._bests.items()):
            canvas.text(
                say("setting_pace", say(pace)), (x, 350 + 70 * row), 18, theme.MUTED, "midleft"
            )
            words = say("drill_best", best.right, best.reaction)
            canvas.text(words, (x, 380 + 70 * row), 24, anchor="midleft", widest=PANEL.w - 48)
