"""Turning, scaling and pasting pictures, with their labels kept in step."""

import cv2
import numpy as np
from numpy.random import Generator

from app.training.data.camera_effects import motion_blur
from app.vision.arrays import Floats, Picture
from app.vision.compositing import lay_over
from app.vision.framing import GREY


def log_uniform(rng: Generator, low: float, high: float) -> float:
    return float(low * (high / low) ** rng.random())


def random_turn(rng: Generator, wide_chance: float, squeeze_chance: float = 0) -> Floats:
    """A 2x2 matrix that flips, stretches a little, and turns a little or a lot.

    A squeezed photo of a flat hand passes for a tilted one.
    """
    angle = np.radians(rng.uniform(-120, 120) if rng.random() < wide_chance else rng.normal(0, 9))
    stretch = np.exp(rng.normal(0, 0.06))
    if rng.random() < squeeze_chance:
        stretch = rng.uniform(0.68, 0.92) ** rng.choice([-0.7, 1])
    rotation = np.array([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]])
    return np.asarray(rotation * [stretch * (1 if rng.random() < 0.5 else -1), 1 / stretch])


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


def paste_hand(
    rng: Generator, background: Picture, hand: Picture, matrix: Floats, size: float
) -> Picture:
    """Lit partly as the room is, and at times coloured like the very thing that it covers."""
    layer = warp(hand, matrix, len(background))
    if rng.random() < 0.18:  # hard light: deep shadows between the highlights
        curve = (np.linspace(0, 1, 256) * 1.25) ** rng.uniform(1.2, 2.1) * 255
        table = np.stack([*[curve.clip(0, 255)] * 3, np.arange(256)], 1).astype(np.uint8)
        layer = cv2.LUT(layer, table[None])
    *colour, alpha = cv2.mean(layer)
    own = np.array(colour) * 255 / (alpha + 1e-3) + 12
    room = np.array(cv2.mean(background)[:3]) + 12
    gain = (room / room.mean()) ** rng.uniform(0, 0.6) * (room.mean() / 125) ** rng.uniform(0, 0.6)
    if rng.random() < 0.15:
        gain = (room / own).clip(0.4, 1.7) ** rng.uniform(0.3, 0.9)
    gain = gain * min(np.exp(rng.normal(-0.04, 0.2)), 1.25)
    layer = cv2.transform(layer, np.diag([*gain, 1]))
    chance = rng.random()
    if chance < 0.1:
        layer = motion_blur(layer, size * rng.uniform(0.03, 0.15), rng.normal(90, 50))
    elif chance < 0.5:
        layer = cv2.GaussianBlur(layer, (3, 3), rng.uniform(0.4, 0.9))
    return lay_over(background, layer)


def without_hand(cutout: Picture, outline: Floats) -> Picture:
    """The bare arm, to show that an arm is no hand."""
    return cv2.fillConvexPoly(cutout, np.rint(outline).astype(np.int32), (0, 0, 0, 0))


def cut_by_frame_edge(picture: Picture, box: Floats, edge: int, at: float) -> Floats:
    """Grey out one side, as happens past the frame. `edge` indexes xyxy. Returns the new box."""
    outside = slice(None, max(0, round(at))) if edge < 2 else slice(max(0, round(at)), None)
    picture[(outside,) if edge % 2 else (slice(None), outside)] = GREY
    box = box.copy()
    box[edge] = max(box[edge], at) if edge < 2 else min(box[edge], at)
    return box
