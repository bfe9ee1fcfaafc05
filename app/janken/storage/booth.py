"""A booth's visits, in a file of their own, apart from the owner's history."""

import time
from dataclasses import dataclass, field
from pathlib import Path

from janken.game.rules import Result
from janken.storage.database import Database

MIGRATIONS = (
    """
    CREATE TABLE visits (
        id INTEGER PRIMARY KEY, day TEXT NOT NULL, wins INTEGER NOT NULL, losses INTEGER NOT NULL,
        best_streak INTEGER NOT NULL, icon TEXT
    );
    CREATE INDEX visits_of_day ON visits (day)
    """,
)
PLACES = 5


def today() -> str:
    return time.strftime("%Y-%m-%d")


@dataclass
class Visit:
    """Wins and streaks count rounds against the computer."""

    id: int = field(default_factory=time.time_ns)
    wins: int = 0
    losses: int = 0
    streak: int = 0
    best_streak: int = 0
    icon: str | None = None

    def count(self, result: Result) -> None:
        if result is Result.WIN:
            self.wins, self.streak = self.wins + 1, self.streak + 1
        elif result is Result.LOSE:
            self.losses, self.streak = self.losses + 1, 0
        self.best_streak = max(self.best_streak, self.streak)


@dataclass(frozen=True)
class Board:
    day: str
    people: int
    computer: int
    streaks: list[tuple[int, int, str | None]]  # a visit's id, its best streak and its icon


class BoothRecord(Database):
    def __init__(self, folder: Path | None) -> None:
        super().__init__(folder / "booth.sqlite" if folder else None, MIGRATIONS)

    def save(self, visit: Visit) -> None:
        row = (visit.id, today(), visit.wins, visit.losses, visit.best_streak, visit.icon)
        self.run("INSERT OR REPLACE INTO visits VALUES (?, ?, ?, ?, ?, ?)", row)

    def board(self) -> Board:
        day = today()
        totals = self.run("SELECT total(wins), total(losses) FROM visits WHERE day = ?", (day,))
        streaks = self.run(
            "SELECT id, best_streak, icon FROM visits WHERE day = ? AND best_streak > 0 "
            f"ORDER BY best_streak DESC, id LIMIT {PLACES}",
            (day,),
        )
        people, computer = totals[0] if totals else (0, 0)
        return Board(day, int(people), int(computer), streaks)
