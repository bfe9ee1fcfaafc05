"""Atodashi: the computer shows its hand first, and asks the player to win, lose or draw."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from janken.game.chant import Beat
from janken.game.modes.base import Contest, Record
from janken.game.referee import Fault, Timing
from janken.game.round import Round, Ruling
from janken.game.rules import DECIDED, Result, hand_to, judge
from janken.hands import HANDS, Hand

QUESTIONS = 15
QUICKENING = 0.93  # of the time allowed, for each right answer
STEADY_SECONDS = 0.2  # longer than in a match: a changing hand passes through other shapes
NOT_THE_PLAYERS_FAULT = (Fault.CAMERA, Fault.INTERRUPTED)


@dataclass(frozen=True)
class Pace:
    first_limit: float
    lead_in: float
    pause: float


PACES = {"normal": Pace(3.0, 0.6, 0.8), "slow": Pace(7.0, 1.0, 1.5)}


@dataclass(frozen=True)
class Question:
    shown: Hand
    asked: Result

    @property
    def answer(self) -> Hand:
        return hand_to(self.asked, self.shown)


@dataclass(frozen=True)
class DrillScore:
    right: int
    asked: int
    reaction: float | None  # mean seconds, over the right answers


def drill_score(records: Sequence[Record]) -> DrillScore:
    asked = [record for record in records if record.ruling.fault not in NOT_THE_PLAYERS_FAULT]
    times = [record.reaction or 0 for record in asked if record.result is record.asked]
    return DrillScore(len(times), len(asked), fmean(times) if times else None)


class Drill(Contest):
    mode = "drill"

    def __init__(self, pace: str, rng: random.Random) -> None:
        super().__init__()
        self.pace, self._rng = pace, rng
        self.question: Question | None = None

    @property
    def score(self) -> DrillScore:
        return drill_score(self.records)

    @property
    def is_over(self) -> bool:
        return self.score.asked >= QUESTIONS

    def pause_after(self, record: Record) -> float:
        return PACES[self.pace].pause * (1 if record.result is record.asked else 2)

    def press(self, side: int, hand: Hand, now: float) -> None:
        if self.question:
            super().press(side, hand, now)

    def tick(self, now: float, *, by_keyboard: bool = False) -> Record | None:
        if not self.question and not self.record and now >= self.round.pon_at:
            # The answer is never the shape already held, or keeping still would be right at once.
            held = self.round.referees[0].held_shape
            questions = [Question(shown, asked) for shown in HANDS for asked in DECIDED]
            self.question = self._rng.choice([q for q in questions if q.answer is not held])
        return super().tick(now, by_keyboard=by_keyboard)

    def _new_round(self, now: float) -> Round:
        pace = PACES[self.pace]
        self.question = None
        limit = pace.first_limit * QUICKENING**self.score.right
        timing = Timing(new_after=0, steady=STEADY_SECONDS, held_locks=None, void=limit)
        lead_in = pace.lead_in * (1 if self.records else 3)
        return Round((Beat(now, "ready"), Beat(now + lead_in, "go")), timing)

    def _score(self, ruling: Ruling, now: float) -> Record:
        pon_at, question = self.round.pon_at, self.question
        if not question:
            return Record(pon_at, ruling, now, None, None, Result.VOID)
        if not ruling.throws:
            return Record(pon_at, ruling, now, None, question.shown, Result.VOID, question.asked)
        throw = ruling.throws[0]
        result, reaction = judge(throw.hand, question.shown), max(0.0, throw.shown_at - pon_at)
        return Record(
            pon_at, ruling, now, throw.hand, question.shown, result, question.asked, reaction
        )
