"""Settings and history, in SQLite: a kill or a second game cannot leave them half written."""

import json
import os
import sqlite3
import time
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import platformdirs

from janken.game.modes.base import Contest
from janken.game.modes.drill import Drill, DrillScore
from janken.game.modes.match import Match

FORMAT_VERSION = 1
SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS matches (
    ended_at REAL NOT NULL, opponent TEXT NOT NULL, wins INTEGER NOT NULL, losses INTEGER NOT NULL,
    rounds TEXT NOT NULL
);
CREATE TABLE IF NOT EXISTS drills (
    ended_at REAL NOT NULL, pace TEXT NOT NULL, correct INTEGER NOT NULL, asked INTEGER NOT NULL,
    reaction REAL
);
PRAGMA user_version = {FORMAT_VERSION};
COMMIT;
"""
TWO_PLAYERS = "human"
CHARTED = 30


def data_folder() -> Path:
    return Path(
        os.environ.get("JANKEN_HOME") or platformdirs.user_data_path("janken", appauthor=False)
    )


@dataclass(frozen=True)
class Notice:
    key: str  # of its wording
    detail: str


@dataclass(frozen=True)
class Statistics:
    matches_won: int
    matches: int
    recent_scores: list[tuple[int, int]]
    recent_throws: list[str]
    recent_drills: list[DrillScore]


class History:
    """No fault here stops play. It leaves a notice, and reads as if empty."""

    def __init__(self, folder: Path | None) -> None:
        """With no folder it keeps nothing, as in the demo."""
        self.notices: list[Notice] = []
        self._file = folder / "janken.sqlite" if folder else None

    def settings(self) -> dict[str, str]:
        return dict(self._run("SELECT name, value FROM settings"))

    @property
    def uses_taught(self) -> bool:
        return self.settings().get("weights") == "taught"

    def use_taught(self, is_wanted: bool) -> None:
        self.remember("weights", "taught" if is_wanted else "shipped")

    def remember(self, name: str, value: str) -> None:
        self._run("INSERT OR REPLACE INTO settings VALUES (?, ?)", (name, value))

    def add(self, contest: Contest) -> None:
        if isinstance(contest, Drill):
            score = contest.score
            row = (time.time(), contest.pace, score.right, score.asked, score.reaction)
            self._run("INSERT INTO drills VALUES (?, ?, ?, ?, ?)", row)
        elif isinstance(contest, Match):
            rounds = json.dumps([[r.player, r.rival] for r in contest.records if r.player])
            name = contest.opponent.name if contest.opponent else TWO_PLAYERS
            self._run(
                "INSERT INTO matches VALUES (?, ?, ?, ?, ?)",
                (time.time(), name, *contest.score, rounds),
            )

    def best_drill(self, pace: str) -> DrillScore | None:
        rows = self._run(
            "SELECT correct, asked, reaction FROM drills WHERE pace = ? AND correct > 0 "
            "ORDER BY correct DESC, reaction LIMIT 1",
            (pace,),
        )
        return DrillScore(*rows[0]) if rows else None

    def statistics(self) -> Statistics:
        """Of fair matches against the computer."""
        fair = f"FROM matches WHERE opponent NOT IN ('robot', '{TWO_PLAYERS}')"
        newest = f"ORDER BY rowid DESC LIMIT {CHARTED}"
        totals = self._run(f"SELECT total(wins > losses), count(*) {fair}") or [(0, 0)]
        recent = self._run(f"SELECT wins, losses, rounds {fair} {newest}")[::-1]
        drills = self._run(f"SELECT correct, asked, reaction FROM drills {newest}")[::-1]
        return Statistics(
            int(totals[0][0]),
            totals[0][1],
            [(wins, losses) for wins, losses, _ in recent],
            [player for *_, rounds in recent for player, _ in json.loads(rounds)],
            [DrillScore(*row) for row in drills],
        )

    def _run(self, statement: str, values: Sequence[Any] = ()) -> list[Any]:
        file = self._file
        if file is None:
            return []
        try:
            try:
                return self._execute(file, statement, values)
            except sqlite3.DatabaseError as error:
                if error.sqlite_errorcode & 0xFF not in (
                    sqlite3.SQLITE_CORRUPT,
                    sqlite3.SQLITE_NOTADB,
                ):
                    raise
                aside = file.rename(file.with_name(f"damaged-{time.time_ns()}.sqlite"))
                self.notices.append(Notice("memory_damaged", str(aside)))
                return self._execute(file, statement, values)
        except (sqlite3.Error, OSError) as error:
            self.notices.append(
                Notice("memory_unwritable", f"{file}: {getattr(error, 'strerror', error)}")
            )
            return []

    def _execute(self, file: Path, statement: str, values: Sequence[Any]) -> list[Any]:
        if statement.startswith("SELECT") and not file.exists():
            return []
        file.parent.mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(file, timeout=3, isolation_level=None)) as database:
            (version,) = database.execute("PRAGMA user_version").fetchone()
            if version > FORMAT_VERSION:
                self.notices.append(Notice("memory_newer", str(file)))
                self._file = None
                return []
            if version == 0:
                database.executescript(SCHEMA)
            return database.execute(statement, values).fetchall()
