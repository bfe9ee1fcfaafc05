"""Turning and scaling pictures, with their labels kept in step."""

import cv2
import numpy as np
from numpy.random import Generator

from janken.vision.arrays import Floats, Picture
from janken.vision.framing import GREY


def log_uniform(rng: Generator, low: float, high: float) -> float:
    return float(low * (high / low) ** rng.random())


def _rotation(degrees: float) -> Floats:
    cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    return np.array([[cos, -sin], [sin, cos]])


def random_turn(rng: Generator, wide_chance: float, squeeze_chance: float = 0) -> Floats:
    """A 2x2 matrix that flips, stretches a little, and turns a little or a lot.

    A squeezed photo of a flat hand passes for a tilted one.
    """
    rotation = _rotation(rng.uniform(-120, 120) if rng.random() < wide_chance else rng.normal(0, 9))
    stretch = np.exp(rng.normal(0, 0.06))
    if rng.random() < squeeze_chance:
        stretch = rng.uniform(0.68, 0.92) ** rng.choice([-0.7, 1])
    return np.asarray(rotation * [stretch * (1 if rng.random() < 0.5 else -1), 1 / stretch])


def flattened(rng: Generator, outline: Floats) -> Floats:
    """A photo of a flat hand, laid level and narrowed, passes for one seen nearly edge-on."""
    rotation = _rotation(rng.normal(0, 18))
    lay = np.array([[0, 1], [1, 0]]) if np.ptp(outline, axis=0).argmax() else np.eye(2)
    return np.asarray(
        rotation @ (lay * rng.choice([-1, 1], (2, 1)) * [[1], [rng.uniform(0.3, 0.65)]])
    )


def placing(linear: Floats, source_xy: Floats, target_xy: Floats) -> Floats:
    """The 2x3 matrix that applies `linear` and takes one point to the other."""
    return np.column_stack([linear, target_xy - linear @ source_xy])


def fitting(turn: Floats, outline: Floats, size: float, target_xy: Floats) -> Floats:
    """The matrix that gives the turned outline a box of this size, centred on the target."""
    turned = outline @ turn.T
    low, high = turned.min(0), turned.max(0)
    scale = size / (high - low).max()
    return np.column_stack([turn * scale, target_xy - (low + high) / 2 * scale])


def moved(points_xy: Floats, matrix: Floats) -> Floats:
    return np.asarray(points_xy @ matrix[:, :2].T + matrix[:, 2])


def warp(picture: Picture, matrix: Floats, side: int) -> Picture:
    outside = GREY if picture.shape[2] == 3 else (0, 0, 0, 0)
    return cv2.warpAffine(picture, matrix, (side, side), borderValue=outside)


def cut_by_frame_edge(picture: Picture, box: Floats, edge: int, at: float) -> Floats:
    """Grey out one side, as happens past the frame. `edge` indexes xyxy. Returns the new box."""
    outside = slice(None, max(0, round(at))) if edge < 2 else slice(max(0, round(at)), None)
    picture[(outside,) if edge % 2 else (slice(None), outside)] = GREY
    box = box.copy()
    box[edge] = max(box[edge], at) if edge < 2 else min(box[edge], at)
    return box
