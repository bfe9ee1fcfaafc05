"""The plain values that pass from the camera's side of the program to the game's."""

import math
from dataclasses import dataclass
from enum import StrEnum


class Hand(StrEnum):
    ROCK = "rock"
    PAPER = "paper"
    SCISSORS = "scissors"


HANDS = tuple(Hand)
CLASSES = (*(hand.value for hand in HANDS), "other")  # `other` is a hand that makes no throw
CLASS_ALIASES = {
    "rock": ("guu", "gu", "グー", "ぐー"),
    "paper": ("paa", "pa", "パー", "ぱー"),
    "scissors": ("scissor", "choki", "チョキ", "ちょき"),
    "other": (),
}


@dataclass(frozen=True, slots=True)
class TrackedHand:
    """One hand in one frame. Lengths are in frame heights, as the camera sees it, unmirrored."""

    track: int
    box_xyxy: tuple[float, ...]
    probs: tuple[float, ...]  # one per class, summing to one
    label: str  # by the detector's rule, so not always the likeliest class
    score: float = 1.0

    @property
    def shape(self) -> Hand | None:
        return None if self.label == "other" else Hand(self.label)

    @property
    def centre(self) -> tuple[float, float]:
        x1, y1, x2, y2 = self.box_xyxy
        return (x1 + x2) / 2, (y1 + y2) / 2

    @property
    def size(self) -> float:
        x1, y1, x2, y2 = self.box_xyxy
        return max(x2 - x1, y2 - y1, 1e-3)

    def hands_away(self, other: TrackedHand) -> float:
        """The distance between the two, in hand sizes."""
        return 2 * math.dist(self.centre, other.centre) / (self.size + other.size)


@dataclass(frozen=True, slots=True)
class Observation:
    """Every hand in one frame."""

    captured_at: float
    hands: tuple[TrackedHand, ...]
    frame_width: float = 4 / 3
