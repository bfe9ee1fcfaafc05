"""One run of the game, with or without a window: its contests, its log and its round limit."""

import json
import random
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass

from janken.game.habits import Habit, find_habit
from janken.game.modes.base import Contest, Record
from janken.game.modes.drill import Drill, Question
from janken.game.modes.match import Match
from janken.game.opponents import Opponent, make_opponent
from janken.hands import Hand
from janken.vision.capture.demo import DemoPlayer

HABIT_ROUNDS = 200


@dataclass
class Choices:
    mode: str = "match"
    opponent: str = "learner"
    pace: str = "normal"


class Session:
    def __init__(
        self,
        choices: Choices,
        seed: int | None = None,
        round_limit: int | None = None,
    ) -> None:
        self.choices, self.seed, self.round_limit = choices, seed, round_limit
        self.demo: DemoPlayer | None = None
        self.rounds = 0
        self.logs: list[Callable[[str], None]] = []
        self._rng = random.Random(seed)
        self._opponents: dict[tuple[str, bool], Opponent] = {}
        self._played: deque[tuple[Hand, Hand]] = deque(maxlen=HABIT_ROUNDS)
        self._answered: Question | None = None

    @property
    def is_finished(self) -> bool:
        return self.round_limit is not None and self.rounds >= self.round_limit

    @property
    def habit(self) -> Habit | None:
        return None if self.demo else find_habit(self._played)

    def new_contest(self) -> Contest:
        if self.choices.mode == "drill":
            return Drill(self.choices.pace, self._rng)
        return Match(None if self.choices.mode == "duel" else self._opponent())

    def open_round(self, contest: Contest, now: float) -> None:
        contest.open_round(now)
        if self.demo and isinstance(contest, Match):
            self.demo.chant([beat.at for beat in contest.round.chant], len(contest.round.referees))

    def tick(self, contest: Contest, now: float, *, by_keyboard: bool = False) -> Record | None:
        record = contest.tick(now, by_keyboard=by_keyboard)
        question = contest.question if isinstance(contest, Drill) else None
        if self.demo and question and question is not self._answered:
            self.demo.answer(question.answer, now)
            self._answered = question
        if record:
            self.rounds += 1
            if contest.mode == "match" and record.player and record.rival and not self.demo:
                self._played.append((record.player, record.rival))
            for write in self.logs:
                write(self._log_line(contest.mode, record))
        return record

    def _opponent(self) -> Opponent:
        """It goes on learning from one match to the next, but not from the demo's player."""
        key = self.choices.opponent, self.demo is not None
        if key not in self._opponents:
            self._opponents[key] = make_opponent(self.choices.opponent, self.seed)
        return self._opponents[key]

    def _log_line(self, mode: str, record: Record) -> str:
        fields = {
            "round": self.rounds,
            "pon_at": _seconds(record.pon_at),
            "locked_at": _seconds(record.ruling.locked_at),
            "player": record.player,
            "computer": None if mode == "duel" else record.rival,
            "result": record.result,
        }
        if mode == "duel":
            fields["player2"] = record.rival
        if mode == "drill":
            fields |= {"asked": record.asked, "reaction": _seconds(record.reaction)}
        return json.dumps(fields)


def _seconds(value: float | None) -> float | None:
    return None if value is None else round(value, 3)
