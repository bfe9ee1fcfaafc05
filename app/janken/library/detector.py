"""`janken.Detector`."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from janken.errors import InputError
from janken.game.support import without_supports
from janken.paths import PLAYABLE_WEIGHTS
from janken.vision.arrays import Picture
from janken.vision.detection import Detection
from janken.vision.detector import LONGEST_SIDE, CascadeDetector
from janken.vision.photos import read_shrunk
from janken.weights import load_any_networks


@dataclass(frozen=True)
class DetectedHand:
    label: str  # rock, paper, scissors or other
    score: float  # how surely the box is a hand
    box: list[float]  # x1, y1, x2, y2 in pixels


def as_reported(detections: Sequence[Detection]) -> list[DetectedHand]:
    return [
        DetectedHand(hand.label, round(hand.score, 4), hand.box_xyxy.round(1).tolist())
        for hand in without_supports(detections)
    ]


class Detector:
    """Finds hands, and names the throw that each one makes."""

    def __init__(self, weights: str | os.PathLike[str] | None = None) -> None:
        """`weights` is an `.onnx` or `.safetensors` file. The default is the shipped model."""
        file = PLAYABLE_WEIGHTS if weights is None else Path(weights)
        self._cascade = CascadeDetector(load_any_networks(file))

    def detect(self, picture: Picture | str | os.PathLike[str]) -> list[DetectedHand]:
        """The hands in a photo's file or in a BGR array such as OpenCV gives, the surest first."""
        if isinstance(picture, str | os.PathLike):
            return as_reported(self._cascade.detect(*read_shrunk(Path(picture), LONGEST_SIDE)))
        is_array = isinstance(picture, np.ndarray)
        if not (
            is_array and picture.dtype == np.uint8 and picture.shape[2:] == (3,) and picture.size
        ):
            given = (
                f"{picture.dtype} of shape {picture.shape}" if is_array else type(picture).__name__
            )
            raise InputError(
                f"a picture is a path, or a uint8 array (height, width, 3), not {given}"
            )
        return as_reported(self._cascade.detect(np.ascontiguousarray(picture)))
