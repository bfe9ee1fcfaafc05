"""Finds and reads hands: the YOLO proposes boxes, and the refiner decides."""

from dataclasses import dataclass, replace

import numpy as np

from janken.hands import CLASSES
from janken.vision.arrays import Floats, Picture
from janken.vision.boxes import clip_to, nms, overlaps, sizes_wh
from janken.vision.decoding import decode_heads, softmax
from janken.vision.framing import (
    as_batch,
    cut_square,
    expose_for_middle,
    letterbox,
    shrunk_to,
    squares_around,
)
from janken.vision.networks import Networks

MOST_HANDS = 6
LONGEST_SIDE = 1280  # sampling a larger photo directly would keep all its grain
SETTLED_IOU = 0.7  # a box that the refiner moves by more than this is looked at again
OBJECTNESS_WEIGHT = 0.35
YOLO_VOTE = 0.4  # on the class, beside the refiner's 1, in a frame that both have seen
CLEAR_SHARE = 0.6  # below it about one guess in three is wrong, so none is made
NO_THROW = np.array([float(name == "other") for name in CLASSES])
NO_OPINION = np.full(len(CLASSES), 1 / len(CLASSES))


@dataclass(frozen=True)
class Detection:
    box_xyxy: Floats  # in the frame's pixels
    probs: Floats  # one per class, summing to one
    objectness: float  # the YOLO's
    score: float  # that it is a hand, all told
    is_clear: bool = True  # which shape it makes

    @property
    def label(self) -> str:
        return CLASSES[int(self.probs.argmax())] if self.is_clear else "other"


def boxes_of(detections: list[Detection]) -> Floats:
    return np.array([hand.box_xyxy for hand in detections]).reshape(-1, 4)


def _is_support(hand: Detection, hands: list[Detection]) -> bool:
    """Many people throw onto their other palm, which lies flat just under the throw."""
    left, top, right, bottom = hand.box_xyxy
    if len(hands) < 2 or hand.label == "other" or right - left < 1.8 * (bottom - top):
        return False
    x1, y1, x2, y2 = boxes_of(hands).T
    is_over = (left < (x1 + x2) / 2) & ((x1 + x2) / 2 < right) & ((y1 + y2) / 2 < top)
    return bool((is_over & (top - y2 < (right - left) / 2) & (x2 - x1 > (right - left) / 3)).any())


class CascadeDetector:
    def __init__(self, networks: Networks) -> None:
        self.networks, self.spec = networks, networks.spec

    def detect(self, frame: Picture, full_wh: tuple[int, int] | None = None) -> list[Detection]:
        """The hands in one picture, the surest first, boxed at the size that it was shrunk from."""
        small = shrunk_to(frame, LONGEST_SIDE)
        scale = np.tile(np.divide(full_wh or frame.shape[1::-1], small.shape[1::-1]), 2)
        hands = self.best(self.confirm(small, self.propose(small)))
        return [replace(hand, box_xyxy=hand.box_xyxy * scale) for hand in hands]

    def propose(self, frame: Picture, least: float | None = None) -> list[Detection]:
        refiner = self.spec.refiner
        least = least or (refiner.proposal_threshold if refiner else self.spec.threshold)
        small, to_frame = letterbox(frame, self.spec.input_wh)
        heads = self.networks.yolo(as_batch([small]))
        boxes, objectness, probs = decode_heads(heads, self.spec, least)
        boxes = clip_to(boxes * to_frame, (frame.shape[1], frame.shape[0]))
        # Of two nested boxes either may be the hand, so the refiner sees both.
        kept = nms(boxes, objectness, nested=not refiner)
        return [
            Detection(boxes[i], probs[i], float(objectness[i]), float(objectness[i]))
            for i in kept[:MOST_HANDS]
            if sizes_wh(boxes[i]).min() >= 1
        ]

    def confirm(self, frame: Picture, proposals: list[Detection]) -> list[Detection]:
        if not self.networks.refiner:
            return proposals
        return [self._settle(frame, proposal) for proposal in proposals]

    def best(self, detections: list[Detection]) -> list[Detection]:
        sure = [hand for hand in detections if hand.score >= self.spec.threshold]
        kept = nms(boxes_of(sure), np.array([hand.score for hand in sure]))
        hands = [sure[i] for i in kept[:MOST_HANDS]]
        return [replace(h, probs=NO_THROW) if _is_support(h, hands) else h for h in hands]

    def _settle(self, frame: Picture, proposal: Detection) -> Detection:
        hand = self._refine(frame, proposal)
        if hand.score < self.spec.threshold / 2:
            return hand
        iou, _ = overlaps(hand.box_xyxy[None], proposal.box_xyxy[None])
        if iou.item() < SETTLED_IOU:
            hand = self._refine(frame, hand)
        votes = hand.probs * (proposal.probs + 1e-6) ** YOLO_VOTE
        probs = votes / votes.sum()
        return replace(hand, probs=probs, is_clear=bool(probs.max() >= CLEAR_SHARE))

    def _refine(self, frame: Picture, proposal: Detection) -> Detection:
        refiner, network = self.spec.refiner, self.networks.refiner
        assert refiner and network
        centre, side = squares_around(proposal.box_xyxy, refiner.margin)
        square = expose_for_middle(cut_square(frame, centre, side.item(), refiner.side))
        logits, offsets = network(as_batch([square]))
        box = np.tile(centre, 2) + offsets[0] * side
        box = clip_to(box, (frame.shape[1], frame.shape[0]))
        is_hand = float(1 - softmax(logits[0])[-1]) if sizes_wh(box).min() >= 1 else 0.0
        score = is_hand * proposal.objectness**OBJECTNESS_WEIGHT
        return Detection(box, softmax(logits[0, :-1]), proposal.objectness, score)
