import os
from collections.abc import Iterator
from contextlib import contextmanager

import pygame

from app.paths import ASSETS


@contextmanager
def _drivers_hushed() -> Iterator[None]:
    """ALSA writes a screenful straight to standard error when it finds no device."""
    kept, nowhere = os.dup(2), os.open(os.devnull, os.O_WRONLY)
    os.dup2(nowhere, 2)
    try:
        yield
    finally:
        os.dup2(kept, 2)
        os.close(kept)
        os.close(nowhere)


class Sounds:
    """Silent where there is no audio device. SDL converts each file to the mixer's own format."""

    def __init__(self, is_on: bool) -> None:
        self.is_on = is_on
        self.loaded: dict[str, pygame.mixer.Sound] = {}
        try:
            with _drivers_hushed():
                pygame.mixer.init(buffer=512)  # small, so that a beat is heard when it is seen
        except pygame.error:
            return
        self.loaded = {f.stem: pygame.mixer.Sound(f) for f in (ASSETS / "sounds").glob("*.wav")}

    def play(self, name: str) -> None:
        if self.is_on and self.loaded:
            self.loaded[name].play()
