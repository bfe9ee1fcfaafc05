"""What the shipped model is asked about photos that come without boxes."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from threading import Lock

import cv2
import numpy as np
from tqdm import tqdm

from janken.datasets.records import LabelledPhoto, as_boxes
from janken.hands import CLASSES
from janken.parallel import map_in_order
from janken.paths import PLAYABLE_WEIGHTS
from janken.vision.boxes import SAME_HAND_COVER, areas, clip_to, overlaps
from janken.vision.detection import boxes_of
from janken.vision.detector import LONGEST_SIDE, CascadeDetector
from janken.vision.framing import GREY
from janken.vision.networks import load_networks
from janken.vision.teaching.labelling import find_hand

_LOADING = Lock()


@cache
def _load() -> CascadeDetector:
    return CascadeDetector(load_networks(PLAYABLE_WEIGHTS))


def _shipped() -> CascadeDetector:
    with _LOADING:
        return _load()


def shows_hand(photo: LabelledPhoto) -> bool:
    return bool(_shipped().detect(photo.read(LONGEST_SIDE)[0]))


def share_filled(photo: LabelledPhoto) -> float:
    """How much of the picture its largest hand fills. A margin lets the model see a tight crop."""
    picture, _ = photo.read(LONGEST_SIDE // 2)
    height, width = picture.shape[:2]
    margin = max(height, width) // 4
    padded = cv2.copyMakeBorder(picture, *(margin,) * 4, cv2.BORDER_CONSTANT, value=GREY)
    boxes = clip_to(boxes_of(_shipped().detect(padded)) - margin, (width, height))
    return float(areas(boxes).max(initial=0) / (width * height))


def _boxed(photo: LabelledPhoto) -> LabelledPhoto | None:
    if not photo.labels:
        return None if shows_hand(photo) else replace(photo, is_unboxed=False)
    picture, _ = photo.read(LONGEST_SIDE)
    (label,), hands = photo.labels, _shipped().detect(picture)
    box = next((hand.box_xyxy for hand in hands if hand.label == CLASSES[label]), None)
    if box is None and (box := find_hand(_shipped(), picture, label, is_guided=False)) is None:
        return None
    # The folder speaks for one hand. Any other must not be learnt as background.
    others = boxes_of(hands)[overlaps(boxes_of(hands), box[None])[1][:, 0] < SAME_HAND_COVER]
    size = np.array(picture.shape[1::-1] * 2)
    boxes, ignored = as_boxes(box / size), as_boxes(others / size)
    return replace(photo, boxes_xyxy=boxes, ignored_xyxy=ignored, is_unboxed=False)


def with_model_boxes(photos: Sequence[LabelledPhoto]) -> list[LabelledPhoto]:
    """Whole photos get a model-labelled box, or are dropped if it does not bear their class out."""
    unboxed = [photo for photo in photos if photo.is_unboxed]
    found = tqdm(map_in_order(_boxed, unboxed), "boxing", len(unboxed), leave=False, disable=None)
    boxed = dict(zip(unboxed, found, strict=True))
    return [kept for photo in photos if (kept := boxed.get(photo, photo))]
