"""Atodashi: the computer shows its hand first, and asks the player to win, lose or draw."""

from dataclasses import dataclass, replace
from statistics import fmean
from typing import Any

from janken.game.conductor import Cue
from janken.game.modes.base import Mode, Record, Setup, seconds, void
from janken.game.referee import Timing
from janken.game.round import Round
from janken.game.rules import DECIDED, Result, hand_to, judge
from janken.game.ruling import Fault, Ruling
from janken.hands import HANDS, Hand

QUESTIONS = 15
QUICKENING = 0.93  # of the time allowed, for each right answer
STEADY_SECONDS = 0.2  # longer than in a match: a changing hand passes through other shapes
NOT_THE_PLAYERS_FAULT = (Fault.CAMERA, Fault.INTERRUPTED)


@dataclass(frozen=True)
class DrillPace:
    first_limit: float
    lead_in: float
    pause: float


PACES = {"normal": DrillPace(3.0, 0.6, 0.8), "slow": DrillPace(7.0, 1.0, 1.5)}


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


class Drill(Mode):
    name = "drill"

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.pace = setup.choices.pace
        self.question: Question | None = None

    @property
    def tally(self) -> DrillScore:
        asked = [r for r in self.records if r.ruling.fault not in NOT_THE_PLAYERS_FAULT]
        times = [record.reaction or 0 for record in asked if record.result is record.asked]
        return DrillScore(len(times), len(asked), fmean(times) if times else None)

    @property
    def score(self) -> tuple[int, int]:
        return self.tally.right, self.tally.asked

    @property
    def is_over(self) -> bool:
        return self.tally.asked >= QUESTIONS

    @property
    def cue(self) -> Cue:
        return Cue(("ready", "go"), PACES[self.pace].lead_in * (1 if self.records else 3))

    @property
    def right_answer(self) -> Hand | None:
        return self.question.answer if self.question else None

    def timing(self, usual: Timing) -> Timing:
        limit = PACES[self.pace].first_limit * QUICKENING**self.tally.right
        return Timing(steady=STEADY_SECONDS, held_wait=None, void=limit)

    def open_round(self) -> None:
        self.question = None

    def on_last_beat(self, played: Round) -> None:
        # The answer is never the shape already held, or keeping still would be right at once.
        referee = played.referee(self.seats.all[0])
        held = referee.shape_before(played.conductor.chant[-1].at, STEADY_SECONDS)
        questions = [Question(shown, asked) for shown in HANDS for asked in DECIDED]
        self.question = self.setup.rng.choice([q for q in questions if q.answer is not held])

    def judge(self, ruling: Ruling, now: float) -> Record:
        (throw,), question = ruling.throws, self.question
        if not question or not throw:
            return replace(void(ruling, now), asked=question.asked if question else None)
        result, reaction = judge(throw.hand, question.shown), max(0, throw.shown_at - ruling.pon_at)
        return Record(
            ruling, now, result, ruling.hands, question.shown, None, question.asked, reaction
        )

    def pause_after(self, record: Record) -> float:
        return PACES[self.pace].pause * (1 if record.result is record.asked else 2)

    def log_fields(self, record: Record) -> dict[str, Any]:
        return {"asked": record.asked, "reaction": seconds(record.reaction)}

    def stored_row(self) -> tuple[str, dict[str, Any]]:
        tally = self.tally
        figures = {"correct": tally.right, "asked": tally.asked, "reaction": tally.reaction}
        return "drill", {"pace": self.pace} | figures
