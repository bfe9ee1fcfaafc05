"""Which source the window is watching, and with which weights."""

from collections.abc import Callable, Mapping
from pathlib import Path

from janken.engine.sources import USUAL_WH, WIDE_WH
from janken.paths import PLAYABLE_WEIGHTS
from janken.vision.capture.camera import Camera, CameraState
from janken.vision.capture.pipeline import Pipeline
from janken.vision.capture.sources import Recording
from janken.vision.detector import CascadeDetector
from janken.vision.tracker import Tracker


class Eyes:
    def __init__(
        self,
        source: Camera | Recording,
        given: Mapping[Path, CascadeDetector],
        load: Callable[[Path], CascadeDetector],
    ) -> None:
        """`given` are the weights named on the command line. They stand above any taught ones."""
        self._load, self._given = load, list(given)
        self._detectors = dict(given) or {PLAYABLE_WEIGHTS: load(PLAYABLE_WEIGHTS)}
        self._standard = next(iter(self._detectors))
        self._taught: Path | None = None
        self._look = {"far": False, "idles": False}
        self._set_aside: Pipeline | None = None  # the camera's, while the demo is watched
        self.pipeline = Pipeline(source, Tracker(self.detector))

    @property
    def weights(self) -> Path:
        """The demo's player is nobody's taught hand."""
        return self._standard if self._set_aside or not self._taught else self._taught

    @property
    def detector(self) -> CascadeDetector:
        return self._detectors[self.weights]

    @property
    def shipped(self) -> CascadeDetector:
        return self._detectors.get(PLAYABLE_WEIGHTS) or self._load(PLAYABLE_WEIGHTS)

    @property
    def camera(self) -> Camera | None:
        source = self.pipeline.source
        return source if isinstance(source, Camera) else None

    @property
    def looks_far(self) -> bool:
        return self._look["far"]

    @property
    def can_see(self) -> bool:
        return self.pipeline.state is CameraState.LIVE

    @property
    def has_no_camera(self) -> bool:
        return self.pipeline.state not in (CameraState.LIVE, CameraState.OPENING)

    def use_taught(self, file: Path | None) -> None:
        if self._given or not (file or self._taught):
            return
        if self._taught:
            del self._detectors[self._taught]
        self._taught = None
        try:
            if file:
                self._detectors[file] = self._load(file)
                self._taught = file
        finally:
            self.retrack()

    def next_weights(self) -> bool:
        if len(self._given) > 1:
            self._given.append(self._given.pop(0))
            self._standard = self._given[0]
            self.retrack()
        return len(self._given) > 1

    def look(self, *, far: bool = False, idles: bool = False) -> None:
        if (look := {"far": far, "idles": idles}) != self._look:
            self._look = look
            self.retrack()
            if self.camera:
                self.camera.ask_for(WIDE_WH if far else USUAL_WH)

    def watch_demo(self, demo: Recording) -> None:
        self._set_aside = self.pipeline
        self.pipeline = Pipeline(demo, Tracker(self.detector, **self._look))

    def watch_source(self) -> None:
        if self._set_aside:
            self.pipeline.close()
            self.pipeline, self._set_aside = self._set_aside, None
            self.pipeline.poll()
            self.retrack()

    def close(self) -> None:
        self.watch_source()
        self.pipeline.close()

    def retrack(self) -> None:
        self.pipeline.reader = Tracker(self.detector, **self._look)
