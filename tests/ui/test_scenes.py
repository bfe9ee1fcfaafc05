import random
import sys
from types import SimpleNamespace

import pygame
import pytest

from janken.game.referee import Fault
from janken.hands import CLASSES
from janken.storage.history import History
from janken.storage.lessons import Verdict
from janken.ui import context as context_module
from janken.ui.scenes import teach
from janken.vision.capture.camera import Camera, CameraState
from tests.helpers import sighting


@pytest.fixture(autouse=True)
def quick_teacher(monkeypatch):
    done = SimpleNamespace(
        progress=1, verdict=Verdict(18, 9, 17, True), failure=None, stop=lambda: None
    )
    monkeypatch.setattr(teach, "Teacher", lambda photos: done)


def start(player):
    player.press("space")
    return player.game.scene.contest


def test_a_whole_match_without_the_keyboard(player, home):
    player.show("rock", 0.5)
    assert player.scene == "Title"
    player.show("rock", 0.6)
    match = player.game.scene.contest
    assert match.commitment.digest in player.read()
    assert match.commitment.salt not in player.read()
    player.show_until("rock", lambda: match.record)
    assert match.commitment.text in player.read()
    player.show_until("rock", lambda: player.scene == "Summary")
    player.show("rock", 3)
    assert player.scene == "Summary"  # the last throw does not start another match
    assert History(home).statistics().recent_scores == [match.score]
    assert [file.name for file in home.iterdir()] == ["janken.sqlite"]
    player.show(None, 0.5)
    player.show("rock", 1.1)
    assert player.scene == "Play"


def test_the_menu_by_hand_and_by_mouse(player):
    player.show("scissors", 2)
    player.show("rock", 1.5)
    assert player.game.scene.contest.mode == "duel"
    player.press("m")
    place = player.canvas.point(player.game.scene.places()[5].center)
    player.send(pygame.MOUSEBUTTONDOWN, button=1, pos=place)
    assert player.scene == "Stats"


def test_no_camera_offers_the_keyboard_and_the_demo(player, home):
    player.context.pipeline.state = CameraState.MISSING
    assert all(words in player.read() for words in ("No camera", "keyboard", "demo"))
    player.press("v")
    player.show_until("paper", lambda: player.scene == "Summary")
    assert not home.exists()
    player.press("m", "k", "s")
    player.show(None, 2.5)
    assert player.game.scene.contest.record.player == "scissors"


def test_macos_says_where_the_permission_is(player, monkeypatch):
    monkeypatch.setattr(sys, "platform", "darwin")
    player.context.pipeline.state = CameraState.MISSING
    assert "Privacy & Security" in player.read()


@pytest.mark.parametrize(
    ("state", "words"), [("missing", "No camera"), ("frozen", "frozen"), ("black", "black")]
)
def test_a_camera_fault_voids_one_round_and_keeps_the_score(player, state, words):
    match = start(player)
    player.show_until("paper", lambda: sum(match.score) == 1)
    player.show_until("paper", lambda: not match.record)
    score, rounds = match.score, len(match.records)
    player.context.pipeline.state = CameraState(state)
    player.show(None, 30)
    assert words in player.read()
    assert (match.score, [r.ruling.fault for r in match.records[rounds:]]) == (
        score,
        [Fault.CAMERA],
    )
    player.context.pipeline.state = CameraState.LIVE
    player.show_until("paper", lambda: match.is_over)


def test_a_jump_in_the_clock_voids_the_round(player):
    match = start(player)
    player.show("rock", 2)
    player.show("paper", 3, step=3)
    assert match.record.ruling.fault is Fault.INTERRUPTED


def test_a_void_round_says_what_to_change_and_an_empty_room_pauses(player):
    match = start(player)
    player.show_until(None, lambda: match.record)
    assert "hold it up" in player.read()
    player.show(None, 60)
    assert len(match.records) == 3
    player.show("rock", 1.2)
    assert match.record is None


def test_a_workers_error_replaces_the_picture(player):
    player.context.pipeline.error = MemoryError("out of it")
    assert "MemoryError: out of it" in player.read()


def test_the_overlay(player):
    player.show("paper", 0.1)
    assert "fps" not in player.read()
    player.press("d")
    assert all(
        words in player.read() for words in ("paper 0.97", "#1 player", "detector", "to screen")
    )


def test_settings_are_kept(player, home):
    player.press("down", "space", "up", "up", "space", "space", "down", "space")
    assert History(home).settings() == {"opponent": "random", "language": "ja", "pace": "slow"}
    assert "ゆっくり" in player.read()


