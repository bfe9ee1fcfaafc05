"""What every reader produces."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from janken.vision.arrays import Floats, Picture
from janken.vision.boxes import clip_to
from janken.vision.photos import read_shrunk

type Box = tuple[float, float, float, float]
WHOLE_PHOTO = (0.0, 0.0, 1.0, 1.0)


@dataclass(frozen=True, slots=True)
class LabelledPhoto:
    path: Path
    labels: tuple[int, ...]  # indices into CLASSES
    boxes_xyxy: tuple[Box, ...]
    in_pixels: bool = False  # else as shares of the width and height
    is_one_hand: bool = False  # a crop or cut-out, not a scene
    is_unboxed: bool = False  # a scene of which only the class is known
    ignored_xyxy: tuple[Box, ...] = ()  # in shares once opened: neither hands nor background
    label_file: Path | None = None
    stated_wh: tuple[float, float] | None = None  # the photo's size, by its label file
    digest: str = ""  # of the photo's bytes

    @property
    def has_boxes(self) -> bool:
        return not (self.is_one_hand or self.is_unboxed)

    def shares(self, size_wh: tuple[int, int]) -> Floats:
        boxes = np.array(self.boxes_xyxy, float).reshape(-1, 4)
        return clip_to(boxes / (size_wh * 2 if self.in_pixels else 1), (1, 1))

    def read(self, longest_side: int, *, keep_alpha: bool = False) -> tuple[Picture, Floats]:
        """The picture, shrunk to at most this, and the boxes in its pixels."""
        picture, size_wh = read_shrunk(self.path, longest_side, keep_alpha=keep_alpha)
        return picture, self.shares(size_wh) * (picture.shape[1::-1] * 2)

    def ignored_in(self, picture: Picture) -> Floats:
        return np.reshape(self.ignored_xyxy, (-1, 4)) * (picture.shape[1::-1] * 2)


def as_boxes(xyxy: Floats) -> tuple[Box, ...]:
    return tuple((x1, y1, x2, y2) for x1, y1, x2, y2 in xyxy.reshape(-1, 4).tolist())


def thinned(photos: Sequence[LabelledPhoto], most: int) -> Sequence[LabelledPhoto]:
    """Evenly, from first to last."""
    return photos[:: max(1, -(-len(photos) // most))]
