"""A detected hand, and the one rule that turns the networks' scores into its label.

This runs on every frame, on a handful of numbers, where plain floats are faster than arrays.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from janken.hands import CLASSES
from janken.vision.arrays import Floats
from janken.vision.boxes import iou
from janken.vision.spec import ModelSpec

type Probs = Sequence[float]

UNIFORM = (1 / len(CLASSES),) * len(CLASSES)
SAME_SHAPE = 0.3  # the share of the refiner's probability that may move
SAME_PLACE_IOU = 0.6
# The networks tend to err alike, so their sum overstates. The referee is told this power of it.
SETTLED_SURENESS = 0.55


@dataclass(frozen=True, slots=True)
class Votes:
    """What each network said of one hand. The two that read squares end with "no hand"."""

    objectness: float
    yolo: Probs
    refiner: Probs | None = None
    arbiter: Probs | None = None
    square_about: Floats | None = None  # the box about which the refiner's square was cut
    familiarity: float = 0.0  # that it is the hand that taught these weights


@dataclass(frozen=True, slots=True)
class Detection:
    box_xyxy: Floats  # in the frame's pixels
    probs: Probs  # one per class, summing to one
    objectness: float  # the YOLO's
    score: float  # that it is a hand, all told
    is_clear: bool = True  # which shape it makes
    votes: Votes | None = None

    @property
    def likeliest(self) -> int:
        return self.probs.index(max(self.probs))

    @property
    def label(self) -> str:
        return CLASSES[self.likeliest] if self.is_clear else "other"


def boxes_of(detections: Sequence[Detection]) -> Floats:
    return np.array([hand.box_xyxy for hand in detections]).reshape(-1, 4)


def looks_the_same(a: Detection, b: Detection) -> bool:
    """To the refiner, and in the same place. What a slower network said of one holds for both."""
    if not (a.votes and b.votes and a.votes.refiner and b.votes.refiner):
        return False
    change = sum(abs(p - q) for p, q in zip(a.votes.refiner, b.votes.refiner, strict=True)) / 2
    return change < SAME_SHAPE and iou(a.box_xyxy, b.box_xyxy) > SAME_PLACE_IOU


def _pooled(first: Probs, second: Probs, vote: float) -> Probs:
    """Their log-probabilities summed, the second times `vote`, over the classes that both have."""
    products = [(p + 1e-12) * (q + 1e-6) ** vote for p, q in zip(first, second, strict=False)]
    total = sum(products)
    return [product / total for product in products]


def decide(box_xyxy: Floats, votes: Votes, spec: ModelSpec) -> Detection:
    """Photos and video, `detect` and play: every label comes from here."""
    rule, arbiter, read = spec.rule, spec.arbiter, votes.refiner
    probs, score, power = votes.yolo, votes.objectness, rule.objectness_weight
    if read:
        if arbiter and votes.arbiter:
            read = _pooled(read, votes.arbiter, arbiter.vote)
            power = arbiter.objectness_weight
        score = (1 - read[-1]) * max(votes.objectness, votes.familiarity) ** power
        probs = _pooled(read, probs, rule.yolo_vote)
    x1, y1, x2, y2 = box_xyxy.tolist()
    if min(x2 - x1, y2 - y1) < 1:
        score = 0.0
    is_clear = max(probs) >= rule.clear_prob and score >= spec.threshold
    if votes.arbiter:
        probs = _pooled(UNIFORM, probs, SETTLED_SURENESS)
    return Detection(box_xyxy, probs, votes.objectness, score, is_clear, votes)
