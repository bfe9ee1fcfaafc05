"""SQLite files: a kill, a power cut or a second game cannot leave them half written."""

import os
import sqlite3
import time
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import platformdirs

DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def data_folder() -> Path:
    return Path(
        os.environ.get("JANKEN_HOME") or platformdirs.user_data_path("janken", appauthor=False)
    )


@dataclass(frozen=True)
class Notice:
    key: str  # of its words in a language file
    detail: str


class Database:
    """No fault here stops play. It leaves a notice, and reads as if empty."""

    def __init__(self, file: Path | None, migrations: Sequence[str]) -> None:
        """With no file it keeps nothing. The nth migration makes format n of the one before."""
        self.notices: list[Notice] = []
        self._file, self._migrations = file, migrations

    def run(self, statement: str, values: Sequence[Any] = ()) -> list[Any]:
        file = self._file
        if file is None:
            return []
        try:
            try:
                return self._execute(file, statement, values)
            except sqlite3.DatabaseError as error:
                if error.sqlite_errorcode & 0xFF not in DAMAGE:
                    raise
                aside = file.rename(file.with_name(f"damaged-{time.time_ns()}.sqlite"))
                self.notices.append(Notice("history_damaged", str(aside)))
                return self._execute(file, statement, values)
        except (sqlite3.Error, OSError) as error:
            self.notices.append(
                Notice("unwritable", f"{file}: {getattr(error, 'strerror', error)}")
            )
            return []

    def _execute(self, file: Path, statement: str, values: Sequence[Any]) -> list[Any]:
        is_query = statement.startswith("SELECT")
        if is_query and not file.exists():
            return []
        file.parent.mkdir(parents=True, exist_ok=True)
        with (
            closing(sqlite3.connect(file, timeout=3, isolation_level=None)) as database,
            closing(sqlite3.connect(":memory:", isolation_level=None)) as copy,
        ):
            if (version := _version(database)) > len(self._migrations):
                self.notices.append(Notice("history_newer", str(file)))
                self._file = None
                return []
            if version < len(self._migrations):
                if is_query:  # reading changes nothing, so it works on a full or read-only disk
                    database.backup(copy)
                    database = copy
                self._migrate(database)
            return database.execute(statement, values).fetchall()

    def _migrate(self, database: sqlite3.Connection) -> None:
        with database:
            database.execute("BEGIN IMMEDIATE")  # another game may have got there first
            for script in self._migrations[_version(database) :]:
                for statement in script.split(";"):
                    database.execute(statement)
            database.execute(f"PRAGMA user_version = {len(self._migrations)}")


def _version(database: sqlite3.Connection) -> int:
    return int(database.execute("PRAGMA user_version").fetchone()[0])
