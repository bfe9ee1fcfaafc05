"""What a match and a drill share: one round after another, each scored exactly once."""

import math
from abc import ABC, abstractmethod
from dataclasses import dataclass

from janken.game.chant import Beat
from janken.game.referee import Fault, Timing
from janken.game.round import Round, Ruling
from janken.game.rules import Result
from janken.hands import Hand, Observation


@dataclass(frozen=True)
class Record:
    pon_at: float
    ruling: Ruling
    decided_at: float
    player: Hand | None
    rival: Hand | None  # the computer's hand, or the right-hand player's
    result: Result
    asked: Result | None = None  # in the drill
    reaction: float | None = None  # seconds: the robot's, or in the drill the player's


class Contest(ABC):
    mode: str

    def __init__(self) -> None:
        self.round = Round((Beat(math.inf, "pon"),), Timing())  # none is open yet
        self.records: list[Record] = []
        self.record: Record | None = None  # of the present round, once it is decided

    @property
    @abstractmethod
    def is_over(self) -> bool: ...

    @abstractmethod
    def _new_round(self, now: float) -> Round: ...

    @abstractmethod
    def _score(self, ruling: Ruling, now: float) -> Record: ...

    @abstractmethod
    def pause_after(self, record: Record) -> float: ...

    def see(self, seen: Observation) -> None:
        self.round.see(seen)

    def press(self, side: int, hand: Hand, now: float) -> None:
        self.round.press(side, hand, now)

    def call_off(self, fault: Fault) -> None:
        self.round.call_off(fault)

    def tick(self, now: float, *, by_keyboard: bool = False) -> Record | None:
        """The round's record, the one time that it is made."""
        if self.record:
            return None
        self.round.tick(now, by_keyboard=by_keyboard)
        if not self.round.ruling:
            return None
        self.record = self._score(self.round.ruling, now)
        self.records.append(self.record)
        return self.record

    def has_shown_result(self, now: float) -> bool:
        record = self.record
        return record is not None and now >= record.decided_at + self.pause_after(record)

    def open_round(self, now: float) -> None:
        self.round, self.record = self._new_round(now), None
