"""One round, from the first beat until every player's throw is locked or time runs out."""

from dataclasses import dataclass

from janken.game.chant import Chant
from janken.game.players import Sides
from janken.game.referee import Fault, Referee, Throw, Timing
from janken.hands import Hand, Observation

# However slow the network, a round does not wait longer than this for one more frame.
LONGEST_SILENCE = 10.0


@dataclass(frozen=True)
class Ruling:
    throws: tuple[Throw, ...] = ()
    locked_at: float | None = None
    fault: Fault | None = None
    faulty_side: int | None = None


class Round:
    """The first ruling stands."""

    def __init__(self, chant: Chant, timing: Timing, sides: Sides | None = None) -> None:
        self.chant, self.pon_at, self.timing = chant, chant[-1].at, timing
        self.referees = [Referee(self.pon_at, timing) for _ in range(2 if sides else 1)]
        self.ruling: Ruling | None = None
        self._sides = sides
        self._pressed: dict[int, Throw] = {}
        self._last_frame_at = float("-inf")

    def see(self, seen: Observation) -> None:
        views = self._sides.split(seen) if self._sides else [seen]
        if self.ruling or seen.captured_at <= self._last_frame_at:
            return
        self._last_frame_at = seen.captured_at
        throws = [referee.see(view) for referee, view in zip(self.referees, views, strict=True)]
        if all(throws):  # in one and the same frame
            self.ruling = Ruling(tuple(filter(None, throws)), seen.captured_at)
        elif self.referees[0].is_out_of_time:
            side = throws.index(None)
            self.ruling = Ruling(fault=self.referees[side].fault, faulty_side=side)

    def press(self, side: int, hand: Hand, now: float) -> None:
        if side < len(self.referees):
            self._pressed[side] = Throw(hand, now)

    def pressed(self, side: int) -> Hand | None:
        return self._pressed[side].hand if side in self._pressed else None

    def tick(self, now: float, *, by_keyboard: bool) -> None:
        if not by_keyboard:
            if now - max(self._last_frame_at, self.pon_at) > LONGEST_SILENCE:
                self.call_off(Fault.CAMERA)
        elif now >= self.pon_at and len(self._pressed) == len(self.referees):
            throws = tuple(self._pressed[side] for side in sorted(self._pressed))
            self.ruling = self.ruling or Ruling(throws, now)
        elif now >= self.pon_at + self.timing.void:
            self.call_off(Fault.TOO_SLOW)

    def call_off(self, fault: Fault) -> None:
        self.ruling = self.ruling or Ruling(fault=fault)
