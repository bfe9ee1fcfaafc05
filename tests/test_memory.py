import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from janken.game import make_opponent
from janken.game.modes.drill import DrillScore
from janken.game.modes.match import Match
from janken.hands import Hand
from janken.storage.history import History
from tests.helpers import ROOT, wait_until

WRITER = """
import sys, pathlib
from janken.storage.history import History
history = History(pathlib.Path(sys.argv[1]))
for number in range(int(sys.argv[3])):
    history.remember(f"{sys.argv[2]}{number}", "x" * 5000)
sys.exit(len(history.notices))
"""


def writer(home, name, count):
    return subprocess.Popen([sys.executable, "-c", WRITER, home, name, str(count)], cwd=ROOT)


def lost_match(opponent):
    match = Match(make_opponent(opponent, 0))
    while not match.is_over:
        match.open_round(0)
        match.press(0, Hand.PAPER, 0)
        match.tick(3, by_keyboard=True)
    return match


def test_reading_makes_no_file(home):
    assert History(home).settings() == {}
    assert History(home).statistics().matches == 0
    assert not home.exists()


def test_matches_with_the_robot_do_not_count(home):
    match = lost_match("random")
    History(home).add(match)
    History(home).add(lost_match("robot"))
    statistics = History(home).statistics()
    assert statistics.recent_scores == [match.score]
    assert statistics.recent_throws == ["paper"] * len(match.records)


def test_format_1_opens_whole(home):
    home.mkdir()
    with closing(sqlite3.connect(home / "janken.sqlite")) as database:
        database.executescript((Path(__file__).parent / "format-1.sql").read_text())
    history = History(home)
    assert history.settings() == {"language": "ja"}
    assert history.statistics().recent_scores == [(3, 0)]
    assert history.best_drill("slow") == DrillScore(14, 15, 0.8)
    assert history.notices == []


@pytest.mark.parametrize("damage", [lambda data: b"junk" * 300, lambda data: data[:5000]])
def test_a_damaged_file_is_set_aside(home, damage):
    History(home).remember("pace", "slow")
    file = home / "janken.sqlite"
    file.write_bytes(damaged := damage(file.read_bytes()))
    history = History(home)
    history.remember("sound", "off")
    (notice,) = history.notices
    assert Path(notice.detail).read_bytes() == damaged
    assert history.settings() == {"sound": "off"}


def test_a_newer_file_is_left_alone(home):
    home.mkdir()
    with closing(sqlite3.connect(home / "janken.sqlite")) as database:
        database.execute("PRAGMA user_version = 99")
    before, history = (home / "janken.sqlite").read_bytes(), History(home)
    history.remember("sound", "off")
    assert (home / "janken.sqlite").read_bytes() == before
    assert [notice.key for notice in history.notices] == ["memory_newer"]


def test_a_home_that_cannot_be_written(home):
    home.write_text("a file, so that not even root can make the folder")
    history = History(home)
    history.remember("sound", "off")
    assert [notice.key for notice in history.notices] == ["memory_unwritable"]


def test_two_games_at_once(home):
    assert [game.wait() for game in [writer(home, name, 40) for name in "ab"]] == [0, 0]
    assert len(History(home).settings()) == 80


def test_a_kill_in_mid_write(home):
    game, history = writer(home, "a", 10**6), History(home)
    wait_until(
        lambda: (
            (home / "janken.sqlite").exists() and (home / "janken.sqlite").stat().st_size > 60_000
        )
    )
    game.kill()
    game.wait()
    assert set(history.settings().values()) == {"x" * 5000}
    assert history.notices == []
