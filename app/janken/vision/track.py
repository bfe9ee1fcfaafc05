"""One hand, followed from frame to frame."""

from dataclasses import replace

import numpy as np

from janken.vision.arrays import Floats
from janken.vision.boxes import centres_xy, iou, sizes_wh
from janken.vision.detection import UNIFORM, Detection, Votes, decide, looks_the_same
from janken.vision.spec import ModelSpec

AT_REST_IOU = 0.88  # within this, the refiner's square stays put and so adds no jitter
MOVED_IOU = 0.35
STILL_SPEED = 2.0  # hand sizes a second
MOMENTUM = 0.8  # of its last move, that a hand is expected to repeat
LONGEST_COAST = 0.12  # seconds


class Track:
    def __init__(self, number: int, hand: Detection, now: float) -> None:
        self.number, self.hand, self.seen_at = number, hand, now
        self.missed_frames = 0
        self.sure_at = now  # when its score was last over the threshold
        self._velocity = np.zeros(2)  # pixels a second
        self._first, self._is_vote_stale = hand, False
        self.has_moved = False  # which no furniture does
        self._rested = hand  # as it was when its square last moved
        self._voted = hand  # as it was when it last changed

    @property
    def size(self) -> float:
        return float(sizes_wh(self.hand.box_xyxy).max())

    @property
    def awaits_vote(self) -> bool:
        """It has changed and then stopped, as a throw does, and the YOLO has not seen it since."""
        is_still = np.hypot(*self._velocity) < STILL_SPEED * self.size
        return bool(is_still) and self._is_vote_stale

    @property
    def votes(self) -> Votes:
        assert self.hand.votes
        return self.hand.votes

    def predicted_box(self, now: float) -> Floats:
        x, y = MOMENTUM * min(now - self.seen_at, LONGEST_COAST) * self._velocity
        return np.asarray(self.hand.box_xyxy + (x, y, x, y))

    def next_square_about(self, now: float) -> Floats:
        about = self.votes.square_about
        if about is not None and iou(self.hand.box_xyxy, self._rested.box_xyxy) > AT_REST_IOU:
            return about
        self._rested = self.hand
        return self.predicted_box(now)

    def hands_away(self, hand: Detection, now: float) -> float:
        gap = centres_xy(hand.box_xyxy) - centres_xy(self.predicted_box(now))
        return float(2 * np.hypot(*gap) / (self.size + sizes_wh(hand.box_xyxy).max()))

    def without_stale_vote(self, hand: Detection, spec: ModelSpec) -> Detection:
        """The YOLO's vote on the shape counts for as long as the hand stays as it was."""
        if looks_the_same(hand, self._voted):
            return hand
        assert hand.votes
        self._voted, self._is_vote_stale = hand, True
        votes = replace(hand.votes, yolo_probs=UNIFORM)
        return decide(hand.box_xyxy, votes, spec)

    def revote(self, hand: Detection) -> None:
        self.hand, self._voted, self._is_vote_stale = hand, hand, False

    def rejoin(self, hand: Detection, now: float) -> None:
        """After a loss. The new box may be something else, so it has yet to show that it moves."""
        self.move_to(hand, now)
        self.revote(hand)
        self._first, self.has_moved = hand, False

    def move_to(self, hand: Detection, now: float) -> None:
        if now > self.seen_at:
            step = centres_xy(hand.box_xyxy) - centres_xy(self.hand.box_xyxy)
            self._velocity = step / (now - self.seen_at)
        self.hand, self.seen_at, self.missed_frames = hand, now, 0
        self.has_moved = self.has_moved or iou(hand.box_xyxy, self._first.box_xyxy) < MOVED_IOU
