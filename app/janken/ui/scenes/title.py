"""The title menu, and the two that choose a game and an opponent."""

from functools import partial

from janken.game.modes import MODES
from janken.game.opponents import LADDER, OPPONENTS
from janken.ui.context import Context
from janken.ui.scenes.menu import Item, MenuScene


class TitleScene(MenuScene):
    @property
    def prompt(self) -> str:  # type: ignore[override]
        return "hold_to_choose" if self.selected else "hold_to_start"

    def items(self) -> list[Item]:
        context, say = self.context, self.context.say
        play = "menu_keyboard" if context.eyes.has_no_camera else f"mode_{context.first_mode}"
        opponent = context.opponent
        return [
            Item(say(play), partial(context.start, context.first_mode)),
            Item(say("menu_opponent", say(opponent)), partial(context.go, "opponents"), opponent),
            Item(say("menu_games"), partial(context.go, "games")),
            Item(
                say("menu_player", say(context.icon)), partial(context.go, "players"), context.icon
            ),
            Item(say("menu_demo"), context.start_demo),
            Item(say("menu_stats"), partial(context.go, "stats")),
            Item(say("menu_settings"), partial(context.go, "settings")),
        ]


class GamesScene(MenuScene):
    title = "menu_games"

    def items(self) -> list[Item]:
        context, say = self.context, self.context.say
        others = [mode for mode in MODES if mode != context.first_mode]
        games = [Item(say(f"mode_{mode}"), partial(context.start, mode)) for mode in others]
        teach = Item(say("menu_teach"), None if context.is_demo else partial(context.go, "teach"))
        return [*games, teach, self.back_item()]


class OpponentsScene(MenuScene):
    """The ladder, each rung open once the one before is beaten, and then the rest."""

    title = "menu_opponents"

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._names = [*LADDER, *(name for name in OPPONENTS if name not in LADDER)]
        self.selected = self._names.index(context.opponent)

    def items(self) -> list[Item]:
        context, say = self.context, self.context.say
        locked = set(LADDER[LADDER.index(context.next_on_ladder) + 1 :])
        locked -= {*context.beaten, context.opponent}
        return [
            Item(
                say(name),
                None if name in locked else partial(self._pick, name),
                name,
                name in context.beaten,
            )
            for name in self._names
        ]

    def _pick(self, name: str) -> None:
        self.context.settings["opponent"] = (
            "ladder" if name == self.context.next_on_ladder else name
        )
        self.context.to_menu()
