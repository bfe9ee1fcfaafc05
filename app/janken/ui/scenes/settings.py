"""The settings menu."""

from janken.game.modes.drill import PACES
from janken.ui import widgets
from janken.ui.canvas import Canvas
from janken.ui.context import Context
from janken.ui.scenes.menu import Item, MenuScene, option_after


class SettingsScene(MenuScene):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._uses_taught = context.history.uses_taught
        self._is_sure = False  # a held fist can choose by accident, so deleting takes two goes

    def items(self) -> list[Item]:
        context, say = self.context, self.context.say
        items: list[Item] = [
            (say("menu_language"), context.next_language),
            (say("menu_pace", say(context.session.choices.pace)), self._next_pace),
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
        choices = self.context.session.choices
        choices.pace = option_after(choices.pace, tuple(PACES))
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
