"""The real game on a clock that its user winds, shown hands that its user makes up.

The tests, the soak and the scene benchmark all play through it.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import cast
from unittest.mock import patch

from janken.engine.loop import Engine
from janken.game.modes.base import Choices
from janken.hands import CLASSES, Observation, TrackedHand
from janken.storage.history import History
from janken.storage.settings import Settings
from janken.ui.context import Context
from janken.ui.eyes import Eyes
from janken.vision.capture.camera import CameraState
from janken.vision.capture.demo import DemoPlayer
from janken.vision.capture.pipeline import Rate
from janken.vision.capture.sources import Frame
from janken.vision.detector import CascadeDetector
from janken.vision.spec import LabelRule
from janken.vision.tracker import Tracker


class WoundPipeline:
    def __init__(self, source: object, reader: Tracker) -> None:
        self.source, self.reader = source, reader
        self.error: Exception | None = None
        self.time, self.state, self.is_slow = 0.0, CameraState.LIVE, False
        self.frame = next(DemoPlayer().frames())
        self.camera_rate = self.detector_rate = Rate()
        self._queue: list[Observation] = []

    def wind(self, seconds: float, hands: Sequence[TrackedHand]) -> None:
        self.time += seconds
        if self.state is CameraState.LIVE and not self.error:
            self.frame = Frame(self.frame.picture, self.time)
            self._queue.append(Observation(self.time, tuple(hands)))

    def now(self) -> float:
        return self.time

    def poll(self) -> list[Observation]:
        seen, self._queue = self._queue, []
        return seen

    def restart(self) -> None:
        self.error = None

    def close(self) -> None:
        self.state = CameraState.MISSING


wound_pipelines = patch("janken.ui.eyes.Pipeline", WoundPipeline)


def staged(home: Path, detector: CascadeDetector, mode: str = "match", **flags: str) -> Context:
    """Call it with a window open, inside `wound_pipelines`."""
    history, eyes = History(home), Eyes(DemoPlayer(), {}, lambda _: detector)
    settings = Settings(history, {"language": "en"} | flags)
    return Context(Engine(Choices(mode), seed=0), history, settings, home, eyes)


def wound(context: Context) -> WoundPipeline:
    return cast("WoundPipeline", context.eyes.pipeline)


def hand(
    label: str,
    track: int = 1,
    x: float = 0.6,
    y: float = 0.5,
    size: float = 0.3,
    sure: float = 0.97,
) -> TrackedHand:
    probs = tuple(sure if name == label else (1 - sure) / 3 for name in CLASSES)
    box = (x - size / 2, y - size / 2, x + size / 2, y + size / 2)
    return TrackedHand(track, box, probs, str(label) if sure >= LabelRule.clear_prob else "other")


def resident_megabytes() -> float:
    return int(Path("/proc/self/statm").read_text().split()[1]) * 4096 / 2**20
