"""How a round can end."""

from dataclasses import dataclass
from enum import StrEnum

from janken.hands import Hand


class Fault(StrEnum):
    """Why a hand was not read."""

    NO_HAND = "no_hand"
    HAND_LEFT = "hand_left"
    UNCLEAR = "unclear"
    MOVING = "moving"
    TOO_EARLY = "too_early"
    TOO_LATE = "too_late"
    TOO_SLOW = "too_slow"
    CAMERA = "camera"
    INTERRUPTED = "interrupted"


@dataclass(frozen=True)
class Throw:
    hand: Hand
    shown_at: float  # when the shape first appeared
    is_held: bool = False  # the shape that the player chanted with, which may yet open


@dataclass(frozen=True)
class Ruling:
    pon_at: float
    throws: tuple[Throw | None, ...]  # by seat; None for one that is out, or was not read
    locked_at: float | None = None
    fault: Fault | None = None
    unread: tuple[int, ...] = ()  # places in `throws`

    @property
    def hands(self) -> tuple[Hand | None, ...]:
        return tuple(throw.hand if throw else None for throw in self.throws)
