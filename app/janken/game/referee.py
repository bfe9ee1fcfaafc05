"""Tells one player's throw from the fist that they chant with."""

import itertools
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from statistics import fmean

from janken.game.players import PlayerHand
from janken.hands import CLASSES, HANDS, Hand, Observation, TrackedHand

LEAST_FRAMES = 3
CLEAR_SHARE = 0.85  # of the vote; high, because a void round costs less than a wrong one
EMERGING_SHARE = 0.3  # of one frame, for another shape to count as on its way
SWINGING_SPEED = 1.1  # hand sizes a second
STILL_SECONDS = 0.3
CHANT_SECONDS = 0.75  # how far back the chant's shape is read
ROUNDING = 1e-4  # frame times are fractions that floats cannot hold
_MOST_FRAMES = 1000


class Fault(StrEnum):
    """Why a round is void."""

    NO_HAND = "no_hand"
    HAND_LEFT = "hand_left"
    UNCLEAR = "unclear"
    MOVING = "moving"
    TOO_SLOW = "too_slow"
    CAMERA = "camera"
    INTERRUPTED = "interrupted"


@dataclass(frozen=True)
class Timing:
    """In seconds; all but `steady` count from "pon"."""

    new_after: float = -0.25  # a shape from before this is held, not thrown
    steady: float = 0.1
    held_locks: float | None = 0.55  # None: only a change of shape counts
    void: float = 1.5


@dataclass(frozen=True)
class Throw:
    hand: Hand
    shown_at: float  # when the shape first appeared


def _votes(hands: Sequence[TrackedHand | None]) -> list[float]:
    """A frame without the hand counts against every shape."""
    return [sum(hand.probs[i] for hand in hands if hand) / len(hands) for i in range(len(CLASSES))]


def _leader(hands: Sequence[TrackedHand | None], least: float) -> Hand | None:
    votes = _votes(hands) if hands else [0.0]
    best = votes.index(max(votes))
    return HANDS[best] if best < len(HANDS) and votes[best] >= least else None


class Referee:
    def __init__(self, pon_at: float, timing: Timing) -> None:
        self.player = PlayerHand()
        self._pon_at, self._timing = pon_at, timing
        self._frames: deque[Observation] = deque(maxlen=_MOST_FRAMES)

    def see(self, seen: Observation) -> Throw | None:
        """The throw, if one is clear as of this frame."""
        self._frames.append(seen)
        is_chanting = seen.captured_at < self._pon_at - ROUNDING
        self.player.see(seen, may_change=is_chanting)
        if is_chanting:
            return None
        recent = self._last(self._timing.steady)
        hands = self._hands(recent)
        shape = _leader(hands, CLEAR_SHARE)
        if len(recent) < LEAST_FRAMES or shape is None:
            return None
        if not all(hand and hand.label == shape for hand in (hands[0], hands[-1])):
            return None
        if self._is_held(shape) and not self._held_shape_locks(shape, recent):
            return None
        return Throw(shape, self._shown_at(shape))

    @property
    def is_out_of_time(self) -> bool:
        """With a slow camera or network, not before a slow throw has had its three frames."""
        if len(self._frames) < LEAST_FRAMES:
            return False
        newest, third_newest = (
            self._frames[-i].captured_at - self._pon_at for i in (1, LEAST_FRAMES)
        )
        return newest >= self._timing.void - ROUNDING and third_newest >= (
            self._timing.held_locks or 0
        )

    @property
    def fault(self) -> Fault:
        recent = self._last(0.6)
        if sum(hand is not None for hand in self._hands(recent)) < len(recent) / 2:
            if self.player.tracks:
                return Fault.HAND_LEFT
            return Fault.UNCLEAR if any(frame.hands for frame in recent) else Fault.NO_HAND
        if self._timing.held_locks is None:
            return Fault.TOO_SLOW
        steady = _leader(self._hands(recent), CLEAR_SHARE)
        return Fault.MOVING if steady or self._is_swinging() else Fault.UNCLEAR

    @property
    def held_shape(self) -> Hand | None:
        return self._shape_before_throw(self._timing.steady)

    def _hands(self, frames: Sequence[Observation]) -> list[TrackedHand | None]:
        return [self.player.among(frame) for frame in frames]

    def _last(self, seconds: float, until: float = float("inf")) -> list[Observation]:
        """The fewest frames that span this long, and at least three."""
        frames: list[Observation] = []
        for frame in reversed(self._frames):
            if frame.captured_at < until:
                frames.append(frame)
                span = frames[0].captured_at - frame.captured_at
                if len(frames) >= LEAST_FRAMES and span >= seconds - ROUNDING:
                    break
        return frames[::-1]

    def _shape_before_throw(self, seconds: float) -> Hand | None:
        frames = self._last(seconds, until=self._pon_at + self._timing.new_after)
        return _leader(self._hands(frames), 0.5)

    def _is_held(self, shape: Hand) -> bool:
        if shape is Hand.ROCK and self._timing.held_locks is not None:
            # A fist that was blurred or out of view in the chant is still the chant's fist.
            return (
                self._shape_before_throw(CHANT_SECONDS) in (None, shape) or shape is self.held_shape
            )
        return shape is self.held_shape

    def _held_shape_locks(self, shape: Hand, recent: list[Observation]) -> bool:
        wait = self._timing.held_locks
        if wait is None or recent[-1].captured_at < self._pon_at + wait - ROUNDING:
            return False
        if recent[0].captured_at < self._pon_at - ROUNDING:
            return False
        return not (self._is_emerging_from(shape) or self._is_swinging())

    def _is_emerging_from(self, shape: Hand) -> bool:
        own = HANDS.index(shape)
        hands = self._hands(self._last(STILL_SECONDS))
        probs = [hand.probs[own] if hand else 0.0 for hand in hands]
        is_fading = probs[-1] < fmean(probs[: len(probs) // 2]) - 0.1
        return is_fading or probs[-1] < 1 - EMERGING_SHARE

    def _is_swinging(self) -> bool:
        """Reach, not net distance: at the turn of a swing a hand ends where it began."""
        frames = self._last(STILL_SECONDS)
        hands = [hand for hand in self._hands(frames) if hand]
        if len(hands) < 2:
            return False
        reach = max(a.hands_away(b) for a, b in itertools.combinations(hands, 2))
        return reach > SWINGING_SPEED * (frames[-1].captured_at - frames[0].captured_at)

    def _shown_at(self, shape: Hand) -> float:
        shown_at, misses = self._frames[-1].captured_at, 0
        for frame in reversed(self._frames):
            hand = self.player.among(frame)
            misses = 0 if hand and hand.label == shape else misses + 1
            if misses > 1:
                break
            shown_at = shown_at if misses else frame.captured_at
        return shown_at
