import pygame
import pytest

from janken.game.rules import Result
from janken.storage import booth as booth_storage
from janken.storage.booth import BoothRecord
from tests.helpers import sighting
from tools.booth_day import Day


@pytest.fixture
def booth(sit):
    return sit("booth")


def lead_by_two(booth):
    booth.show("rock", 1.2)
    booth.show_until(booth.throwing("paper"), lambda: booth.engine.rounds == 2)
    return booth.engine.mode


def test_only_a_fist_in_the_zone_starts_a_game(booth):
    booth.show([sighting("rock", x=0.1)], 5)
    booth.show("scissors", 5)
    assert booth.scene == "Attract"
    booth.show("rock", 1.5)
    assert booth.scene == "BoothPlay"


def test_a_held_paper_does_not_end_a_visitors_game(booth):
    booth.show("rock", 1.2)
    booth.show("paper", 2.7)
    assert booth.scene == "BoothPlay"


def test_one_visitor_at_a_group_booth_is_told_how_to_leave(sit):
    booth = sit("booth", mode="group")
    booth.show("rock", 4)
    assert all(words in booth.read() for words in ("Waiting for another", "Hold up paper to leave"))
    booth.show("paper", 2.5)
    assert booth.scene == "Attract"


def test_only_the_keepers_chord_does_anything(booth, home):
    match = lead_by_two(booth)
    booth.press("escape", "m", "l", "d", "f", "c", "space", "q")
    booth.press("q", mod=pygame.KMOD_LCTRL)
    booth.game.step([pygame.Event(pygame.WINDOWCLOSE), pygame.Event(pygame.QUIT)], booth.canvas)
    assert (booth.game.is_finished, booth.scene, booth.engine.mode) == (False, "BoothPlay", match)
    assert (booth.context.language, booth.game.overlay.level) == ("en", 0)
    booth.press("q", mod=pygame.KMOD_LCTRL | pygame.KMOD_LSHIFT)
    assert booth.game.is_finished


@pytest.mark.parametrize(
    ("away", "shape", "score"), [(4, "rock", (0, 0)), (4, "scissors", (2, 0)), (10, "rock", (0, 0))]
)
def test_the_next_visitor_starts_from_nothing(booth, away, shape, score):
    lead_by_two(booth)
    booth.show(None, away)
    assert booth.scene == ("Attract" if away == 10 else "StillThere")
    booth.show(shape, 1.3)
    assert (booth.scene, booth.engine.mode.score) == ("BoothPlay", score)
    assert booth.game.visits.visit.streak == score[0]


def test_the_board_outlasts_a_power_cut_and_stays_apart_from_the_history(
    booth, sit, home, monkeypatch
):
    lead_by_two(booth)
    booth.finish_match(Result.WIN)
    booth.show_until("rock", lambda: booth.scene == "BoothPlay")
    assert booth.engine.mode.opponent.name == "loopy"
    booth.finish_match(Result.LOSE)
    booth.show_until("other", lambda: booth.scene == "BoothIcon")
    booth.show("scissors", 1)
    booth.show("rock", 1.5)
    assert [(streak, icon) for _, streak, icon in BoothRecord(home).board().streaks] == [
        (3, "panda")
    ]
    assert [file.name for file in home.iterdir()] == ["booth.sqlite"]
    after = sit("booth")
    assert all(words in after.read() for words in ("People  3 – 3  Computer", "3 in a row"))
    monkeypatch.setattr(booth_storage.time, "strftime", lambda _: "tomorrow")
    after.show(None, 0.1)
    assert "3 in a row" not in after.read()


def test_a_failed_worker_is_restarted(booth):
    booth.pipeline.error = MemoryError()
    booth.show(None, 3)
    assert "Step up" in booth.read()


def test_a_busy_half_hour(booth):
    day = Day(booth.game, seed=1)
    for number in range(1, 31):
        day.visit(number, 10)
    board = booth.game.visits.board
    assert (board.people, board.computer) == (day.results.count("win"), day.results.count("lose"))
    assert len(day.results) > 100


def test_a_visitor_who_leaves_on_the_last_throw_is_forgotten_within_ten_seconds(booth):
    lead_by_two(booth)
    booth.show_until(booth.throwing("paper"), lambda: booth.engine.rounds == 3)
    booth.show(None, 10)
    assert booth.scene == "Attract"


@pytest.mark.parametrize(
    ("mode", "has_board"), [("match", True), ("king", True), ("group", False), ("duel", False)]
)
def test_a_game_with_no_computer_shows_the_rules_in_place_of_an_empty_board(sit, mode, has_board):
    words = sit("booth", mode=mode).read()
    assert ("in a row today" in words, "beats" in words) == (has_board, not has_board)
