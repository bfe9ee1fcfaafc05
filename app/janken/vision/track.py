"""One hand, followed from frame to frame."""

import math
from dataclasses import replace

import cv2
import numpy as np

from janken.vision.arrays import Floats, Picture
from janken.vision.boxes import centre_and_size, iou
from janken.vision.detection import UNIFORM, Detection, Votes, decide, looks_the_same
from janken.vision.spec import ModelSpec

AT_REST_IOU = 0.88  # within this, the refiner's square stays put and so adds no jitter
MOVED_IOU = 0.35
MOVED_OBJECTNESS = 0.5
LIKE_SIZE = 1.4
STILL_SPEED = 2.0  # hand sizes a second
MOMENTUM = 0.8  # of its last move, that a hand is expected to repeat
LONGEST_COAST = 0.12  # seconds
LEVELS_PER_HAND = 100  # so large a change of colour counts as much as being one hand away


def _colour_of(hand: Detection, frame: Picture) -> tuple[float, ...]:
    x, y, size = centre_and_size(hand.box_xyxy)
    side = max(1, round(size / 3))
    return tuple(cv2.mean(cv2.getRectSubPix(frame, (side, side), (x, y))))


class Track:
    def __init__(self, number: int, hand: Detection, now: float) -> None:
        self.number, self.hand, self.seen_at = number, hand, now
        self.missed_frames = 0
        self.sure_at = now  # when its score was last over the threshold
        self.arbitrated_at = -math.inf
        self._velocity = (0.0, 0.0)  # pixels a second
        self.colour: tuple[float, ...] | None = None
        self.hidden_beside: set[int] = set()  # the tracks near it while it was lost or touched
        self._first, self._is_vote_stale = hand, False
        self.has_moved = False
        self._rested = hand  # as it was when its square last moved
        self._voted = hand  # as it was when it last changed

    @property
    def size(self) -> float:
        return centre_and_size(self.hand.box_xyxy)[2]

    @property
    def is_still(self) -> bool:
        return math.hypot(*self._velocity) < STILL_SPEED * self.size

    @property
    def awaits_vote(self) -> bool:
        """It has changed and then stopped, as a throw does, and the YOLO has not seen it since."""
        return self._is_vote_stale and self.is_still

    @property
    def votes(self) -> Votes:
        votes, least = self.hand.votes, self.least_objectness
        assert votes
        return votes if votes.objectness >= least else replace(votes, objectness=least)

    @property
    def least_objectness(self) -> float:
        """Furniture does not move, so a box that has moved needs less of the YOLO's word."""
        return MOVED_OBJECTNESS if self.has_moved else 0

    def predicted_box(self, now: float) -> Floats:
        seconds = MOMENTUM * min(now - self.seen_at, LONGEST_COAST)
        x, y = (seconds * speed for speed in self._velocity)
        return np.asarray(self.hand.box_xyxy + (x, y, x, y))

    def next_square_about(self, now: float) -> Floats:
        about = self.votes.square_about
        if about is not None and iou(self.hand.box_xyxy, self._rested.box_xyxy) > AT_REST_IOU:
            return about
        self._rested = self.hand
        return self.predicted_box(now)

    def hands_away(self, hand: Detection, now: float) -> float:
        *centre, size = centre_and_size(hand.box_xyxy)
        *expected, own_size = centre_and_size(self.predicted_box(now))
        # A large false box must not bring the neighbours within reach.
        return math.dist(centre, expected) / min(
            (size + own_size) / 2, LIKE_SIZE * min(size, own_size)
        )

    def note_colour(self, frame: Picture) -> None:
        self.colour = _colour_of(self.hand, frame)

    def colour_change(self, hand: Detection, frame: Picture) -> float:
        levels = math.dist(self.colour, _colour_of(hand, frame)) if self.colour else 0
        return levels / LEVELS_PER_HAND

    def misfit(self, hand: Detection, frame: Picture, now: float) -> float:
        """Where two hands cross, their places are alike and their colours may not be."""
        return self.hands_away(hand, now) + self.colour_change(hand, frame)

    def without_stale_votes(self, hand: Detection, spec: ModelSpec) -> Detection:
        """What the slower networks said counts for as long as the hand stays as they saw it."""
        if looks_the_same(hand, self._voted):
            return hand
        assert hand.votes
        self._voted, self._is_vote_stale = hand, True
        return decide(hand.box_xyxy, replace(hand.votes, yolo=UNIFORM, arbiter=None), spec)

    def revote(self, hand: Detection) -> None:
        self.hand, self._voted, self._is_vote_stale = hand, hand, False

    def rejoin(self, hand: Detection, now: float) -> None:
        """After a loss. A box of another size may be something else, and has yet to move."""
        growth = centre_and_size(hand.box_xyxy)[2] / self.size
        has_moved = self.has_moved and 1 / LIKE_SIZE < growth < LIKE_SIZE
        self.move_to(hand, now)
        self.revote(hand)
        self._first, self.has_moved = hand, has_moved

    def move_to(self, hand: Detection, now: float) -> None:
        if (seconds := now - self.seen_at) > 0:
            x, y, _ = centre_and_size(hand.box_xyxy)
            last_x, last_y, _ = centre_and_size(self.hand.box_xyxy)
            self._velocity = (x - last_x) / seconds, (y - last_y) / seconds
        self.hand, self.seen_at, self.missed_frames = hand, now, 0
        self.has_moved = self.has_moved or iou(hand.box_xyxy, self._first.box_xyxy) < MOVED_IOU
