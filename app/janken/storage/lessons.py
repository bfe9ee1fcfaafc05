"""Where a player's own photos and weights are kept, and the process that learns from them."""

import importlib.util
import json
import os
import shutil
import subprocess
import sys
import threading
import time
from dataclasses import dataclass
from pathlib import Path

import janken


def can_train() -> bool:
    return all(importlib.util.find_spec(name) for name in ("torch", "timm", "onnx"))


@dataclass(frozen=True)
class TaughtHand:
    folder: Path

    @property
    def weights(self) -> Path:
        return self.folder / "taught.onnx"

    @property
    def photos(self) -> Path:
        return self.folder / "photos"

    def new_lesson_folder(self) -> Path:
        return self.photos / f"{time.strftime('%Y%m%d-%H%M%S')}-{os.getpid()}"

    def delete_photos(self) -> None:
        if self.photos.exists():
            shutil.rmtree(self.photos)


@dataclass(frozen=True)
class Verdict:
    held_back: int
    right_before: int
    right_after: int
    is_better: bool


class Teacher:
    """Runs `teach --photos` apart, so that the game neither imports torch nor stutters."""

    def __init__(self, photos: Path) -> None:
        self.progress = 0.0
        self.verdict: Verdict | None = None
        self.failure: str | None = None
        self._process = subprocess.Popen(
            [sys.executable, "-m", "janken", "teach", "--json", "--photos", photos.resolve()],
            cwd=Path(janken.__file__).parents[1],
            env=os.environ | {"JANKEN_HOME": str(photos.resolve().parent), "PYTHONUTF8": "1"},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )
        threading.Thread(target=self._listen, name="teacher", daemon=True).start()

    def _listen(self) -> None:
        last_words, verdict = "", None
        with self._process as process:
            for line in process.stdout or ():
                if not line.startswith("{"):
                    last_words = line.strip()
                elif "progress" in (fields := json.loads(line)):
                    self.progress = fields["progress"]
                else:
                    verdict = Verdict(**fields)
        if verdict:
            self.verdict = verdict
        else:
            self.failure = last_words or f"exit status {process.returncode}"

    def stop(self) -> None:
        self._process.kill()
