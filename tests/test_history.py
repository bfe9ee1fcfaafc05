import json
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from janken.game.modes.drill import DrillScore
from janken.storage.history import History
from janken.storage.settings import Settings
from tests.helpers import ROOT, Played, on_the_beat, wait_until

WRITER = """
import sys, pathlib
from janken.storage.history import History
history = History(pathlib.Path(sys.argv[1]))
for number in range(int(sys.argv[3])):
    history.remember(f"{sys.argv[2]}{number}", "x" * 5000)
sys.exit(len(history.notices))
"""


def writer(home, name, count):
    return subprocess.Popen(
        [sys.executable, "-c", WRITER, home, name, str(count)], cwd=ROOT / "app"
    )


def match_against(opponent, shape="paper"):
    modes = []

    def script(engine, now):
        modes.append(engine.mode)
        return on_the_beat(shape)(engine, now)

    Played.watching(script, 60, fps=10, opponent=opponent)
    assert modes[0].is_over
    return modes[0]


def test_reading_makes_no_file(home):
    assert History(home).settings() == {}
    assert History(home).statistics(1).matches == 0
    assert not home.exists()


def test_matches_with_the_robot_do_not_count(home):
    match = match_against("rocky")
    History(home).add(match, 1)
    History(home).add(match_against("robot"), 1)
    statistics = History(home).statistics(1)
    assert statistics.recent_scores == [match.score]
    assert statistics.recent_throws == ["paper"] * len(match.records)


@pytest.fixture
def format_1(home):
    home.mkdir()
    with closing(sqlite3.connect(home / "janken.sqlite")) as database:
        database.executescript((Path(__file__).parent / "format-1.sql").read_text())
    return home / "janken.sqlite"


@pytest.mark.parametrize("is_written", [False, True])
def test_format_1_opens_whole_as_the_first_players(format_1, home, janken, is_written):
    history, before = History(home), format_1.read_bytes()
    if is_written:
        history.set_icon(1, "frog")
    assert history.settings() == {"language": "ja"}
    assert history.statistics(1).recent_scores == [(3, 0)]
    assert history.best_drill("slow", 1) == DrillScore(14, 15, 0.8)
    assert (history.statistics(2).matches, history.notices) == (0, [])
    status, out, _ = janken("stats", "--json")
    match, *drills = map(json.loads, out)
    assert (status, [drill["correct"] for drill in drills]) == (0, [14, 14, 9])
    assert match == {
        "kind": "match",
        "ended_at": 1798900000,
        "player": 1,
        "opponent": "learner",
        "wins": 3,
        "losses": 0,
        "rounds": [["rock", "scissors"], ["paper", "rock"], ["rock", "scissors"]],
    }
    assert (format_1.read_bytes() != before) == is_written


def test_format_2_opens_whole(home):
    home.mkdir()
    with closing(sqlite3.connect(home / "janken.sqlite")) as database:
        database.executescript((Path(__file__).parent / "format-2.sql").read_text())
    history = History(home)
    assert history.players() == {1: "cat", 2: "frog"}
    assert (history.beaten(1), history.beaten(2)) == (set(), {"rocky"})
    assert Settings(history)["opponent"] == "robot"


def test_sound_that_was_off_stays_off(home):
    History(home).remember("sound", "off")
    settings = Settings(History(home))
    assert (settings["voice"], settings["effects"]) == ("0", "0")


def test_each_player_has_their_own_ladder_and_streaks(home):
    history, won, lost = History(home), match_against("rocky"), match_against("rocky", "scissors")
    for match, player in ((won, 1), (won, 1), (lost, 1), (won, 1), (lost, 2)):
        history.add(match, player)
    statistics = history.statistics(1)
    assert (statistics.matches_won, statistics.streak, statistics.best_streak) == (3, 1, 2)
    assert (history.beaten(1), history.beaten(2)) == ({"rocky"}, set())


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
    assert [notice.key for notice in history.notices] == ["history_newer"]


def test_a_home_that_cannot_be_written(home):
    home.write_text("a file, so that not even root can make the folder")
    history = History(home)
    history.remember("sound", "off")
    assert [notice.key for notice in history.notices] == ["unwritable"]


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
