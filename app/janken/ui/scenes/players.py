"""Choosing who plays, and their animal."""

from functools import partial

from janken.storage.history import ICONS
from janken.ui.context import Context
from janken.ui.scenes.menu import Item, MenuScene


def _switch_to(context: Context, player: int) -> None:
    if player != context.settings.player:
        context.settings["player"] = str(player)
        context.engine.forget_player()
    context.load_player()
    context.to_menu()


class PlayersScene(MenuScene):
    title = "menu_players"

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._players = context.history.players()

    def items(self) -> list[Item]:
        context, say = self.context, self.context.say
        items = [
            Item(say(icon), partial(_switch_to, context, player), icon)
            for player, icon in self._players.items()
        ]
        if len(self._players) < len(ICONS):
            items.append(Item(say("menu_new_player"), partial(context.go, "new_player")))
            items.append(Item(say("menu_change_icon"), partial(context.go, "icons")))
        return items


class IconsScene(MenuScene):
    title = "menu_icons"

    def __init__(self, context: Context, *, is_new: bool = False) -> None:
        super().__init__(context)
        players = context.history.players()
        self._player = max(players) + 1 if is_new else context.settings.player
        players.pop(self._player, None)
        self._free = [icon for icon in ICONS if icon not in players.values()]
        context.speak("menu_icons", queued=True)

    def items(self) -> list[Item]:
        return [
            Item(self.context.say(icon), partial(self._pick, icon), icon) for icon in self._free
        ]

    def _pick(self, icon: str) -> None:
        self.context.history.set_icon(self._player, icon)
        _switch_to(self.context, self._player)
