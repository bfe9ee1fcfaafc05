"""The settings menu."""

from functools import partial

from janken.game.chant import CHANTS
from janken.i18n import language_file
from janken.storage.settings import OPTIONS
from janken.ui.context import Context
from janken.ui.scenes.menu import Item, MenuScene


class SettingsScene(MenuScene):
    title = "menu_settings"

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._is_sure = False  # a held fist can choose by accident, so deleting takes two goes
        self._has_weights, self._has_photos = (
            context.taught.weights.exists(),
            context.taught.photos.exists(),
        )

    def items(self) -> list[Item]:
        context, say = self.context, self.context.say
        language = say("setting_language", language_file(context.language)["name"])
        items = [
            Item(language, context.next_language),
            self._setting("tempo"),
            self._setting("chant", context.chant, tuple(CHANTS)),
            *map(self._setting, ("voice", "effects", "motion", "pace", "pick")),
            Item(say("menu_camera"), context.next_camera),
            Item(say("menu_practice"), partial(context.go, "practice")),
        ]
        if self._has_weights:
            items.append(self._setting("weights"))
        if self._has_photos:
            items.append(
                Item(
                    say("menu_forget_sure" if self._is_sure else "menu_forget"), self._delete_photos
                )
            )
        return [*items, self.back_item()]

    def _setting(self, name: str, value: str = "", options: tuple[str, ...] = ()) -> Item:
        value, options = value or self.context.settings[name], options or OPTIONS[name]
        following = options[(options.index(value) + 1) % len(options)]
        label = self.context.say(f"setting_{name}", self.context.say(value))
        return Item(label, partial(self._set, name, following))

    def _set(self, name: str, value: str) -> None:
        self.context.settings[name] = value
        if name == "weights":
            self.context.load_player()
        elif name == "voice":
            self.context.speak("practice_good")

    def _delete_photos(self) -> None:
        self._is_sure = not self._is_sure
        if self._is_sure:
            return
        try:
            self.context.taught.delete_photos()
        except OSError as error:
            self.context.tell("unwritable", error)
        else:
            self._has_photos = False
            self.context.tell("photos_deleted")