def test_cameras_are_switched_by_name(player, monkeypatch):
    monkeypatch.setattr(context_module, "list_cameras", lambda _: {0: "Built-in", 2: "Desk camera"})
    player.context.pipeline.source = camera = Camera(0)
    player.press("c")
    assert camera.index == 2
    assert "Desk camera" in player.read()


def test_a_home_that_cannot_be_written_does_not_stop_play(player, home):
    home.write_text("in the way")
    match = start(player)
    player.show_until("paper", lambda: match.is_over)
    assert "Cannot save" in player.read()


def test_a_lesson_stores_photos_only_when_it_is_finished(player, home, monkeypatch):
    monkeypatch.setattr(teach, "can_train", lambda: True)
    player.press(*["down"] * 4, "space", "space")
    player.show(None, 10)
    player.press("m")
    assert not home.exists()
    player.press(*["down"] * 4, "space", "space")
    player.show_until(None, lambda: player.scene == "Learning")
    player.show(None, 0.1)
    assert "17 of 18" in player.read()
    assert History(home).settings() == {"weights": "taught"}
    assert len(list(home.glob("photos/*/scissors/*.jpg"))) == teach.PHOTOS_PER_HAND
    (home / "taught.onnx").touch()
    player.press("m", "up", "space", *["down"] * 4, "space", "down", "space")
    assert History(home).settings() == {"weights": "shipped"}
    assert (home / "photos").exists()
    player.press("space")
    assert not (home / "photos").exists()


def test_teaching_without_torch_says_what_to_install(player, monkeypatch):
    monkeypatch.setattr(teach, "can_train", lambda: False)
    player.press(*["down"] * 4, "space")
    assert "pip install" in player.read()


@pytest.mark.parametrize("seed", range(6))
def test_random_input_never_crashes_sticks_or_scores_twice(player, seed):
    rng, lines = random.Random(seed), []
    player.context.session.logs.append(lines.append)
    keys = ["space"] * 4 + ["up", "down", "down", *"dlkvrps1238", "m"]
    contests = {}
    for _ in range(700):
        chance = rng.random()
        if chance < 0.25:
            player.press(rng.choice(keys))
        elif chance < 0.28:
            player.context.pipeline.state = rng.choice([*CameraState, *[CameraState.LIVE] * 5])
        elif chance < 0.31:
            player.show(None, 0, step=rng.choice([0.7, 30, 3600]))
        else:
            tracks = rng.sample(range(1, 5), rng.choice([0, 1, 1, 1, 2, 3]))
            hands = [sighting(rng.choice(CLASSES), track, x=0.3 * track) for track in tracks]
            player.show(hands, rng.uniform(0, 1.2))
        if contest := getattr(player.game.scene, "contest", None):
            contests[id(contest)] = contest
        if chance > 0.8:
            player.read()
    scored = [[record.pon_at for record in contest.records] for contest in contests.values()]
    assert all(times == sorted(set(times)) for times in scored)
    assert sum(map(len, scored)) == len(lines) > 5
    player.press("m")
    player.context.pipeline.state = CameraState.LIVE
    player.context.start("match")
    player.show_until("paper", lambda: player.scene == "Summary")


def test_only_a_pointer_that_moves_picks_a_row(player):
    place = player.canvas.point(player.game.scene.places()[2].center)
    player.send(pygame.MOUSEMOTION, pos=place, rel=(9, 9))  # as the window opens
    player.show(None, 2)
    player.send(pygame.MOUSEMOTION, pos=place, rel=(0, 0))
    assert player.game.scene.selected == 0
    player.send(pygame.MOUSEMOTION, pos=place, rel=(1, 0))
    assert player.game.scene.selected == 2


def test_the_robot_owns_up_and_the_summary_says_how_to_go_on(player):
    player.context.session.choices.opponent = "robot"
    match = start(player)
    player.show_until("rock", lambda: match.record)
    assert "I cheated, in 5" in player.read()
    player.show_until("rock", lambda: player.scene == "Summary")
    assert "Open your hand" in player.read()


def test_the_summary_names_a_habit(player):
    player.context.session.choices.opponent = "random"
    for _ in range(2):
        start(player)
        player.show_until("paper", lambda: player.scene == "Summary")
    rounds = player.context.session.rounds
    assert f"You played paper {rounds} times out of {rounds}" in player.read()
