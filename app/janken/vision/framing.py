"""How a frame, or a square of it, becomes a network's input."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from janken.vision.arrays import Floats, Picture
from janken.vision.boxes import centre_and_size

PADDING = 114
GREY = (PADDING,) * 3
GRID = 32  # the coarsest stride


def shrunk_to(picture: Picture, longest_side: int) -> Picture:
    scale = longest_side / max(picture.shape)
    if scale >= 1:
        return picture
    size = [max(1, round(side * scale)) for side in picture.shape[1::-1]]
    return cv2.resize(picture, size, interpolation=cv2.INTER_AREA)


def letterbox(frame: Picture, input_wh: tuple[int, int]) -> tuple[Picture, Floats]:
    """The frame in its own shape with the input's area, and what to multiply boxes by after."""
    height, width = frame.shape[:2]
    scale = math.sqrt(input_wh[0] * input_wh[1] / (width * height))
    scale = min(scale, 2 * max(input_wh) / max(width, height))
    # A side that just spills into another row of cells is squeezed by up to 4 pixels instead.
    padded = [max(1, math.ceil((side * scale - 4) / GRID)) * GRID for side in (width, height)]
    new_width = min(padded[0], max(1, round(width * scale)))
    new_height = min(padded[1], max(1, round(height * scale)))
    small = cv2.resize(frame, (new_width, new_height), interpolation=cv2.INTER_LINEAR)
    right, bottom = padded[0] - new_width, padded[1] - new_height
    if right or bottom:
        small = cv2.copyMakeBorder(small, 0, bottom, 0, right, cv2.BORDER_CONSTANT, value=GREY)
    return small, np.array([width / new_width, height / new_height] * 2)


class Square(NamedTuple):
    """A part of the frame: its centre and its side, in pixels."""

    x: float
    y: float
    side: float


def square_around(box_xyxy: Floats, margin: float) -> Square:
    x, y, size = centre_and_size(box_xyxy)
    return Square(x, y, max(size * margin, 8))


def cut_square(frame: Picture, square: Square, out_side: int) -> Picture:
    scale = out_side / square.side
    x, y = ((out_side - 1) / 2 - (middle - 0.5) * scale for middle in square[:2])
    matrix = np.array([[scale, 0, x], [0, scale, y]])
    return cv2.warpAffine(frame, matrix, (out_side, out_side), borderValue=GREY)


def expose_for_middle(square: Picture) -> Picture:
    """Spot metering: a dark hand before a window gets the same contrast as a well-lit one."""
    rim = len(square) // 5
    middle = cv2.cvtColor(square[rim:-rim:2, rim:-rim:2], cv2.COLOR_BGR2GRAY)
    mean, spread = (value.item() for value in cv2.meanStdDev(middle))
    gain = min(3.0, 58 / (spread + 14))
    return cv2.addWeighted(square, gain, square, 0, PADDING - gain * mean)


def as_batch(pictures: Sequence[Picture]) -> Picture:
    """(n, height, width, 3) uint8 RGB. The one place where BGR becomes RGB, to train or to play."""
    batch = np.empty((len(pictures), *pictures[0].shape), np.uint8)
    for picture, slot in zip(pictures, batch, strict=True):
        cv2.cvtColor(picture, cv2.COLOR_BGR2RGB, slot)
    return batch
