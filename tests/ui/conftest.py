import pygame
import pytest

from janken.game.rules import Result, hand_to
from janken.storage.booth import BoothRecord
from janken.ui.booth.game import BoothGame
from janken.ui.canvas import Canvas
from janken.ui.game import Game
from janken.ui.window import open_window
from tests.helpers import sighting
from tools.stage import staged, wound_pipelines


class Player:
    """Sits in front of a game."""

    def __init__(self, game):
        self.game, self.context, self.said = game, game.context, []
        self.canvas = Canvas(pygame.Surface((640, 360)))
        speak = self.context.sounds.speak
        self.context.sounds.speak = lambda language, key, **options: (
            self.said.append(key),
            speak(language, key, **options),
        )

    @property
    def scene(self):
        return type(self.game.scene).__name__.removesuffix("Scene")

    @property
    def pipeline(self):
        return self.context.eyes.pipeline

    @property
    def engine(self):
        return self.context.engine

    def send(self, kind, **fields):
        self.game.step([pygame.Event(kind, fields)], self.canvas)

    def press(self, *keys, mod=0):
        for key in keys:
            self.send(pygame.KEYDOWN, key=pygame.key.key_code(key), mod=mod)

    def choose(self, *labels):
        for label in labels:
            items = self.game.scene.items()
            self.game.scene.selected = next(
                i for i, item in enumerate(items) if label in item.label
            )
            self.press("space")

    def show(self, hands, seconds, step=0.05):
        """`hands` is a shape's name, a list of sightings, or a function that gives either."""
        for _ in range(max(1, round(seconds / step))):
            shown = hands() if callable(hands) else hands
            self.pipeline.wind(step, [sighting(shown)] if isinstance(shown, str) else shown or [])
            self.game.step([], self.canvas)

    def show_until(self, hands, condition):
        for _ in range(4000):
            if condition():
                return
            self.show(hands, 0.05)
        raise AssertionError("the game is stuck")

    def throwing(self, wanted):
        """Holds up a fist, and on the last beat throws a shape, or whatever gives a result."""

        def shape():
            pon_at = self.engine.round.conductor.pon_at
            if pon_at is None or self.context.now < pon_at:
                return "rock"
            is_result = isinstance(wanted, Result)
            return hand_to(wanted, self.engine.mode.commitment.hand) if is_result else wanted

        return shape

    def finish_match(self, wanted):
        self.show_until(self.throwing(wanted), lambda: "Summary" in self.scene)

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
def sit(home, detector):
    def down(first="title", **flags):
        context = staged(home, detector, **flags)
        return Player(
            BoothGame(context, BoothRecord(home)) if first == "booth" else Game(context, first)
        )

    with open_window(), wound_pipelines:
        yield down


@pytest.fixture
def player(sit):
    return sit()
