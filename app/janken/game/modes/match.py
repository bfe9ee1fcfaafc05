"""First to three wins, against the computer or each other."""

from janken.game.chant import AFTER_DRAW, FULL, chant_from
from janken.game.commitment import Commitment
from janken.game.modes.base import Contest, Record
from janken.game.opponents import Opponent, Robot
from janken.game.players import Sides
from janken.game.referee import Timing
from janken.game.round import Round, Ruling
from janken.game.rules import Result, judge

WINS_NEEDED = 3
PAUSE_SECONDS = {Result.WIN: 1.8, Result.LOSE: 1.8, Result.DRAW: 0.9, Result.VOID: 2.0}


class Match(Contest):
    def __init__(self, opponent: Opponent | None) -> None:
        """With no opponent, two people play."""
        super().__init__()
        self.opponent, self.mode = opponent, "match" if opponent else "duel"
        self.commitment: Commitment | None = None
        self._sides = None if opponent else Sides()

    @property
    def score(self) -> tuple[int, int]:
        results = [record.result for record in self.records]
        return results.count(Result.WIN), results.count(Result.LOSE)

    @property
    def is_over(self) -> bool:
        return max(self.score) >= WINS_NEEDED

    def pause_after(self, record: Record) -> float:
        return PAUSE_SECONDS[record.result]

    def _new_round(self, now: float) -> Round:
        if self.opponent and not isinstance(self.opponent, Robot):
            self.commitment = Commitment(self.opponent.choose())
        is_rematch = bool(self.records) and self.records[-1].result is Result.DRAW
        return Round(chant_from(now, AFTER_DRAW if is_rematch else FULL), Timing(), self._sides)

    def _score(self, ruling: Ruling, now: float) -> Record:
        pon_at, reaction = self.round.pon_at, None
        rival = self.commitment.hand if self.commitment else None
        if not ruling.throws:
            return Record(pon_at, ruling, now, None, rival, Result.VOID)
        throw = ruling.throws[0]
        if isinstance(self.opponent, Robot):
            rival, reaction = self.opponent.answer(throw.hand), now - max(throw.shown_at, pon_at)
        rival = rival or ruling.throws[1].hand
        if self.opponent:
            self.opponent.observe(throw.hand, rival)
        return Record(
            pon_at, ruling, now, throw.hand, rival, judge(throw.hand, rival), None, reaction
        )
