import pygame
import pytest

from janken.engine.session import Choices, Session
from janken.hands import Observation
from janken.storage.history import History
from janken.storage.lessons import TaughtHand
from janken.ui import context as context_module
from janken.ui.canvas import Canvas
from janken.ui.context import Context
from janken.ui.game import Game
from janken.ui.sound import Sounds
from janken.ui.window import open_window
from janken.vision.capture.camera import CameraState
from janken.vision.capture.pipeline import Rate
from janken.vision.capture.sources import Frame
from janken.vision.tracker import Tracker
from tests.helpers import demo_picture, sighting


class StillPipeline:
    """A pipeline whose clock and hands the test moves."""

    def __init__(self, source, reader):
        self.source, self.reader, self.error = source, reader, None
        self.time, self.state, self.queue = 0.0, CameraState.LIVE, []
        self.frame = Frame(demo_picture("rock"), 0.0)
        self.camera_rate = self.detector_rate = Rate()

    def now(self):
        return self.time

    def poll(self):
        seen, self.queue = self.queue, []
        return seen

    def use(self, detector):
        self.detector = detector

    def close(self):
        self.state = CameraState.MISSING


class Player:
    """Sits in front of a game."""

    def __init__(self, game):
        self.game, self.context = game, game.context
        self.canvas = Canvas(pygame.Surface((640, 360)))

    @property
    def scene(self):
        return type(self.game.scene).__name__.removesuffix("Scene")

    def send(self, kind, **fields):
        self.game.step([pygame.Event(kind, fields)], self.canvas)

    def press(self, *keys):
        for key in keys:
            self.send(pygame.KEYDOWN, key=pygame.key.key_code(key))

    def show(self, hands, seconds, step=0.05):
        hands = (sighting(hands),) if isinstance(hands, str) else tuple(hands or ())
        for _ in range(max(1, round(seconds / step))):
            pipeline = self.context.pipeline
            pipeline.time += step
            if pipeline.state is CameraState.LIVE:
                pipeline.frame = Frame(pipeline.frame.picture, pipeline.time)
                pipeline.queue.append(Observation(pipeline.time, hands))
            self.game.step([], self.canvas)

    def show_until(self, hands, condition):
        for _ in range(4000):
            if condition():
                return
            self.show(hands, 0.05)
        raise AssertionError("the game is stuck")

    def read(self):
        """The words on the screen."""
        words, draw = [], Canvas.text
        self.canvas.text = lambda text, *a, **k: (
            words.append(text),
            draw(self.canvas, text, *a, **k),
        )
        self.game.draw(self.canvas)
        return "\n".join(words)


@pytest.fixture
def player(home, detector, monkeypatch):
    monkeypatch.setattr(context_module, "Pipeline", StillPipeline)
    with open_window():
        parts = (
            Session(Choices(), 0),
            History(home),
            TaughtHand(home),
            StillPipeline(None, Tracker(detector)),
        )
        yield Player(Game(Context(*parts, Sounds(True), "en", lambda _: detector), "title", False))
