"""Where each player's own photos and weights are kept."""

import os
import shutil
import time
from dataclasses import dataclass
from pathlib import Path

from janken.storage.history import FIRST_PLAYER


@dataclass(frozen=True)
class TaughtHand:
    home: Path
    player: int = FIRST_PLAYER

    @property
    def _folder(self) -> Path:
        return self.home if self.player == FIRST_PLAYER else self.home / f"player-{self.player}"

    @property
    def weights(self) -> Path:
        return self._folder / "taught.onnx"

    @property
    def photos(self) -> Path:
        return self._folder / "photos"

    def new_lesson_folder(self) -> Path:
        return self.photos / f"{time.strftime('%Y%m%d-%H%M%S')}-{os.getpid()}"

    def delete_photos(self) -> None:
        if self.photos.exists():
            shutil.rmtree(self.photos)


def delete_everyones_photos(home: Path) -> None:
    for photos in (*home.glob("photos"), *home.glob("player-*/photos")):
        shutil.rmtree(photos)
