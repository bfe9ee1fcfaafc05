"""A detected hand, and the one rule that turns the networks' scores into its label."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from janken.hands import CLASSES
from janken.vision.arrays import Floats
from janken.vision.boxes import iou
from janken.vision.decoding import softmax
from janken.vision.spec import ModelSpec

UNIFORM = np.full(len(CLASSES), 1 / len(CLASSES))
SAME_SHAPE = 0.3  # the share of the refiner's probability that may move
SAME_PLACE_IOU = 0.6


@dataclass(frozen=True, slots=True)
class Votes:
    """What each network said of one hand. Logits are for the classes, and then "no hand"."""

    objectness: float
    yolo_probs: Floats
    refiner_logits: Floats | None = None
    square_about: Floats | None = None  # the box about which the refiner's square was cut
    familiarity: float = 0.0  # that it is the hand that taught these weights


@dataclass(frozen=True, slots=True)
class Detection:
    box_xyxy: Floats  # in the frame's pixels
    probs: Floats  # one per class, summing to one
    objectness: float  # the YOLO's
    score: float  # that it is a hand, all told
    is_clear: bool = True  # which shape it makes
    votes: Votes | None = None

    @property
    def label(self) -> str:
        return CLASSES[int(self.probs.argmax())] if self.is_clear else "other"


def boxes_of(detections: Sequence[Detection]) -> Floats:
    return np.array([hand.box_xyxy for hand in detections]).reshape(-1, 4)


def looks_the_same(a: Detection, b: Detection) -> bool:
    """To the refiner, and in the same place. What the YOLO said of one holds for both."""
    if (
        not (a.votes and b.votes)
        or a.votes.refiner_logits is None
        or b.votes.refiner_logits is None
    ):
        return False
    change = np.abs(softmax(a.votes.refiner_logits) - softmax(b.votes.refiner_logits)).sum() / 2
    return bool(change < SAME_SHAPE) and iou(a.box_xyxy, b.box_xyxy) > SAME_PLACE_IOU


def decide(box_xyxy: Floats, votes: Votes, spec: ModelSpec) -> Detection:
    """Photos and video, `detect` and play: every label comes from here."""
    rule, logits = spec.rule, votes.refiner_logits
    probs, score = votes.yolo_probs, votes.objectness
    if logits is not None:
        objectness = max(votes.objectness, votes.familiarity)
        score = float(1 - softmax(logits)[-1]) * objectness**rule.objectness_weight
        probs = softmax(logits[:-1] + rule.yolo_vote * np.log(probs + 1e-6))
    if min(box_xyxy[2] - box_xyxy[0], box_xyxy[3] - box_xyxy[1]) < 1:
        score = 0.0
    is_clear = bool(probs.max() >= rule.clear_prob and score >= spec.threshold)
    return Detection(box_xyxy, probs, votes.objectness, score, is_clear, votes)
