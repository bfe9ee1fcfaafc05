"""The title menu and the settings."""

import math
from functools import partial

from app.game.drill import PACES
from app.game.opponents import OPPONENTS
from app.hands import HANDS
from app.ui import widgets
from app.ui.canvas import Canvas
from app.ui.context import Context
from app.ui.scenes.menu import Item, MenuScene
from app.ui.theme import PANEL

ROW_OF_MODE = {"match": 0, "duel": 2, "drill": 3}


def _after(current: str, options: tuple[str, ...]) -> str:
    return options[(options.index(current) + 1) % len(options)]


class TitleScene(MenuScene):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.selected = ROW_OF_MODE[context.sitting.choices.mode]

    def items(self) -> list[Item]:
        context, say = self.context, self.context.say
        blind = context.has_no_camera
        teach: Item = say("menu_teach"), partial(context.go, "teach")
        return [
            (say("menu_keyboard" if blind else "menu_match"), partial(context.start, "match")),
            (say("menu_opponent", say(context.sitting.choices.opponent)), self._next_opponent),
            (say("menu_duel"), partial(context.start, "duel")),
            (say("menu_drill"), partial(context.start, "drill")),
            (say("menu_demo"), context.start_demo) if blind or context.sitting.demo else teach,
            (say("menu_stats"), partial(context.go, "stats")),
            (say("menu_settings"), partial(context.go, "settings")),
        ]

    def _next_opponent(self) -> None:
        choices = self.context.sitting.choices
        choices.opponent = _after(choices.opponent, OPPONENTS)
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


class SettingsScene(MenuScene):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._uses_taught = context.memory.uses_taught
        self._is_sure = False  # a held fist can choose by accident, so deleting takes two goes

    def items(self) -> list[Item]:
        context, say = self.context, self.context.say
        items: list[Item] = [
            (say("menu_language"), context.next_language),
            (say("menu_pace", say(context.sitting.choices.pace)), self._next_pace),
            (say("menu_sound", say("on" if context.sounds.is_on else "off")), self._toggle_sound),
            (say("menu_camera"), context.next_camera),
        ]
        if context.taught.weights.exists():
            items.append((say("menu_shipped" if self._uses_taught else "menu_taught"), self._swap))
        if context.taught.photos.exists():
            items.append(
                (say("menu_forget_sure" if self._is_sure else "menu_forget"), self._delete_photos)
            )
        return [*items, self.back_item()]

    def _next_pace(self) -> None:
        choices = self.context.sitting.choices
        choices.pace = _after(choices.pace, tuple(PACES))
        self.context.remember("pace", choices.pace)

    def _toggle_sound(self) -> None:
        sounds = self.context.sounds
        sounds.is_on = not sounds.is_on
        self.context.remember("sound", "on" if sounds.is_on else "off")

    def _swap(self) -> None:
        self._uses_taught = not self._uses_taught
        self.context.use_taught(self._uses_taught)
        self.context.tell("using_taught" if self._uses_taught else "using_shipped")

    def _delete_photos(self) -> None:
        self._is_sure = not self._is_sure
        if self._is_sure:
            return
        try:
            self.context.taught.delete_photos()
        except OSError as error:
            self.context.tell("memory_unwritable", error)
        else:
            self.context.tell("photos_deleted")

    def draw(self, canvas: Canvas) -> None:
        widgets.heading(canvas, self.context.say("menu_settings"))
        widgets.camera_view(canvas, self.context)
        self.draw_menu(canvas)
        self.draw_hand_controls(canvas)
