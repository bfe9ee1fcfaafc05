"""Two players, first to three wins. A result is the left one's."""

from typing import Any

from janken.game.modes.base import Mode, Record, Setup, void
from janken.game.modes.match import WINS_NEEDED
from janken.game.rules import judge
from janken.game.ruling import Ruling
from janken.game.seats import Seats


class Duel(Mode):
    name = "duel"
    most_players = 2

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.seats = Seats(2, by_side=True)

    @property
    def is_over(self) -> bool:
        return max(self.score) >= WINS_NEEDED

    def judge(self, ruling: Ruling, now: float) -> Record:
        left, right = ruling.hands
        if not left or not right:
            return void(ruling, now)
        return Record(ruling, now, judge(left, right), ruling.hands)

    def log_fields(self, record: Record) -> dict[str, Any]:
        return {"player2": record.hands[1]}

    def stored_row(self) -> tuple[str, dict[str, Any]]:
        wins, losses = self.score
        rounds = [record.hands for record in self.records if record.player]
        return "match", {"opponent": "human", "wins": wins, "losses": losses, "rounds": rounds}
