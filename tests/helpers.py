import itertools
import math
import subprocess
import sys
import time
from functools import cache, partial
from pathlib import Path

import cv2
import numpy as np

from janken.engine.events import RoundSettled
from janken.engine.headless import play_observations
from janken.engine.loop import Engine
from janken.game.modes.base import Choices
from janken.hands import Hand, Observation
from janken.vision.capture.demo import DemoPlayer
from janken.vision.photos import write_photo
from tools.stage import hand as sighting

ROOT = Path(__file__).parents[1]
DEMO_HAND = (380, 170, 570, 410)  # roughly where the demo's hand is


def swinging(swing, now, track=1, x=0.6, size=0.2, rng=None):
    """The hand as the tracker would see it: jittery, blurred, and at times out of the picture."""
    lift, opened = swing.lift(now), swing.opened(now)
    dx, dy, growth = (lift * part for part in swing.stroke)
    shape = "rock" if opened < 0.4 or swing.throw == "rock" else swing.throw
    size *= math.exp(growth) * (1 if shape == "rock" else 1 + 0.4 * opened)
    x, y = x + dx * size, 0.7 + dy * size
    if rng:
        speed = abs(lift - swing.lift(now - 0.01)) * 100 * math.hypot(*swing.stroke)
        if speed > 6 and rng.random() < 0.4:
            return []
        if (speed > 5 and rng.random() < 0.25) or (shape != "rock" and opened < 0.8):
            shape = rng.choice(["paper", "scissors", "other"])
        x, y, size = (value + rng.gauss(0, 0.012 * size) for value in (x, y, size))
    return [sighting(shape, track, x, y, size)] if y > 0 else []


def film(script, fps=30, seconds=8.0):
    """`script` gives, for a time, a shape's name, None, or a list of sightings."""
    for number in range(round(seconds * fps)):
        hands = script(number / fps) or []
        yield Observation(
            number / fps, (sighting(hands),) if isinstance(hands, str) else tuple(hands)
        )


def on_the_beat(shape, late=0):
    """`shape` may be a function of the round loop."""

    def script(engine, now):
        pon_at = engine.round.conductor.pon_at
        if pon_at is None or now < pon_at + late:
            return "rock"
        return shape(engine) if callable(shape) else shape

    return script


class Played:
    """What the round loop made of a script."""

    @staticmethod
    def watching(script, seconds=200, **options):
        """For a script that is given the round loop, as a player has the screen."""
        return Played(script, seconds=seconds, watches=True, **options)

    def __init__(self, script, fps=30, seconds=8.0, rounds=None, seed=3, watches=False, **choices):
        self.engine = Engine(Choices(**choices), seed, rounds, is_headless=True)
        self.lines, self.records = [], []
        self.engine.listeners.append(self._note)
        script = partial(script, self.engine) if watches else script
        self.events = list(play_observations(self.engine, film(script, fps, seconds)))
        self.beats = [event for event in self.events if event.kind == "beat"]

    def _note(self, event):
        if isinstance(event, RoundSettled):
            self.lines.append(event.result.log_line())
            self.records.append(event.record)


@cache
def demo_picture(hand):
    player = DemoPlayer()
    player.answer(Hand(hand), -10)
    return next(player.frames()).picture


def odd_player(hand):
    """Their paper is what the shipped model takes for an upside-down fist."""
    return demo_picture("rock")[::-1] if hand == "paper" else demo_picture(hand)


def empty_room():
    return np.ascontiguousarray(np.hstack([demo_picture("rock")[:, :320]] * 2))


def write_yolo_set(root, copies=2, names="[rock, paper, scissors]"):
    (root / "labels").mkdir(parents=True)
    (root / "data.yaml").write_text(f"names: {names}\n")
    for copy, (label, hand) in itertools.product(range(copies), enumerate(Hand)):
        x1, y1, x2, y2 = np.add(DEMO_HAND, [0, 0, -3 * copy, -5 * label])
        write_photo(root / "images" / f"{hand}{copy}.jpg", demo_picture(hand))
        row = (label, (x1 + x2) / 1280, (y1 + y2) / 960, (x2 - x1) / 640, (y2 - y1) / 480)
        (root / "labels" / f"{hand}{copy}.txt").write_text(" ".join(map(str, row)))
    return root


def wait_until(condition, seconds=20):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.005)


def run_python(code, *words, **options):
    script = f"import sys; sys.path.insert(0, {str(ROOT / 'app')!r})\n{code}"
    command = [sys.executable, "-c", script, *map(str, words)]
    return subprocess.run(command, capture_output=True, text=True, timeout=240, **options)


def noisy_clip(file, codec):
    writer = cv2.VideoWriter(str(file), cv2.VideoWriter.fourcc(*codec), 10, (48, 32))
    noise = np.random.default_rng(0).integers(0, 255, (32, 48, 3), np.uint8)
    for shift in range(200):
        writer.write(np.roll(noise, shift * 7, 1))
    writer.release()
