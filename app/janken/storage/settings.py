"""The settings: what each may be, and whose it is."""

from collections.abc import Mapping

from janken.game.chant import CHANTS
from janken.game.modes.drill import PACES
from janken.game.modes.group import PICKS
from janken.game.opponents import OPPONENTS
from janken.game.pace import TEMPOS
from janken.paths import LANGUAGES
from janken.storage.history import FIRST_PLAYER, History

VOLUMES = ("100", "60", "30", "0")  # percent
# The first of each is its default.
OPTIONS: dict[str, tuple[str, ...]] = {
    "language": ("system", *LANGUAGES),
    "tempo": TEMPOS,
    "chant": ("language", *CHANTS),
    "voice": VOLUMES,
    "effects": VOLUMES,
    "motion": ("full", "reduced"),
    "pace": tuple(PACES),
    "pick": PICKS,
    "opponent": ("ladder", *OPPONENTS),
    "weights": ("shipped", "taught"),
    "welcomed": ("no", "yes"),
}
PERSONAL = ("opponent", "weights")


class Settings:
    def __init__(self, history: History, flags: Mapping[str, str | None] | None = None) -> None:
        """A flag overrides its setting for this run, until the player changes that setting."""
        self._history, self._stored = history, history.settings()
        self._flags = {name: value for name, value in (flags or {}).items() if value}
        if self._stored.get("sound") == "off":  # format 1 had one switch for both
            self._stored = {"voice": "0", "effects": "0"} | self._stored

    @property
    def player(self) -> int:
        stored = self._stored.get("player", "")
        return int(stored) if stored.isdecimal() else FIRST_PLAYER

    def __getitem__(self, name: str) -> str:
        value = self._flags.get(name) or self._stored.get(self._key(name), "")
        options = OPTIONS.get(name)
        return value if not options or value in options else options[0]

    def __setitem__(self, name: str, value: str) -> None:
        self._flags.pop(name, None)
        self._stored[self._key(name)] = value
        self._history.remember(self._key(name), value)

    def _key(self, name: str) -> str:
        is_personal = name in PERSONAL and self.player != FIRST_PLAYER
        return f"{name}.{self.player}" if is_personal else name
