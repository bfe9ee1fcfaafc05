"""What every reader produces."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from app.errors import InputError
from app.vision.arrays import Floats, Picture
from app.vision.boxes import clip_to, sizes_wh

Box = tuple[float, float, float, float]


@dataclass(frozen=True, slots=True)
class LabelledPhoto:
    path: Path
    labels: tuple[int, ...]  # indices into CLASSES
    boxes_xyxy: tuple[Box, ...]
    in_pixels: bool = False  # else as shares of the width and height
    is_one_hand: bool = False  # a crop or cut-out, not a scene

    def boxes_in(self, picture: Picture) -> Floats:
        height, width = picture.shape[:2]
        boxes = np.array(self.boxes_xyxy, float).reshape(-1, 4)
        boxes = clip_to(boxes * (1 if self.in_pixels else (width, height) * 2), (width, height))
        if (sizes_wh(boxes) <= 0).any():
            raise InputError(
                f"{self.path}: a labelled box lies outside this {width}x{height} photo"
            )
        return boxes
