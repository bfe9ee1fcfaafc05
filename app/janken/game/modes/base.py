"""What the round loop asks of a mode."""

import random
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar

from janken.game.commitment import Commitment
from janken.game.conductor import Cue
from janken.game.opponents import Opponent
from janken.game.referee import Timing
from janken.game.round import Round
from janken.game.rules import Result
from janken.game.ruling import Ruling
from janken.game.seats import Seats
from janken.hands import Hand

PAUSE_SECONDS = {Result.WIN: 1.8, Result.LOSE: 1.8, Result.DRAW: 0.9, Result.VOID: 2.0}


@dataclass
class Choices:
    mode: str = "match"
    opponent: str = "learner"
    tempo: str = "normal"
    chant: str = "janken"
    pace: str = "normal"  # of the drill
    players: int | None = None  # of a group; None seats whoever holds up a fist
    pick: str = "winner"  # or "loser": whom a group game is played to find


@dataclass(frozen=True)
class Setup:
    choices: Choices
    rng: random.Random
    opponent: Callable[[str], Opponent]  # the same one for a name, so that it goes on learning
    played: list[tuple[Hand, Hand]] = field(default_factory=list)  # by the player, the computer


@dataclass(frozen=True)
class Record:
    ruling: Ruling
    decided_at: float
    result: Result
    hands: tuple[Hand | None, ...]  # by seat
    computer: Hand | None = None  # None in a void round, which reveals nothing
    commitment: Commitment | None = None
    asked: Result | None = None  # in the drill
    reaction: float | None = None  # seconds: the robot's, or in the drill the player's
    leaving: tuple[int, ...] = ()  # the places in `hands` that are out from now on

    @property
    def player(self) -> Hand | None:
        return self.hands[0]


def void(ruling: Ruling, now: float) -> Record:
    return Record(replace(ruling, locked_at=None), now, Result.VOID, (None,) * len(ruling.throws))


def seconds(value: float | None) -> float | None:
    """As logs and events give them."""
    return None if value is None else round(value, 3)


class Mode(ABC):
    """One game of some kind, from its first round to its end."""

    name: ClassVar[str]
    most_players: ClassVar[int] = 1
    is_wide: ClassVar[bool] = False  # its players stand well back
    has_opponent: ClassVar[bool] = False  # the computer plays to win

    def __init__(self, setup: Setup) -> None:
        self.setup, self.seats = setup, Seats(1)
        self.records: list[Record] = []
        self.opponent: Opponent | None = None
        self.commitment: Commitment | None = None  # the computer's hand in the open round

    @property
    @abstractmethod
    def is_over(self) -> bool: ...

    @abstractmethod
    def judge(self, ruling: Ruling, now: float) -> Record:
        """It changes nothing, because a ruling may yet be undone."""

    @abstractmethod
    def stored_row(self) -> tuple[str, dict[str, Any]]:
        """The kind and the fields under which the finished game is kept."""

    @property
    def score(self) -> tuple[int, ...]:
        results = [record.result for record in self.records]
        return results.count(Result.WIN), results.count(Result.LOSE)

    @property
    def cue(self) -> Cue | None:
        """Words of its own for the next round, in place of the chant."""
        return None

    @property
    def right_answer(self) -> Hand | None:
        """In the open round, where there is one."""
        return None

    def timing(self, usual: Timing) -> Timing:
        return usual

    def open_round(self) -> None: ...

    def on_last_beat(self, played: Round) -> None: ...

    def settle(self, record: Record) -> None:
        """The last record now stands."""

    def pause_after(self, record: Record) -> float:
        return PAUSE_SECONDS[record.result]

    def log_fields(self, record: Record) -> dict[str, Any]:
        """Added to the usual ones, or in their place."""
        return {}
