"""Pasting a masked hand into a photo so that it belongs there."""

import cv2
import numpy as np
from numpy.random import Generator

from janken.training.data.camera_effects import motion_blur
from janken.training.data.collage import random_turn, warp
from janken.training.data.store import Example, boxes_around
from janken.training.recipe import Augment
from janken.vision.arrays import Floats, Picture
from janken.vision.boxes import centres_xy, sizes_wh
from janken.vision.compositing import lay_over


def skin_of(example: Example, hand: int) -> Picture:
    """The middle of a real hand's box."""
    box = boxes_around(example.outlines[hand])
    width, height = (0.4 * sizes_wh(box)).clip(3).astype(int).tolist()
    return cv2.getRectSubPix(example.stored.read(), (width, height), centres_xy(box).tolist())


def _in_skin(layer: Picture, skin: Picture) -> Picture:
    """With the colour and contrast of a patch of real skin."""
    is_solid = (layer[..., 3] > 250).view(np.uint8)
    own_mean, own_spread = (value[:3, 0] for value in cv2.meanStdDev(layer, mask=is_solid))
    mean, spread = (value[:, 0] for value in cv2.meanStdDev(skin))
    gain = ((spread + spread.mean() + 6) / (2 * own_spread + 6)).clip(0.35, 1.6)
    matrix = np.diag([*gain, 1])
    matrix[:3, 3] = (mean - gain * own_mean) / 255  # by alpha, as the colours are premultiplied
    return cv2.transform(layer, matrix)


def _with_grain(rng: Generator, layer: Picture, skin: Picture, size: float) -> Picture:
    """With the blotches, creases and compression marks of a patch of real skin."""
    grey = cv2.cvtColor(skin, cv2.COLOR_BGR2GRAY)
    amount = rng.uniform(0.5, 1.6) * 128 / (cv2.mean(grey)[0] + 20)
    detail = cv2.addWeighted(grey, amount, cv2.blur(grey, (5, 5)), -amount, 128)
    linear = random_turn(rng, 1) * size / max(skin.shape) * rng.uniform(0.25, 0.7)
    grain = cv2.warpAffine(
        detail, np.column_stack([linear, [0, 0]]), layer.shape[:2], borderMode=cv2.BORDER_REFLECT
    )
    factors = cv2.merge([grain, grain, grain, np.full_like(grain, 128)])
    return cv2.multiply(layer, factors, scale=1 / 128)


def _lit_by_room(rng: Generator, layer: Picture, background: Picture) -> Picture:
    """Lit partly as the room is, and at times coloured like the very thing that it covers."""
    if rng.random() < 0.18:  # hard light: deep shadows between the highlights
        curve = (np.linspace(0, 1, 256) * 1.25) ** rng.uniform(1.2, 2.1) * 255
        table = np.stack([*[curve.clip(0, 255)] * 3, np.arange(256)], 1).astype(np.uint8)
        layer = cv2.LUT(layer, table[None])
    *colour, alpha = cv2.mean(layer)
    own = np.array(colour) * 255 / (alpha + 1e-3) + 12
    room = np.array(cv2.mean(background)[:3]) + 12
    gain = (room / room.mean()) ** rng.uniform(0, 0.6) * (room.mean() / 125) ** rng.uniform(0, 0.6)
    if rng.random() < Augment.camouflage_chance:
        gain = (room / own).clip(0.4, 1.7) ** rng.uniform(0.3, 0.9)
    gain = gain * min(np.exp(rng.normal(-0.04, 0.2)), 1.25)
    return cv2.transform(layer, np.diag([*gain, 1]))


def paste_hand(
    rng: Generator,
    background: Picture,
    hand: Picture,
    matrix: Floats,
    size: float,
    skin: Picture | None = None,
) -> Picture:
    """A network that can tell renders from photos learns odd angles for renders alone."""
    layer = warp(hand, matrix, len(background))
    if skin is not None and rng.random() < Augment.real_skin_chance:
        layer = _in_skin(layer, skin)
    else:
        layer = _lit_by_room(rng, layer, background)
    if skin is not None and rng.random() < 0.4:
        layer = _with_grain(rng, layer, skin, size)
    chance = rng.random()
    if chance < Augment.swing_blur_chance:
        length = min(size, 110) * rng.triangular(Augment.swing_blur[0], 0.1, Augment.swing_blur[1])
        layer = motion_blur(layer, length, rng.normal(90, 40))
    elif chance < 0.55:
        layer = cv2.GaussianBlur(layer, (3, 3), rng.uniform(0.4, 0.9))
    return lay_over(background, layer)


def without_hand(cutout: Picture, outline: Floats) -> Picture:
    """The bare arm, to show that an arm is no hand."""
    return cv2.fillConvexPoly(cutout, np.rint(outline).astype(np.int32), (0, 0, 0, 0))


def erased(picture: Picture, box: Floats) -> Picture:
    """With the box filled in from around it."""
    hole = np.zeros(picture.shape[:2], np.uint8)
    x1, y1, x2, y2 = box.astype(int).tolist()
    cv2.rectangle(hole, (x1, y1), (x2, y2), (255,), cv2.FILLED)
    small, small_hole = (cv2.resize(layer, (24, 24)) for layer in (picture, hole))
    filled = cv2.resize(cv2.inpaint(small, small_hole, 2, cv2.INPAINT_NS), picture.shape[:2])
    weight = cv2.blur(hole, (7, 7)) / np.float32(255)
    return cv2.blendLinear(filled, picture, weight, 1 - weight)
