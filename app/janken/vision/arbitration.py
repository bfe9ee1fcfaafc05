"""In video the arbiter is asked sparingly, and what it said of a place is remembered."""

import math
from collections import deque
from dataclasses import replace

from janken.vision.arrays import Picture
from janken.vision.detection import Detection, decide, looks_the_same
from janken.vision.detector import CascadeDetector

REST_SECONDS = 0.1  # between two questions, each of which takes most of a frame's time
REMEMBERED_SECONDS = 5.0


class Arbitration:
    def __init__(self, detector: CascadeDetector) -> None:
        self._detector = detector
        self._answers: deque[tuple[float, Detection]] = deque(maxlen=24)
        self._asked_at = -math.inf

    def is_free(self, now: float) -> bool:
        return now - self._asked_at >= REST_SECONDS

    def ask(self, frame: Picture, hand: Detection, now: float) -> Detection:
        settled = self._detector.arbitrate(frame, hand)
        self._answers.appendleft((now, settled))
        self._asked_at = now
        return settled

    def recall(self, hand: Detection, now: float) -> Detection:
        """So that a lamp which passes for a hand is not asked about in every sweep."""
        for at, settled in self._answers if self._detector.is_in_doubt(hand) else ():
            if now - at < REMEMBERED_SECONDS and looks_the_same(hand, settled):
                assert hand.votes and settled.votes
                votes = replace(hand.votes, arbiter_logits=settled.votes.arbiter_logits)
                return decide(hand.box_xyxy, votes, self._detector.spec)
        return hand
