"""First to three wins, against the computer."""

from typing import Any

from janken.game.commitment import Commitment
from janken.game.modes.base import Mode, Record, Setup, void
from janken.game.opponents import Robot
from janken.game.rules import judge
from janken.game.ruling import Fault, Ruling
from janken.hands import HANDS

WINS_NEEDED = 3


class Match(Mode):
    name = "match"
    has_opponent = True

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.opponent = self._opponent = setup.opponent(setup.choices.opponent)

    @property
    def is_over(self) -> bool:
        return max(self.score) >= WINS_NEEDED

    def open_round(self) -> None:
        if isinstance(self._opponent, Robot):
            return
        # An undone round has shown its hand. With nothing learnt, it would play that hand again.
        is_exposed = self.records and self.records[-1].ruling.fault is Fault.TOO_LATE
        hand = self.setup.rng.choice(HANDS) if is_exposed else self._opponent.choose()
        self.commitment = Commitment(hand)

    def judge(self, ruling: Ruling, now: float) -> Record:
        (throw,) = ruling.throws
        if not throw:
            return void(ruling, now)
        if isinstance(self._opponent, Robot):
            computer = self._opponent.answer(throw.hand)
            reaction = now - max(throw.shown_at, ruling.pon_at)
        else:
            assert self.commitment
            computer, reaction = self.commitment.hand, None
        result = judge(throw.hand, computer)
        return Record(ruling, now, result, ruling.hands, computer, self.commitment, None, reaction)

    def settle(self, record: Record) -> None:
        if record.player and record.computer:
            self._opponent.observe(record.player, record.computer)
            self.setup.played.append((record.player, record.computer))

    def stored_row(self) -> tuple[str, dict[str, Any]]:
        wins, losses = self.score
        rounds = [[record.player, record.computer] for record in self.records if record.player]
        opponent = self._opponent.name
        return "match", {"opponent": opponent, "wins": wins, "losses": losses, "rounds": rounds}
