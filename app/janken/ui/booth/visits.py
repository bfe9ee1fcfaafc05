"""Who is at the booth, and the day's board."""

from dataclasses import replace

from janken.engine.events import AnyEvent, RoundSettled
from janken.game.modes import MODES
from janken.hands import Observation
from janken.storage.booth import BoothRecord, Visit, today
from janken.ui.context import Context

# As shares of the picture: left, top, right, bottom.
SOLO_ZONE, WIDE_ZONE = (0.18, 0.04, 0.82, 0.96), (0.03, 0.04, 0.97, 0.96)


class Visits:
    def __init__(self, context: Context, record: BoothRecord) -> None:
        self.record, self.visit, self.board = record, Visit(), record.board()
        self.present_at = context.now  # when the visitor was last in view
        self._context = context
        mode = MODES[context.first_mode]
        self.is_wide, self.keeps_score = mode.is_wide, mode.has_opponent
        self.zone = SOLO_ZONE if mode.most_players == 1 else WIDE_ZONE
        context.engine.listeners.append(self._count)

    def in_zone(self, seen: Observation) -> Observation:
        left, top, right, bottom = self.zone
        inside = [
            hand
            for hand in seen.hands
            if left <= hand.centre[0] / seen.frame_width <= right
            and top <= hand.centre[1] <= bottom
        ]
        return replace(seen, hands=tuple(inside))

    def next_visitor(self) -> None:
        self.visit = Visit()
        self._context.beaten = set()
        self._context.engine.forget_player()

    @property
    def away_for(self) -> float:
        return self._context.now - self.present_at

    def turn_day(self) -> None:
        if self.board.day != today():
            self.board = self.record.board()

    @property
    def is_on_board(self) -> bool:
        return any(visit == self.visit.id for visit, *_ in self.board.streaks)

    def set_icon(self, icon: str) -> None:
        self.visit.icon = icon
        self._save()

    def _count(self, event: AnyEvent) -> None:
        if isinstance(event, RoundSettled) and self.keeps_score and event.record.computer:
            self.visit.count(event.record.result)
            self._save()  # round by round, so that a power cut loses nothing

    def _save(self) -> None:
        self.record.save(self.visit)
        self.board = self.record.board()
