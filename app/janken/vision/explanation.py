"""Everything that the detector did with one picture, for a student to look at."""

from dataclasses import dataclass

import numpy as np

from janken.vision.arrays import Floats, Picture
from janken.vision.boxes import clip_to, iou, nms, xyxy_from
from janken.vision.decoding import decode_heads, objectness_logits, sigmoid
from janken.vision.detection import Detection
from janken.vision.detector import CascadeDetector
from janken.vision.framing import as_batch, letterbox
from janken.vision.spec import ModelSpec

FAINTEST_SHOWN = 0.05  # objectness
MOST_FAINT = 3


@dataclass(frozen=True)
class Proposal:
    box_xyxy: Floats  # as the YOLO gave it, in the picture's pixels
    objectness: float
    stride: int
    cell_xyxy: Floats
    anchor_xyxy: Floats
    fate: str  # kept, suppressed, rejected or faint
    hand: Detection | None = None  # after the refiner and the arbiter
    square: Picture | None = None


@dataclass(frozen=True)
class Explanation:
    spec: ModelSpec
    picture: Picture
    scale_xy: Floats  # from the YOLO's input to the picture
    heat_maps: dict[int, Floats]  # by stride: each cell's best objectness
    proposals: list[Proposal]  # the surest first


def explain(detector: CascadeDetector, picture: Picture) -> Explanation:
    """By the steps of `CascadeDetector.detect`."""
    spec = detector.spec
    small, to_picture = letterbox(picture, spec.input_wh)
    heads = detector.networks.yolo(as_batch([small]))
    boxes, objectness, _, origins = decode_heads(heads, spec, FAINTEST_SHOWN)
    boxes = clip_to(boxes * to_picture, (picture.shape[1], picture.shape[0]))
    proposed = detector.propose(picture)
    refined = detector.confirm(picture, proposed)
    settled = detector.settle(picture, refined)
    kept, distinct = detector.best(settled), set(nms(boxes, objectness))
    proposals: list[Proposal] = []
    for index in np.argsort(-objectness).tolist():
        box, (scale, anchor, row, column) = boxes[index], origins[index]
        read = next(
            (r for p, r in zip(proposed, refined, strict=True) if iou(p.box_xyxy, box) > 0.9999),
            None,
        )
        hand = next((h for h in settled if read and h.box_xyxy is read.box_xyxy), read)
        if hand is None and objectness[index] < spec.proposal_threshold:
            if index not in distinct or sum(p.fate == "faint" for p in proposals) >= MOST_FAINT:
                continue
            fate = "faint"
        elif any(hand is other for other in kept):
            fate = "kept"
        elif hand and hand.score < spec.threshold:
            fate = "rejected"
        else:
            fate = "suppressed"
        stride = spec.strides[scale]
        centre = (np.array([column, row]) + 0.5) * stride
        cell, prior = (
            xyxy_from(centre, np.array(size)) * to_picture
            for size in ((stride, stride), spec.anchors[scale][anchor])
        )
        about = hand.votes.square_about if hand and hand.votes else None
        square = None if about is None else detector.square(picture, about)
        proposals.append(
            Proposal(box, float(objectness[index]), stride, cell, prior, fate, hand, square)
        )
    heat_maps = {
        stride: sigmoid(objectness_logits(head, len(anchors)).max(0))
        for head, anchors, stride in zip(heads, spec.anchors, spec.strides, strict=True)
    }
    return Explanation(spec, picture, to_picture[:2], heat_maps, proposals)
