"""What every scene shares."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal

from janken.engine.session import Session
from janken.game.modes.base import Contest
from janken.hands import Observation
from janken.storage.history import History
from janken.storage.lessons import TaughtHand
from janken.ui.i18n import LANGUAGES, say
from janken.ui.mirror import Mirror
from janken.ui.sound import Sounds
from janken.vision.capture.camera import Camera, CameraState, list_cameras
from janken.vision.capture.demo import DemoPlayer
from janken.vision.capture.pipeline import Pipeline
from janken.vision.detector import CascadeDetector
from janken.vision.tracker import HandReader

TOAST_SECONDS = 6.0

Route = Literal["title", "settings", "play", "summary", "stats", "teach", "lesson", "learning"]


@dataclass
class Context:
    session: Session
    history: History
    taught: TaughtHand
    pipeline: Pipeline
    sounds: Sounds
    language: str
    load_detector: Callable[[bool], CascadeDetector]  # from whether to use the taught weights
    route: Route | None = None  # a scene sets it to leave
    now: float = 0.0
    seen: Observation = field(default_factory=lambda: Observation(0.0, ()))
    by_keyboard: bool = False
    finished: Contest | None = None
    mirror: Mirror = field(default_factory=Mirror)
    toast: tuple[str, float] = ("", 0.0)  # and until when
    _set_aside: Pipeline | None = None  # the camera's, while the demo is watched from the menu

    def say(self, key: str, *values: object) -> str:
        return say(self.language, key, *values)

    def tell(self, key: str, *values: object) -> None:
        self.toast = self.say(key, *values), self.now + TOAST_SECONDS

    def go(self, route: Route) -> None:
        self.route = route

    @property
    def can_see(self) -> bool:
        return self.pipeline.state is CameraState.LIVE

    @property
    def has_no_camera(self) -> bool:
        return self.pipeline.state not in (CameraState.LIVE, CameraState.OPENING)

    def start(self, mode: str) -> None:
        self.session.choices.mode, self.by_keyboard = mode, self.has_no_camera
        self.go("play")

    def start_demo(self) -> None:
        if self.session.demo is None:
            self.session.demo = DemoPlayer(self.session.seed)
            self._set_aside = self.pipeline
            self._watch(Pipeline(self.session.demo, HandReader(self.pipeline.reader.detector)))
        self.by_keyboard = False
        self.go("play")

    def to_menu(self) -> None:
        if self._set_aside:
            self.pipeline.close()
            self._watch(self._set_aside)
            self.session.demo = self._set_aside = None
        self.by_keyboard = False
        self.go("title")

    def _watch(self, pipeline: Pipeline) -> None:
        pipeline.poll()
        self.pipeline, self.now, self.toast = pipeline, pipeline.now(), ("", 0.0)
        self.seen = Observation(self.now, ())

    def close(self) -> None:
        for pipeline in filter(None, (self.pipeline, self._set_aside)):
            pipeline.close()

    def remember(self, name: str, value: str) -> None:
        if not self.session.demo:
            self.history.remember(name, value)

    def next_language(self) -> None:
        self.language = LANGUAGES[LANGUAGES.index(self.language) - 1]
        self.remember("language", self.language)

    def next_camera(self) -> None:
        camera = self.pipeline.source
        names = list_cameras(camera.backend) if isinstance(camera, Camera) else {}
        if not isinstance(camera, Camera) or not names.keys() - {camera.index}:
            self.tell("camera_only")
            return
        index = min(names, key=lambda other: (other <= camera.index, other))
        camera.switch_to(index)
        self.tell("camera_chosen", names[index])

    def use_taught(self, is_wanted: bool) -> None:
        if not self.session.demo:
            self.history.use_taught(is_wanted)
        self.pipeline.reader = HandReader(self.load_detector(is_wanted))
