"""Everyone against the computer. Those who do not beat it sit down, unless nobody does."""

from janken.game.commitment import Commitment
from janken.game.modes.base import Record, Setup, void
from janken.game.modes.group import Group
from janken.game.rules import Result, judge
from janken.game.ruling import Ruling


class King(Group):
    name = "king"
    has_opponent = True

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.pick = "winner"
        self.opponent = self._opponent = setup.opponent("random")  # a crowd has no habit to learn

    def open_round(self) -> None:
        self.commitment = Commitment(self._opponent.choose())

    def judge(self, ruling: Ruling, now: float) -> Record:
        """A player whose hand was not read stays in."""
        assert self.commitment
        if not any(ruling.hands) or self.seats.has_vacancy:
            return void(ruling, now)
        computer = self.commitment.hand
        read = {place: judge(hand, computer) for place, hand in enumerate(ruling.hands) if hand}
        is_beaten = Result.WIN in read.values()
        leaving = tuple(place for place, got in read.items() if is_beaten and got is not Result.WIN)
        result = Result.WIN if is_beaten else Result.LOSE
        return Record(ruling, now, result, ruling.hands, computer, self.commitment, leaving=leaving)
