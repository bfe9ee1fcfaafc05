"""Effects and the voice. Both are silent where there is no audio device."""

from pathlib import Path

import pygame

from janken.hush import libraries_hushed
from janken.paths import ASSETS, VOICE
from janken.storage.settings import Settings

BUFFER_SAMPLES = 512  # small, so that a word is heard as the fist lands
UNDER_VOICE = 0.6  # effects are this much quieter, so that words are understood


class Sounds:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._loaded: dict[Path, pygame.mixer.Sound] = {}
        self._voice: pygame.mixer.Channel | None = None
        try:
            with libraries_hushed():
                pygame.mixer.init(buffer=BUFFER_SAMPLES)
        except pygame.error:
            return
        pygame.mixer.set_reserved(1)
        self._voice = pygame.mixer.Channel(0)
        # A chant is spoken in its own language, whatever the screen's.
        self._chants = {file.stem: file for file in VOICE.glob("*/chant_*.ogg")}

    def play(self, name: str) -> None:
        if self._voice:
            sound = self._sound(ASSETS / "sounds" / f"{name}.wav")
            sound.set_volume(UNDER_VOICE * int(self._settings["effects"]) / 100)
            sound.play()

    def speak(self, language: str, key: str, *, queued: bool = False) -> None:
        """It cuts short what is being said, unless `queued`. Not every line has a recording."""
        if not self._voice:
            return
        file = self._chants.get(key, VOICE / language / f"{key}.ogg")
        if file.exists():
            sound = self._sound(file)
            sound.set_volume(int(self._settings["voice"]) / 100)
            (self._voice.queue if queued else self._voice.play)(sound)

    def hush(self) -> None:
        if self._voice:
            self._voice.stop()

    def _sound(self, file: Path) -> pygame.mixer.Sound:
        if file not in self._loaded:
            self._loaded[file] = pygame.mixer.Sound(file)
        return self._loaded[file]
