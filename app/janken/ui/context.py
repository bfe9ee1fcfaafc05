"""What every scene shares."""

import os
from dataclasses import replace
from pathlib import Path
from typing import Literal

import pygame

from janken import i18n
from janken.engine.demo import direct_demo
from janken.engine.events import AnyEvent, MatchEndEvent
from janken.engine.loop import Engine
from janken.errors import InputError
from janken.game.modes import MODES
from janken.game.opponents import LADDER
from janken.hands import Observation
from janken.paths import LANGUAGES
from janken.storage.database import Notice
from janken.storage.history import History
from janken.storage.lessons import TaughtHand
from janken.storage.settings import Settings
from janken.ui.eyes import Eyes
from janken.ui.mirror import Mirror
from janken.ui.sound import Sounds
from janken.vision.capture.camera import list_cameras

TOAST_SECONDS = 6.0

type Route = Literal[
    "title", "practice", "practice_round", "games", "opponents", "players", "icons", "new_player",
    "settings", "play", "pause", "resume", "summary", "stats", "teach", "lesson", "learning",
]  # fmt: skip


def system_language() -> str:
    preferred = [locale["language"] for locale in pygame.system.get_pref_locales()]
    names = [os.environ.get("LC_ALL"), os.environ.get("LC_MESSAGES"), *preferred, i18n.FALLBACK]
    code = next(filter(None, names))[:2]
    return code if code in LANGUAGES else i18n.FALLBACK


class Context:
    def __init__(
        self,
        engine: Engine,
        history: History,
        settings: Settings,
        home: Path,
        eyes: Eyes,
        *,
        is_demo: bool = False,
    ) -> None:
        self.engine, self.history, self.settings, self.eyes = engine, history, settings, eyes
        self.is_demo = is_demo
        self.first_mode = engine.choices.mode  # the one that the title offers
        self.is_booth = self.is_in_game = False
        self.sounds, self.mirror = Sounds(settings), Mirror()
        self.route: Route | None = None  # a scene sets it to leave
        self.now = eyes.pipeline.now()
        self.seen = Observation(0.0, ())
        self.toast = "", 0.0  # and until when
        self._home, self._players_engine = home, engine
        self._system_language = system_language()
        engine.listeners.append(self._keep)
        self.load_player()

    @property
    def language(self) -> str:
        chosen = self.settings["language"]
        return self._system_language if chosen == "system" else chosen

    @property
    def chant(self) -> str:
        chosen = self.settings["chant"]
        return i18n.language_file(self.language)["chant"] if chosen == "language" else chosen

    @property
    def keeps_history(self) -> bool:
        return not (self.is_demo or self.is_booth)

    @property
    def offer(self) -> str:
        """The key of what can be done with no picture. In a game, nothing that would end it."""
        if self.is_booth or self.eyes.looks_far or self.engine.by_keyboard:
            return ""
        return "offer_keyboard" if self.is_in_game else "offer"

    @property
    def is_lively(self) -> bool:
        return self.settings["motion"] == "full"

    @property
    def opponent(self) -> str:
        chosen = self.settings["opponent"]
        return self.next_on_ladder if chosen == "ladder" else chosen

    @property
    def next_on_ladder(self) -> str:
        return next((name for name in LADDER if name not in self.beaten), LADDER[-1])

    @property
    def taught(self) -> TaughtHand:
        return TaughtHand(self._home, self.settings.player)

    def say(self, key: str, *values: object) -> str:
        return i18n.say(self.language, key, *values)

    def speak(self, key: str, *, queued: bool = False) -> None:
        self.sounds.speak(self.language, key, queued=queued)

    def tell(self, key: str, *values: object) -> None:
        self.toast = self.say(key, *values), self.now + TOAST_SECONDS

    def go(self, route: Route) -> None:
        self.route = route

    def load_player(self) -> None:
        """Their animal, their place on the ladder, and their taught hand."""
        player, players = self.settings.player, self.history.players()
        self.icon = players.get(player) or next(iter(players.values()))
        self.beaten = self.history.beaten(player)
        file = self.taught.weights
        try:
            self.eyes.use_taught(
                file if self.settings["weights"] == "taught" and file.exists() else None
            )
        except (InputError, OSError) as error:
            self.history.notices.append(Notice("taught_unusable", str(error)))

    def start(self, mode: str) -> None:
        self.engine.choices.mode, self.engine.by_keyboard = mode, self.eyes.has_no_camera
        self.go("play")

    def new_game(self, greeting_seconds: float) -> None:
        """With the settings as they now are."""
        choices, settings = self.engine.choices, self.settings
        choices.opponent, choices.chant = self.opponent, self.chant
        choices.tempo, choices.pace, choices.pick = (settings[n] for n in ("tempo", "pace", "pick"))
        self.eyes.look(far=MODES[choices.mode].is_wide)
        self.is_in_game = True
        self.engine.start(self.now, self.now + greeting_seconds)

    def start_demo(self) -> None:
        """It has a round loop of its own, to which no log and no history listens."""
        if not self.is_demo:
            self.engine = Engine(replace(self.engine.choices), self.engine.seed)
            self.eyes.watch_demo(direct_demo(self.engine))
            self.is_demo = True
            self._reset_clock()
        self.go("play")

    def to_menu(self) -> None:
        if self.engine is not self._players_engine:
            self.engine, self.is_demo = self._players_engine, False
            self.eyes.watch_source()
            self._reset_clock()
        self.engine.by_keyboard = self.is_in_game = False
        self.eyes.look()
        self.go("title")

    def next_language(self) -> None:
        self.settings["language"] = LANGUAGES[(LANGUAGES.index(self.language) + 1) % len(LANGUAGES)]

    def next_camera(self) -> None:
        camera = self.eyes.camera
        names = list_cameras(camera.backend) if camera else {}
        if not camera or not names.keys() - {camera.index}:
            self.tell("camera_only")
            return
        index = min(names, key=lambda other: (other <= camera.index, other))
        camera.switch_to(index)
        self.settings["camera"] = names[index]
        self.tell("camera_chosen", names[index])

    def _reset_clock(self) -> None:
        self.now, self.toast = self.eyes.pipeline.now(), ("", 0.0)
        self.seen = Observation(self.now, ())

    def _keep(self, event: AnyEvent) -> None:
        if isinstance(event, MatchEndEvent) and self.keeps_history:
            self.history.add(self._players_engine.mode, self.settings.player)
