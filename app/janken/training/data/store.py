"""Decoded pictures wait on disk, so that memory stays flat however large the set is."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from janken.vision.arrays import Floats, Integers, Picture

OUTLINE_POINTS = 16
_ANGLES = np.linspace(0, 2 * np.pi, OUTLINE_POINTS, endpoint=False)
DIRECTIONS = np.stack([np.cos(_ANGLES), np.sin(_ANGLES)], 1)


@dataclass(frozen=True, slots=True)
class StoredPicture:
    file: Path
    offset: int
    shape: tuple[int, ...]

    def read(self) -> Picture:
        height, width, channels = self.shape
        flat = np.fromfile(self.file, np.uint8, height * width * channels, offset=self.offset)
        return flat.reshape(self.shape)


@dataclass(frozen=True, slots=True)
class Example:
    """Outlines stand in for boxes because they stay tight when the picture is turned."""

    stored: StoredPicture
    labels: Integers  # (hands,)
    outlines: Floats  # (hands, OUTLINE_POINTS, 2)
    joints: Floats | None = None  # (21, 2), known for rendered hands
    hard_negatives: Floats | None = None  # (n, 4) xyxy: places that look like a hand and are none


def append_picture(file: Path, picture: Picture) -> StoredPicture:
    with file.open("ab") as stream:
        offset = stream.tell()
        stream.write(picture.tobytes())
    return StoredPicture(file, offset, picture.shape)


def outlines_in(boxes_xyxy: Floats) -> Floats:
    """A hand fills its box about as a rounded rectangle does."""
    low, high = boxes_xyxy[:, None, :2], boxes_xyxy[:, None, 2:]
    rounded = np.sign(DIRECTIONS) * np.abs(DIRECTIONS) ** 0.85
    return np.asarray((low + high) / 2 + rounded * (high - low) / 2, np.float32)


def outline_around(points_xy: Floats) -> Floats:
    """With the small margin that people leave when they draw a box."""
    extremes = points_xy[(points_xy @ DIRECTIONS.T).argmax(0)]
    return np.asarray(extremes + DIRECTIONS * 0.04 * np.ptp(points_xy, axis=0).max(), np.float32)


def boxes_around(outlines: Floats) -> Floats:
    return np.concatenate([outlines.min(-2), outlines.max(-2)], -1)
