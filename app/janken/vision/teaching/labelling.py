"""Finds the hand in a photo whose class is known, even where the detector would miss it."""

import numpy as np

from janken.vision.arrays import Floats, Picture
from janken.vision.boxes import overlaps, xyxy_from
from janken.vision.detection import UNIFORM, Detection, boxes_of
from janken.vision.detector import CascadeDetector

FAINTEST_PROPOSAL = 0.05
GUESSED_OBJECTNESS = 0.3
BELIEVABLE = 0.45  # the least score, where nothing else says where the hand is


# Where a lesson asks for the hand: its centre as shares of the frame, its side in frame heights.
GUIDE_CENTRE_XY = (0.3, 0.52)
GUIDE_SIDE = 0.56


def guide_box(frame_width: float) -> tuple[float, ...]:
    """In frame heights, as the camera sees it."""
    x, y, reach = GUIDE_CENTRE_XY[0] * frame_width, GUIDE_CENTRE_XY[1], GUIDE_SIDE / 2
    return max(0.0, x - reach), y - reach, x + reach, y + reach


def _guesses(picture: Picture) -> Floats:
    """Squares all over the picture, for a hand that the YOLO does not propose."""
    size_wh = np.array(picture.shape[1::-1])
    centres = np.mgrid[0.15:0.85:5j, 0.25:0.75:3j].reshape(2, -1).T * size_wh
    return np.vstack([xyxy_from(centres, size_wh.min() * share) for share in (0.4, 0.7)])


def find_hand(
    detector: CascadeDetector, picture: Picture, label: int, *, is_guided: bool
) -> Floats | None:
    """With `is_guided`, the player was shown a frame to fill, and the hand is looked for there."""
    height, width = picture.shape[:2]
    guide = np.array([guide_box(width / height)]) * height

    def best_of(proposals: list[Detection]) -> Detection | None:
        hands = [hand for hand in detector.confirm(picture, proposals) if hand.score >= BELIEVABLE]
        if is_guided:  # outside the frame it may be a resting hand, unless it makes the very shape
            is_inside = overlaps(boxes_of(hands), guide)[0][:, 0] > 0.12
            hands = [
                h
                for h, inside in zip(hands, is_inside, strict=True)
                if inside or h.probs[label] > 0.3
            ]
        return max(hands, key=lambda hand: hand.score * (1 + hand.probs[label]), default=None)

    hand = best_of(detector.propose(picture, FAINTEST_PROPOSAL))
    if hand is None and detector.networks.refiner:
        squares = guide if is_guided else _guesses(picture)
        hand = best_of([Detection(box, UNIFORM, GUESSED_OBJECTNESS, 0) for box in squares])
    return hand.box_xyxy if hand else None
