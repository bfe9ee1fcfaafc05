"""The ways in which people swing and throw, drawn at random, for benchmarks and tests."""

import bisect
import math
import random
from dataclasses import dataclass

from janken.hands import Hand


@dataclass(frozen=True)
class Swing:
    throw: Hand
    landings: tuple[float, ...]  # the pumps', and then the throw's
    beat: float
    pause: float  # at the top of the last swing
    bounce: float  # 0 turns smoothly at the bottom, and 1 rebounds as off a palm
    opening: float  # seconds that the hand takes to open
    stroke: tuple[float, float, float]  # from bottom to top: x and y in hand sizes, and log size

    @property
    def formed_at(self) -> float:
        return self.landings[-1]

    def lift(self, now: float) -> float:
        """From 0 at the bottom to 1 at the top."""
        times = (self.landings[0] - self.beat, *self.landings)
        index = bisect.bisect(times, now)
        if not 0 < index < len(times):
            return 0.0
        since, length = now - times[index - 1], times[index] - times[index - 1]
        if index == len(self.landings):
            length -= self.pause
            since -= min(self.pause, max(0.0, since - length / 2))
        return math.sin(math.pi * since / length) ** (2 - self.bounce)

    def opened(self, now: float) -> float:
        return min(1.0, max(0.0, 1 + (now - self.formed_at) / self.opening))


def random_swing(rng: random.Random, throw: Hand, start: float = 0.5) -> Swing:
    beat, pumps = rng.uniform(0.3, 0.8), rng.choice([2, 2, 3, 3, 4])
    stretch = rng.choice([1, rng.uniform(1, 1.6)])
    landings = [start + beat * (n + 1 + rng.uniform(-0.05, 0.05)) for n in range(pumps)]
    landings.append(landings[-1] + beat * stretch)
    reach, angle = 0.3 * 7 ** rng.random(), rng.gauss(0, 0.35)
    kind = rng.choices(["down", "askew", "at the lens"], [7, 2, 1])[0]
    angle = rng.uniform(-1.2, 1.2) if kind == "askew" else angle
    stroke = (reach * math.sin(angle), -reach * math.cos(angle), rng.uniform(-0.12, 0.03))
    if kind == "at the lens":
        stroke = (0, rng.uniform(-0.2, 0), rng.uniform(-0.45, -0.25))
    pause = min(0.25, beat * (stretch - 1))
    return Swing(throw, tuple(landings), beat, pause, rng.random(), rng.uniform(0.1, 0.2), stroke)
