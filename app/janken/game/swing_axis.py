"""Finds the line that a hand swings on, and how far along it the hand is."""

from collections.abc import Sequence
from statistics import median
from typing import NamedTuple

import numpy as np

AXIS_SECONDS, AXIS_LAG = 2.0, 0.09
AXIS_WEIGHTS = np.array([0.7, 1.0, 1.1])  # of x, y and log size: most people swing up and down
LANDING_WAY = np.array([0, 1, 0.8])
SMOOTHING_SECONDS = 0.04
SIZE_SAMPLES = 30
MOST_GROWTH = 0.3  # of log size; a box that grows by more has taken in the arm


class Depths(NamedTuple):
    values: list[float]  # in hand sizes
    hand_size: float
    is_sideways: bool


def depths_along_swing(samples: Sequence[Sequence[float]], now: float) -> Depths:
    """Each sample is a time, x, y and size."""
    table = np.array(samples)
    times, size = table[:, 0], median(sample[3] for sample in samples[-SIZE_SAMPLES:])
    growth = np.log(table[:, 3] / size).clip(-MOST_GROWTH, MOST_GROWTH)
    places = np.column_stack([table[:, 1:3] / size, growth])
    axis = _axis(times, places, now)
    return Depths(_smoothed(times, places @ axis).tolist(), size, bool(axis @ LANDING_WAY < 0.3))


def _axis(times: np.ndarray, places: np.ndarray, now: float) -> np.ndarray:
    """The principal direction of short moves, which a slow drift does not sway."""
    start = min(int(times.searchsorted(now - AXIS_SECONDS)), len(times) - 2)
    ends = np.minimum(times.searchsorted(times[start:] + AXIS_LAG), len(times) - 1)
    moves = (places[ends] - places[start:]) * AXIS_WEIGHTS
    axis = np.linalg.eigh(moves.T @ moves)[1][:, -1]
    return np.asarray(axis if axis @ LANDING_WAY >= 0 else -axis)


def _smoothed(times: np.ndarray, depths: np.ndarray) -> np.ndarray:
    first = times.searchsorted(times - SMOOTHING_SECONDS)
    last = times.searchsorted(times + SMOOTHING_SECONDS, "right")
    sums = np.concatenate([[0], depths.cumsum()])
    return np.asarray((depths + (sums[last] - sums[first]) / (last - first)) / 2)
