"""The players, their finished games, and the settings."""

import itertools
import json
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from janken.game.modes.base import Mode
from janken.game.modes.drill import DrillScore
from janken.game.opponents import LADDER
from janken.storage.database import Database

MIGRATIONS = (
    """
    CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
    CREATE TABLE matches (ended_at, opponent, wins, losses, rounds);
    CREATE TABLE drills (ended_at, pace, correct, asked, reaction)
    """,
    """
    CREATE TABLE players (id INTEGER PRIMARY KEY, icon TEXT NOT NULL);
    CREATE TABLE games (
        ended_at REAL NOT NULL, player INTEGER NOT NULL, kind TEXT NOT NULL, fields TEXT NOT NULL
    );
    CREATE INDEX games_of_player ON games (player, kind);
    INSERT INTO games SELECT ended_at, 1, 'match', json_object(
        'opponent', opponent, 'wins', wins, 'losses', losses, 'rounds', json(rounds)
    ) FROM matches ORDER BY rowid;
    INSERT INTO games SELECT ended_at, 1, 'drill', json_object(
        'pace', pace, 'correct', correct, 'asked', asked, 'reaction', reaction
    ) FROM drills ORDER BY rowid;
    DROP TABLE matches;
    DROP TABLE drills
    """,
)
FIRST_PLAYER = 1
ICONS = ("cat", "panda", "frog", "bunny", "chick", "pig")
CHARTED = 30
_OPPONENT = "json_extract(fields, '$.opponent')"
_IS_WON = "json_extract(fields, '$.wins') > json_extract(fields, '$.losses')"
_FAIR_MATCHES = (
    f"FROM games WHERE player = ? AND kind = 'match' AND {_OPPONENT} NOT IN ('robot', 'human')"
)


@dataclass(frozen=True)
class Statistics:
    matches_won: int
    matches: int
    streak: int  # of matches won
    best_streak: int
    recent_scores: list[tuple[int, int]]
    recent_throws: list[str]
    recent_drills: list[DrillScore]


class History(Database):
    def __init__(self, folder: Path | None) -> None:
        super().__init__(folder / "janken.sqlite" if folder else None, MIGRATIONS)

    def settings(self) -> dict[str, str]:
        return dict(self.run("SELECT name, value FROM settings"))

    def remember(self, name: str, value: str) -> None:
        self.run("INSERT OR REPLACE INTO settings VALUES (?, ?)", (name, value))

    def players(self) -> dict[int, str]:
        """Each one's icon. The first is always there, and owns the history of format 1."""
        return {FIRST_PLAYER: ICONS[0]} | dict(self.run("SELECT id, icon FROM players"))

    def set_icon(self, player: int, icon: str) -> None:
        self.run("INSERT OR REPLACE INTO players VALUES (?, ?)", (player, icon))

    def add(self, mode: Mode, player: int) -> None:
        kind, fields = mode.stored_row()
        self.run(
            "INSERT INTO games VALUES (?, ?, ?, ?)", (time.time(), player, kind, json.dumps(fields))
        )

    def games(self) -> Iterator[dict[str, Any]]:
        rows = self.run("SELECT kind, ended_at, player, fields FROM games ORDER BY ended_at, rowid")
        for kind, ended_at, player, fields in rows:
            yield {"kind": kind, "ended_at": ended_at, "player": player} | json.loads(fields)

    def beaten(self, player: int) -> set[str]:
        rows = self.run(f"SELECT DISTINCT {_OPPONENT} {_FAIR_MATCHES} AND {_IS_WON}", (player,))
        return {name for (name,) in rows if name in LADDER}

    def best_drill(self, pace: str, player: int) -> DrillScore | None:
        drills = self._drills(
            "AND json_extract(fields, '$.pace') = ? ORDER BY 1 DESC, 3", 1, player, pace
        )
        return drills[0] if drills and drills[0].right else None

    def statistics(self, player: int) -> Statistics:
        """Of fair matches against the computer."""
        won = [
            row[0]
            for row in self.run(f"SELECT {_IS_WON} {_FAIR_MATCHES} ORDER BY rowid", (player,))
        ]
        streaks = [sum(run) for _, run in itertools.groupby(won)] or [0]
        newest = f"SELECT fields {_FAIR_MATCHES} ORDER BY rowid DESC LIMIT {CHARTED}"
        recent = [json.loads(fields) for (fields,) in reversed(self.run(newest, (player,)))]
        return Statistics(
            sum(won),
            len(won),
            streaks[-1],
            max(streaks),
            [(match["wins"], match["losses"]) for match in recent],
            [hand for match in recent for hand, _ in match["rounds"]],
            self._drills("ORDER BY rowid DESC", CHARTED, player)[::-1],
        )

    def _drills(self, clauses: str, most: int, *values: object) -> list[DrillScore]:
        columns = ", ".join(
            f"json_extract(fields, '$.{n}')" for n in ("correct", "asked", "reaction")
        )
        query = f"SELECT {columns} FROM games WHERE player = ? AND kind = 'drill' {clauses}"
        return [DrillScore(*row) for row in self.run(f"{query} LIMIT {most}", values)]
