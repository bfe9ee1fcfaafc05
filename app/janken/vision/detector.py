"""The cascade: the YOLO proposes boxes, and the refiner reads them."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from janken.vision.arrays import Floats, Picture
from janken.vision.boxes import clip_to, iou, nms
from janken.vision.decoding import decode_heads, sigmoid
from janken.vision.detection import Detection, Votes, boxes_of, decide
from janken.vision.framing import (
    as_batch,
    cut_square,
    expose_for_middle,
    letterbox,
    shrunk_to,
    squares_around,
)
from janken.vision.networks import Networks

MOST_HANDS = 12
LONGEST_SIDE = 1280  # sampling a larger photo directly would keep all its grain
NEAR_HANDS, NEAR_SIDE = 4.5, 128  # a search near a hand: its side in hand sizes, and in pixels
SETTLED_IOU = 0.7  # a box that the refiner moves by more than this is refined again


class CascadeDetector:
    def __init__(self, networks: Networks) -> None:
        self.networks, self.spec = networks, networks.spec

    def detect(self, frame: Picture, full_wh: tuple[int, int] | None = None) -> list[Detection]:
        """The hands in one picture, the surest first, boxed at the size that it was shrunk from."""
        small = shrunk_to(frame, LONGEST_SIDE)
        scale = np.tile(np.divide(full_wh or frame.shape[1::-1], small.shape[1::-1]), 2)
        hands = self.best(self.confirm(small, self.propose(small)))
        return [replace(hand, box_xyxy=hand.box_xyxy * scale) for hand in hands]

    def propose(self, frame: Picture, least: float | None = None, zoom: int = 1) -> list[Detection]:
        """`zoom` enlarges the YOLO's input, for hands that are far away."""
        width, height = self.spec.input_wh
        small, to_frame = letterbox(frame, (width * zoom, height * zoom))
        return self._proposals(frame, small, to_frame, 0, least)[: MOST_HANDS * zoom]

    def propose_near(self, frame: Picture, box_xyxy: Floats, least: float) -> list[Detection]:
        """In a square about a small hand's last box, which costs less than the whole frame."""
        centre, side = squares_around(box_xyxy, NEAR_HANDS)
        small = cut_square(frame, centre, side.item(), NEAR_SIDE)
        return self._proposals(frame, small, side / NEAR_SIDE, np.tile(centre - side / 2, 2), least)

    def _proposals(
        self,
        frame: Picture,
        small: Picture,
        scale: Floats,
        shift: Floats | int,
        least: float | None,
    ) -> list[Detection]:
        spec, heads = self.spec, self.networks.yolo(as_batch([small]))
        boxes, objectness, probs, _ = decode_heads(heads, spec, least or spec.proposal_threshold)
        boxes = clip_to(boxes * scale + shift, (frame.shape[1], frame.shape[0]))
        # Of two nested boxes either may be the hand, so the refiner sees both.
        kept = nms(boxes, objectness, nested=not spec.refiner)
        found = [decide(boxes[i], Votes(float(objectness[i]), probs[i]), spec) for i in kept]
        return [proposal for proposal in found if proposal.score]

    def confirm(self, frame: Picture, proposals: Sequence[Detection]) -> list[Detection]:
        if not self.networks.refiner:
            return list(proposals)
        return [self.refine(frame, p.box_xyxy, Votes(p.objectness, p.probs)) for p in proposals]

    def refine(self, frame: Picture, box_xyxy: Floats, votes: Votes) -> Detection:
        hand = self._refine_once(frame, box_xyxy, votes)
        if hand.score >= self.spec.threshold / 2 and iou(hand.box_xyxy, box_xyxy) < SETTLED_IOU:
            return self._refine_once(frame, hand.box_xyxy, votes)
        return hand

    def best(self, detections: Sequence[Detection], least: float | None = None) -> list[Detection]:
        sure = [hand for hand in detections if hand.score >= (least or self.spec.threshold)]
        kept = nms(boxes_of(sure), np.array([hand.score for hand in sure]))
        return [sure[i] for i in kept[:MOST_HANDS]]

    def square(self, frame: Picture, box_xyxy: Floats) -> Picture:
        """What the refiner is shown."""
        refiner = self.spec.refiner
        assert refiner
        centre, side = squares_around(box_xyxy, refiner.margin)
        return expose_for_middle(cut_square(frame, centre, side.item(), refiner.side))

    def _refine_once(self, frame: Picture, about: Floats, votes: Votes) -> Detection:
        assert self.spec.refiner and self.networks.refiner
        logits, offsets, *more = self.networks.refiner(as_batch([self.square(frame, about)]))
        familiarity = float(sigmoid(more[1][0])) if len(more) > 1 else 0.0  # taught weights give it
        centre, side = squares_around(about, self.spec.refiner.margin)
        box = clip_to(np.tile(centre, 2) + offsets[0] * side, (frame.shape[1], frame.shape[0]))
        votes = replace(
            votes, refiner_logits=logits[0], square_about=about, familiarity=familiarity
        )
        return decide(box, votes, self.spec)
