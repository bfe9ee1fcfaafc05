"""The title menu."""

import math
from functools import partial

from janken.game.opponents import OPPONENTS
from janken.hands import HANDS
from janken.ui import widgets
from janken.ui.canvas import Canvas
from janken.ui.context import Context
from janken.ui.scenes.menu import Item, MenuScene, option_after
from janken.ui.theme import PANEL

ROW_OF_MODE = {"match": 0, "duel": 2, "drill": 3}


class TitleScene(MenuScene):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.selected = ROW_OF_MODE[context.session.choices.mode]

    def items(self) -> list[Item]:
        context, say = self.context, self.context.say
        blind = context.has_no_camera
        teach: Item = say("menu_teach"), partial(context.go, "teach")
        return [
            (say("menu_keyboard" if blind else "menu_match"), partial(context.start, "match")),
            (say("menu_opponent", say(context.session.choices.opponent)), self._next_opponent),
            (say("menu_duel"), partial(context.start, "duel")),
            (say("menu_drill"), partial(context.start, "drill")),
            (say("menu_demo"), context.start_demo) if blind or context.session.demo else teach,
            (say("menu_stats"), partial(context.go, "stats")),
            (say("menu_settings"), partial(context.go, "settings")),
        ]

    def _next_opponent(self) -> None:
        choices = self.context.session.choices
        choices.opponent = option_after(choices.opponent, OPPONENTS)
        self.context.remember("opponent", choices.opponent)

    def draw(self, canvas: Canvas) -> None:
        context = self.context
        widgets.heading(canvas, context.say("title"))
        widgets.camera_view(canvas, context)
        self.draw_menu(canvas)
        for place, hand in enumerate(HANDS):
            bob = 3 * math.sin(3 * context.now - place)
            canvas.art(f"icon-{hand}", (PANEL.centerx + 84 * (place - 1), PANEL.y + 38 + bob), 62)
        starts = self.selected in ROW_OF_MODE.values()
        self.draw_hand_controls(canvas, "hold_to_start" if starts else "hold_to_choose")
