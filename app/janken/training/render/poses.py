"""The many ways in which people make each throw, and shapes that are no throw."""

import numpy as np
from numpy.random import Generator

from janken.training.recipe import Renders
from janken.training.render.rig import Array, Pose, Rig, digit_frames, digit_points

INDEX, MIDDLE, RING, LITTLE = 1, 2, 3, 4
# Bounds of the thumb's spread, roll and three bends.
THUMB_LOW = np.array([-5, -115, 15, 0, -10])
THUMB_HIGH = np.array([50, -65, 55, 60, 70])
# Which fingers stand out, and where the thumb may go.
OTHER_SHAPES = (
    ((INDEX,), ("clasp",)),
    ((INDEX,), ("clasp", "beside")),
    ((INDEX, LITTLE), ("clasp", "out")),
    ((LITTLE,), ("out", "out", "clasp")),
    ((), ("up",)),
    ((INDEX, MIDDLE, RING), ("clasp",)),
    ((MIDDLE, RING, LITTLE), ("pinch",)),
)


def _straight(rng: Generator, slack: float) -> Array:
    return np.array([-8, -3, -2]) + slack * np.array([30, 24, 14]) + rng.normal(0, 3.5, 3)


def _curled(rng: Generator, slack: float) -> Array:
    return np.array([86, 104, 62]) - slack * np.array([42, 16, 32]) + rng.normal(0, 3.5, 3)


def _fingers(rng: Generator, standing: tuple[int, ...], fan: float, slack: float) -> Array:
    digits = np.zeros((5, 5))
    droop = rng.beta(1.1, 3.5)
    for finger, side in zip(range(1, 5), (1.0, 0.1, -0.7, -1.7), strict=True):
        if finger in standing:
            digits[finger] = [side * fan + rng.normal(0, 1.5), 0, *_straight(rng, droop)]
        else:
            digits[finger] = [side * 4, -side * 5, *_curled(rng, slack)]
    return digits


def _thumb_reaching(rng: Generator, rig: Rig, digits: Array, target: Array) -> Array:
    """The best of many random thumbs: near the target, and against the fingers but not in them."""
    fingers = rig.points(digits)[1:]
    obstacles = np.concatenate([fingers, (fingers[:, 1:] + fingers[:, :-1]) / 2], 1).reshape(-1, 3)
    best = (THUMB_LOW + THUMB_HIGH) / 2
    for scatter in (22, 7):
        tries = rng.normal(best, scatter, (100, 5)).clip(THUMB_LOW, THUMB_HIGH)
        points = digit_points(digit_frames(tries), rig.rest_points[0, 0], rig.lengths[0])
        gaps = np.linalg.norm(points[:, 2:, None] - obstacles, axis=-1).min(2)
        miss = np.linalg.norm(points[:, 3] - target, axis=1)
        best = tries[(miss + np.abs(gaps - 0.17).sum(1)).argmin()]
    return np.asarray(best)


def _thumb(rng: Generator, rig: Rig, digits: Array, style: str) -> Array:
    points = rig.points(digits)
    match style:
        case "out":
            return rng.uniform([42, -75, 0, -10, -25], [76, -35, 48, 15, 15])
        case "up":
            return rng.uniform([68, -75, 5, -15, -30], [88, -45, 25, 0, -5])
        case "flat":
            return rng.uniform([24, -75, 5, 10, -10], [42, -45, 32, 32, 20])
        case "tight":
            return rng.uniform([22, -70, 2, 18, -12], [32, -45, 16, 32, 8])
        case "pinch":
            target = points[INDEX, 3] + [0, -0.1, 0.05]
        case "beside":
            target = points[INDEX, 1] + [0.17, rng.uniform(-0.1, 0.05), rng.uniform(-0.05, 0.1)]
        case _:
            curled = [finger for finger in range(1, 5) if digits[finger, 3] > 30]
            target = points[rng.choice(curled[:2]), 1:3].mean(0) + [-0.03, -0.03, 0.16]
    return _thumb_reaching(rng, rig, digits, target)


def _rock(rng: Generator) -> tuple[Array, str]:
    digits = _fingers(rng, (), 0, rng.beta(1, 7))
    return digits, rng.choice(["clasp", "beside"], p=[0.62, 0.38])


def _paper(rng: Generator) -> tuple[Array, str]:
    fan = rng.uniform(-4, 1) if rng.random() < 0.55 else rng.uniform(2, 18)
    digits = _fingers(rng, (INDEX, MIDDLE, RING, LITTLE), fan, 0)
    chance = rng.random()
    if chance < 0.15:
        digits[1:, 2] += rng.uniform(5, 36)  # a roof, bent at the knuckles
    elif chance < 0.5:
        digits[1:, 2:] = rng.normal([0, 2, 0], [6, 3, 3]) + rng.normal(0, 1.5, (4, 3))  # a blade
    if rng.random() < (0.85 if fan > 5 else 0.55):
        return digits, "out"
    return digits, rng.choice(["flat", "tight"], p=[0.4, 0.6])


def _scissors(rng: Generator) -> tuple[Array, str]:
    if rng.random() < Renders.thumb_and_index_chance:
        return _fingers(rng, (INDEX,), rng.uniform(0, 10), rng.beta(1, 4)), "up"
    digits = _fingers(rng, (INDEX, MIDDLE), 0, rng.beta(1.2, 1.8))
    gap = rng.uniform(-3, 6) if rng.random() < 0.07 else rng.uniform(14, 56)
    digits[[INDEX, MIDDLE], 0] = np.array([0.5, -0.5]) * gap + rng.normal(1, 4)
    if rng.random() < 0.5:  # many people open the blades front to back
        digits[MIDDLE, 2] += rng.uniform(5, 50)
    if rng.random() < 0.2:  # ring and little finger hang, not tucked
        digits[RING:, 2:] = rng.uniform([45, 45, 15], [75, 80, 45]) + rng.normal(0, 4, (2, 3))
    return digits, rng.choice(["clasp", "flat", "out"], p=[0.78, 0.15, 0.07])


def _other(rng: Generator) -> tuple[Array, str]:
    standing, thumbs = OTHER_SHAPES[rng.integers(len(OTHER_SHAPES))]
    digits = _fingers(rng, standing, rng.uniform(3, 14), rng.beta(1, 4))
    thumb = rng.choice(thumbs)
    if thumb == "pinch":
        digits[INDEX, 2:] = rng.normal([48, 58, 35], 5)
    return digits, thumb


SHAPES = {"rock": _rock, "paper": _paper, "scissors": _scissors, "other": _other}


def random_pose(rng: Generator, rig: Rig, shape: str) -> Pose:
    digits, thumb = SHAPES[shape](rng)
    digits[0] = _thumb(rng, rig, digits, thumb)
    wrist = rng.normal([-8, 0], [17, 11]).clip(-55, 45)
    if shape == "paper" and rng.random() < 0.33:
        # Bent back, as in "stop", or held level on a forearm that rises from below.
        wrist[0] = rng.uniform(-70, -35) if rng.random() < 0.4 else rng.uniform(15, 60)
    return Pose(digits, wrist, rng.uniform([0, 10], [360, 110]))
