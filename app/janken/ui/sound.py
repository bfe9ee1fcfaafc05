import pygame

from janken.hush import libraries_hushed
from janken.paths import ASSETS


class Sounds:
    """Silent where there is no audio device. SDL converts each file to the mixer's own format."""

    def __init__(self, is_on: bool) -> None:
        self.is_on = is_on
        self.loaded: dict[str, pygame.mixer.Sound] = {}
        try:
            with libraries_hushed():
                pygame.mixer.init(buffer=512)  # small, so that a beat is heard when it is seen
        except pygame.error:
            return
        self.loaded = {f.stem: pygame.mixer.Sound(f) for f in (ASSETS / "sounds").glob("*.wav")}

    def play(self, name: str) -> None:
        if self.is_on and self.loaded:
            self.loaded[name].play()
