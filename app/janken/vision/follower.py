"""In video, the cheap refiner follows known hands while the YOLO sweeps for new ones."""

from dataclasses import replace

import numpy as np

from janken.vision.arrays import Picture
from janken.vision.boxes import SAME_HAND_COVER, SAME_HAND_IOU, overlaps
from janken.vision.detector import NO_OPINION, CascadeDetector, Detection, boxes_of

SWEEP_EVERY = 3  # frames
DOUBT = 0.6  # what is left of a hand's objectness after a sweep that does not see it


class Follower:
    """Every frame is looked at. With no hand to follow, or one just lost, the YOLO runs at once."""

    def __init__(self, detector: CascadeDetector) -> None:
        self._detector = detector
        self._hands: list[Detection] = []
        self._shape: tuple[int, ...] = ()
        self._since_sweep = 0

    def follow(self, frame: Picture) -> list[Detection]:
        detector = self._detector
        known = self._hands if frame.shape == self._shape and detector.networks.refiner else []
        hands = detector.best(detector.confirm(frame, known))
        self._since_sweep += 1
        if not hands or len(hands) < len(known) or self._since_sweep >= SWEEP_EVERY:
            hands, self._since_sweep = self._sweep(frame, hands), 0
        # What a hand showed in this frame has no say in the next.
        self._hands = [replace(hand, probs=NO_OPINION) for hand in hands]
        self._shape = frame.shape
        return hands

    def _sweep(self, frame: Picture, hands: list[Detection]) -> list[Detection]:
        proposals = self._detector.propose(frame)
        iou, covered = overlaps(boxes_of(hands), boxes_of(proposals))
        same = iou > SAME_HAND_IOU
        renewed = []
        for hand, row in zip(hands, same, strict=True):
            seen = [found.objectness for found, is_it in zip(proposals, row, strict=True) if is_it]
            renewed.append(replace(hand, objectness=max([DOUBT * hand.objectness, *seen])))
        is_known = np.any(same | (covered > SAME_HAND_COVER), axis=0).tolist()
        new = [found for found, known in zip(proposals, is_known, strict=True) if not known]
        return self._detector.best(renewed + self._detector.confirm(frame, new))
