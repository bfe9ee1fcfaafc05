"""The cascade: the YOLO proposes boxes, the refiner reads them, and the arbiter settles doubts."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from janken.hands import HANDS
from janken.vision.arrays import Floats, Picture
from janken.vision.boxes import clip_to, iou, nms, overlaps
from janken.vision.decoding import decode_heads, sigmoid, softmax
from janken.vision.detection import Detection, Votes, boxes_of, decide
from janken.vision.framing import (
    as_batch,
    cut_square,
    expose_for_middle,
    letterbox,
    shrunk_to,
    square_around,
)
from janken.vision.networks import Networks

MOST_HANDS = 12
LONGEST_SIDE = 1280  # sampling a larger photo directly would keep all its grain
NEAR_HANDS, NEAR_SIDE = 3.6, 128  # a search near a hand: its side in hand sizes, and in pixels
TOUCHING_COVER = 0.15
FAMILIAR = 0.5
SETTLED_IOU = 0.7  # a box that the refiner moves by more than this is refined again


class CascadeDetector:
    def __init__(self, networks: Networks) -> None:
        self.networks, self.spec = networks, networks.spec

    def detect(self, frame: Picture, full_wh: tuple[int, int] | None = None) -> list[Detection]:
        """The hands in one picture, the surest first, boxed at the size that it was shrunk from."""
        small = shrunk_to(frame, LONGEST_SIDE)
        scale = np.tile(np.divide(full_wh or frame.shape[1::-1], small.shape[1::-1]), 2)
        hands = self.best(self.settle(small, self.confirm(small, self.propose(small))))
        return [replace(hand, box_xyxy=hand.box_xyxy * scale) for hand in hands]

    def propose(self, frame: Picture, least: float | None = None, zoom: int = 1) -> list[Detection]:
        """`zoom` enlarges the YOLO's input, for hands that are far away."""
        width, height = self.spec.input_wh
        small, to_frame = letterbox(frame, (width * zoom, height * zoom))
        return self._proposals(frame, small, to_frame, 0, least)[: MOST_HANDS * zoom]

    def propose_near(self, frame: Picture, box_xyxy: Floats, least: float) -> list[Detection]:
        """In a square about a small hand's last box, which costs less than the whole frame."""
        x, y, side = square = square_around(box_xyxy, NEAR_HANDS)
        small, corner = cut_square(frame, square, NEAR_SIDE), np.array([x, y] * 2) - side / 2
        return self._proposals(frame, small, side / NEAR_SIDE, corner, least)

    def _proposals(
        self,
        frame: Picture,
        small: Picture,
        scale: Floats | float,
        shift: Floats | int,
        least: float | None,
    ) -> list[Detection]:
        spec, heads = self.spec, self.networks.yolo(as_batch([small]))
        boxes, objectness, probs, _ = decode_heads(heads, spec, least or spec.proposal_threshold)
        boxes = clip_to(boxes * scale + shift, (frame.shape[1], frame.shape[0]))
        # Of two nested boxes either may be the hand, so the refiner sees both.
        kept = nms(boxes, objectness, nested=not spec.refiner)
        found = [
            decide(boxes[i], Votes(objectness[i].item(), probs[i].tolist()), spec) for i in kept
        ]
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

    def open_arbiter(self) -> None:
        """Now, and not at the first doubt."""
        if self.networks.arbiter and (arbiter := self.spec.arbiter):
            self.networks.arbiter(np.zeros((1, arbiter.side, arbiter.side, 3), np.uint8))

    def is_in_doubt(self, hand: Detection) -> bool:
        """Whether the arbiter could help, and has not yet been asked."""
        arbiter, votes = self.spec.arbiter, hand.votes
        if not (arbiter and votes and votes.refiner) or votes.arbiter:
            return False
        if votes.familiarity > FAMILIAR:  # the lesson knows this hand, and the arbiter does not
            return False
        is_a_throw = max(hand.probs[: len(HANDS)]) >= arbiter.sure_prob
        is_sure = is_a_throw and hand.score >= arbiter.sure_score
        return hand.score >= arbiter.least_score and not is_sure

    def arbitrate(self, frame: Picture, hand: Detection) -> Detection:
        assert self.networks.arbiter and self.spec.arbiter and hand.votes
        square = self.square(frame, hand.box_xyxy, self.spec.arbiter.side)
        probs = softmax(self.networks.arbiter(as_batch([square]))[0][0]).tolist()
        return decide(hand.box_xyxy, replace(hand.votes, arbiter=probs), self.spec)

    def settle(self, frame: Picture, hands: Sequence[Detection]) -> list[Detection]:
        """The arbiter is slow, so it sees only one box of each hand."""
        if not self.spec.arbiter:
            return list(hands)
        return [self.arbitrate(frame, h) if self.is_in_doubt(h) else h for h in self.apart(hands)]

    def apart(self, hands: Sequence[Detection], known: Sequence[Detection] = ()) -> list[Detection]:
        """Less any faint box that takes in part of a hand, which the arbiter would credit to it."""
        assert self.spec.arbiter
        distinct, threshold = self.best(hands, self.spec.arbiter.least_score), self.spec.threshold
        sure = boxes_of([*known, *(hand for hand in distinct if hand.score >= threshold)])
        covered = overlaps(boxes_of(distinct), sure)[1].max(1, initial=0)
        return [
            hand
            for hand, share in zip(distinct, covered, strict=True)
            if hand.score >= threshold or share < TOUCHING_COVER
        ]

    def best(self, detections: Sequence[Detection], least: float | None = None) -> list[Detection]:
        sure = [hand for hand in detections if hand.score >= (least or self.spec.threshold)]
        kept = nms(boxes_of(sure), np.array([hand.score for hand in sure]))
        return [sure[i] for i in kept[:MOST_HANDS]]

    def square(self, frame: Picture, box_xyxy: Floats, side: int | None = None) -> Picture:
        """What the refiner is shown, or at another `side` the arbiter."""
        refiner = self.spec.refiner
        assert refiner
        square = square_around(box_xyxy, refiner.margin)
        return expose_for_middle(cut_square(frame, square, side or refiner.side))

    def _refine_once(self, frame: Picture, about: Floats, votes: Votes) -> Detection:
        assert self.spec.refiner and self.networks.refiner
        logits, offsets, *more = self.networks.refiner(as_batch([self.square(frame, about)]))
        familiarity = float(sigmoid(more[1][0])) if len(more) > 1 else 0.0  # taught weights give it
        x, y, side = square_around(about, self.spec.refiner.margin)
        edges = zip((x, y) * 2, offsets[0].tolist(), frame.shape[1::-1] * 2, strict=True)
        box = np.array([min(max(at + offset * side, 0.0), end) for at, offset, end in edges])
        probs = softmax(logits[0]).tolist()
        votes = Votes(votes.objectness, votes.yolo, probs, votes.arbiter, about, familiarity)
        return decide(box, votes, self.spec)
