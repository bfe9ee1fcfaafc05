"""In video the arbiter is asked sparingly, and what it said of a place is remembered."""

import math
from collections import deque
from collections.abc import Sequence
from dataclasses import replace

from janken.vision.arrays import Picture
from janken.vision.detection import Detection, decide, looks_the_same
from janken.vision.detector import CascadeDetector
from janken.vision.track import Track

REST_SECONDS = 0.099  # between two questions, each of which takes most of a frame's time
REMEMBERED_SECONDS = 5.0
MOST_REMEMBERED = 24


class Arbitration:
    def __init__(self, detector: CascadeDetector) -> None:
        self._detector = detector
        self._answers: deque[tuple[float, Detection]] = deque(maxlen=MOST_REMEMBERED)
        self._asked_at = -math.inf
        self._doubted: list[Detection] = []  # in the last search, and too unsure to be followed

    def settle_found(
        self, frame: Picture, found: list[Detection], known: list[Detection], now: float
    ) -> list[Detection]:
        """A box that is too unsure to follow is asked about once two searches have seen it."""
        detector, spec = self._detector, self._detector.spec
        if not spec.arbiter:
            return found
        hands = [self._recall(hand, now) for hand in detector.apart(found, known)]
        before, self._doubted = self._doubted, []
        for index, hand in enumerate(hands):
            if hand.score < spec.threshold and detector.is_in_doubt(hand):
                self._doubted.append(hand)
                if self._is_free(now) and any(looks_the_same(hand, other) for other in before):
                    hands[index] = self._ask(frame, hand, now)
        return hands

    def settle_followed(self, frame: Picture, tracks: Sequence[Track], now: float) -> None:
        """The one that has waited longest of those that are still, as a throw is."""
        doubtful = [track for track in tracks if self._is_worth_asking(track)]
        if doubtful and self._is_free(now):
            track = min(doubtful, key=lambda track: track.arbitrated_at)
            track.revote(self._ask(frame, track.hand, now))
            track.arbitrated_at = now

    def _is_worth_asking(self, track: Track) -> bool:
        """A box that has moved is no furniture, so only its shape can be in doubt."""
        hand, arbiter = track.hand, self._detector.spec.arbiter
        if not (arbiter and self._detector.is_in_doubt(hand) and track.is_still):
            return False
        is_plain = hand.label != "other" and max(hand.probs) >= arbiter.sure_prob
        return not (is_plain and track.has_moved)

    def _is_free(self, now: float) -> bool:
        return now - self._asked_at >= REST_SECONDS

    def _ask(self, frame: Picture, hand: Detection, now: float) -> Detection:
        settled = self._detector.arbitrate(frame, hand)
        self._answers.appendleft((now, settled))
        self._asked_at = now
        return settled

    def _recall(self, hand: Detection, now: float) -> Detection:
        """So that a lamp which passes for a hand is not asked about in every sweep."""
        for at, settled in self._answers if self._detector.is_in_doubt(hand) else ():
            if now - at < REMEMBERED_SECONDS and looks_the_same(hand, settled):
                assert hand.votes and settled.votes
                votes = replace(hand.votes, arbiter=settled.votes.arbiter)
                return decide(hand.box_xyxy, votes, self._detector.spec)
        return hand
