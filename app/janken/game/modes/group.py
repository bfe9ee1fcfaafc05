"""Two to six people play each other, and drop out until one is left."""

from dataclasses import replace
from typing import Any

from janken.game.modes.base import Mode, Record, Setup
from janken.game.referee import Timing
from janken.game.rules import Result, judge
from janken.game.ruling import Ruling
from janken.game.seats import MOST_SEATS, Seat, Seats

PICKS = ("winner", "loser")
PAUSE_SECONDS = {Result.DRAW: 1.0, Result.VOID: 2.5}


class Group(Mode):
    name = "group"
    most_players = MOST_SEATS
    is_wide = True

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        players = setup.choices.players
        self.seats = Seats(players or 2, players or MOST_SEATS)
        self.pick = setup.choices.pick

    @property
    def is_over(self) -> bool:
        return len(self.seats.playing) == 1

    @property
    def last_standing(self) -> Seat:
        return self.seats.playing[0]

    @property
    def score(self) -> tuple[int, ...]:
        """For each seat, 1 if it is still in."""
        return tuple(int(not seat.is_out) for seat in self.seats.all)

    def timing(self, usual: Timing) -> Timing:
        """Among so many, somebody relaxes a fist at once, and somebody's paper opens slowly."""
        return replace(usual, undo_until=0, steady=2 * usual.steady)

    def judge(self, ruling: Ruling, now: float) -> Record:
        """Nobody goes out while a hand is unread, since it could have made a draw."""
        shapes = set(filter(None, ruling.hands))
        is_draw = len(shapes) == 3 or (len(shapes) == 1 and not ruling.fault)
        if is_draw and not self.seats.has_vacancy:  # a result would shut the last player out
            return Record(ruling, now, Result.DRAW, ruling.hands)
        if ruling.fault:
            return Record(ruling, now, Result.VOID, ruling.hands)
        drops = Result.LOSE if self.pick == "winner" else Result.WIN
        leaving = tuple(
            place
            for place, hand in enumerate(ruling.hands)
            if hand and any(judge(hand, shape) is drops for shape in shapes)
        )
        return Record(ruling, now, Result.WIN, ruling.hands, leaving=leaving)

    def settle(self, record: Record) -> None:
        if record.result is not Result.VOID:
            self.seats.close()
        for place in record.leaving:
            self.seats.all[place].is_out = True

    def pause_after(self, record: Record) -> float:
        return PAUSE_SECONDS.get(record.result, 3.0)

    def log_fields(self, record: Record) -> dict[str, Any]:
        return {"player": None, "players": list(record.hands), "out": list(record.leaving)}

    def stored_row(self) -> tuple[str, dict[str, Any]]:
        rounds = [record.hands for record in self.records if record.result is not Result.VOID]
        return self.name, {"players": len(self.seats.all), "pick": self.pick, "rounds": rounds}
