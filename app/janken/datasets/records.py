"""What every reader produces."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from janken.errors import InputError
from janken.vision.arrays import Floats, Picture
from janken.vision.boxes import clip_to, sizes_wh
from janken.vision.photos import read_shrunk

Box = tuple[float, float, float, float]


@dataclass(frozen=True, slots=True)
class LabelledPhoto:
    path: Path
    labels: tuple[int, ...]  # indices into CLASSES
    boxes_xyxy: tuple[Box, ...]
    in_pixels: bool = False  # else as shares of the width and height
    is_one_hand: bool = False  # a crop or cut-out, not a scene

    def read(self, longest_side: int, *, keep_alpha: bool = False) -> tuple[Picture, Floats]:
        """The picture, shrunk to at most this, and the boxes in its pixels."""
        picture, (width, height) = read_shrunk(self.path, longest_side, keep_alpha=keep_alpha)
        boxes = np.array(self.boxes_xyxy, float).reshape(-1, 4)
        shares = clip_to(boxes / ((width, height) * 2 if self.in_pixels else 1), (1, 1))
        if (sizes_wh(shares) <= 0).any():
            raise InputError(
                f"{self.path}: a labelled box lies outside this {width}x{height} photo"
            )
        return picture, shares * (picture.shape[1::-1] * 2)
