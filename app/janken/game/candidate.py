"""How much a tracked box looks like a player's hand, and how much like a sleeve or a chair."""

import math
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from janken.hands import Hand, TrackedHand

APPEAL_SECONDS = 0.5  # the time constant of a hand's appeal
LEAST_TRAVEL, UNMOVED_APPEAL = 0.25, 0.6  # what has never moved so many hands may be furniture
NEW_SECONDS = 0.7
HELD_UP_SECONDS = 0.5
LONGEST_GAP = 0.25  # seconds unseen, after which a box may have been anywhere
SCORE_FADING = 0.3  # a second, so that a blurred fist keeps its score
WRIST, ELBOW = 1.4, 2.2  # hand sizes from a hand, to a false box on its arm


@dataclass
class Candidate:
    """Its appeal grows while it is near, lively and a fist."""

    hand: TrackedHand
    rested: TrackedHand
    first_seen_at: float
    seen_at: float
    shaped_at: float = -math.inf  # when it last made a throw
    moved_at: float = -math.inf  # when it last went `LEAST_TRAVEL` from where it had been
    score: float = 0.0  # its best of late
    appeal: float = 0.0
    rest: float = 0.0  # seconds for which it has been a still fist
    was_held_up: bool = False  # a fist at rest, which a swinging sleeve never is
    seen_with: Counter[int] = field(default_factory=Counter)  # frames, by seat number

    def weigh(self, hand: TrackedHand, now: float, near_enough: float) -> None:
        rock, *_, other = hand.probs
        seconds = max(now - self.seen_at, 1 / 60)
        liveliness = min(hand.hands_away(self.hand) / seconds / 5, 1)
        worth = min(hand.size, near_enough) ** 0.5 * (1 - other) * (0.4 + rock + liveliness)
        growth = abs(math.log(hand.size / self.rested.size))  # of a swing at the lens
        if hand.hands_away(self.rested) + growth > LEAST_TRAVEL:
            self.rested, self.moved_at = hand, now
        worth *= 1 if self.has_moved else UNMOVED_APPEAL
        self.appeal += (worth - self.appeal) * (1 - math.exp(-seconds / APPEAL_SECONDS))
        self.score = max(hand.score, self.score - SCORE_FADING * seconds)
        self.hand, self.seen_at = hand, now
        self.shaped_at = now if hand.shape else self.shaped_at
        is_resting = hand.shape is Hand.ROCK and self.moved_at < now and seconds < LONGEST_GAP
        self.rest = self.rest + seconds if is_resting else 0
        self.was_held_up |= self.rest >= HELD_UP_SECONDS

    @property
    def has_moved(self) -> bool:
        return self.moved_at > -math.inf

    @property
    def has_just_come(self) -> bool:
        """Into view or into place, as a throw has and an onlooker's resting hand has not."""
        return self.seen_at - max(self.first_seen_at, self.moved_at) < NEW_SECONDS

    def may_be_false(self, seated: Iterable[TrackedHand]) -> bool:
        """A chair never moves, an elbow is near a hand, and neither opens."""
        hand = self.hand
        if hand.shape is not Hand.ROCK:
            return hand.shape is None
        return self.is_on_an_arm(seated) or not self.has_moved

    def is_on_an_arm(self, seated: Iterable[TrackedHand]) -> bool:
        hand = self.hand
        return any(hand.hands_away(other) < ELBOW for other in seated if other is not hand)
