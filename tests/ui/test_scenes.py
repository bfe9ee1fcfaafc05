import random
import sys
from functools import partial

import pygame
import pytest

from janken.engine.log import log_round
from janken.game.opponents import LADDER
from janken.game.rules import Result
from janken.game.ruling import Fault
from janken.hands import CLASSES
from janken.storage.history import History
from janken.ui import context as context_module
from janken.vision.capture.camera import Camera, CameraState
from tests.helpers import sighting


def start(player):
    player.press("space")
    return player.engine.mode


def logged(player):
    lines = []
    player.engine.listeners.append(partial(log_round, lines.append))
    return lines


def test_a_whole_match_without_the_keyboard(player, home):
    player.show("rock", 0.5)
    assert player.scene == "Title"
    player.show("rock", 0.6)
    match = player.engine.mode
    player.finish_match("paper")
    assert player.said[:6] == [
        "rocky_hello",
        *(f"chant_{w}" for w in ("rock", "paper", "scissors", "shoot")),
        "win",
    ]
    player.show("rock", 3)
    assert player.scene == "Summary"  # the last throw does not start another match
    assert History(home).statistics(1).recent_scores == [match.score] == [(3, 0)]
    assert [file.name for file in home.iterdir()] == ["janken.sqlite"]
    player.show(None, 0.5)
    player.show("rock", 1.1)
    assert player.engine.mode.opponent.name == "loopy"


def test_the_hash_is_in_the_overlay_and_a_void_round_keeps_its_secret(player):
    match = start(player)
    sealed = match.commitment
    player.show("rock", 3)
    assert sealed.digest not in player.read()
    player.press("d")
    assert sealed.digest in player.read()
    player.show_until(None, lambda: player.engine.record)
    assert "Keep your hand in the picture" in player.read()
    assert sealed.salt not in player.read()
    sealed = match.commitment
    player.show_until(player.throwing("paper"), lambda: player.engine.record.player)
    assert sealed.text in player.read()


@pytest.mark.parametrize("language", ["en", "ja"])
def test_the_whole_ladder(sit, language):
    player = sit(language=language)
    player.press("down", "space")
    assert [bool(item.choose) for item in player.game.scene.items()] == [1, 0, 0, 0, 0, 1, 1]
    player.press("space", "space")
    for name in LADDER:
        assert player.engine.mode.opponent.name == name
        player.finish_match(Result.LOSE)
        assert player.said[-1] == f"{name}_hint"
        assert player.context.say(f"{name}_hint") in player.read()
        player.press("space")
        player.finish_match(Result.WIN)
        words = player.read()
        player.press("space")
    assert player.context.say("ladder_done") in words


def test_the_first_run_takes_under_a_minute_even_if_nothing_is_shown(sit, home):
    player = sit("practice")
    player.show_until(None, lambda: player.scene == "Icons")
    assert player.context.now < 60
    assert History(home).settings() == {"welcomed": "yes"}


def test_the_practice_checks_light_and_distance_and_has_each_hand_shown(sit, home):
    player = sit("practice")
    lit = player.pipeline.frame
    player.pipeline.frame = type(lit)(lit.picture // 8, 0)
    player.show("paper", 3)
    assert "too dark" in player.read()
    player.pipeline.frame = lit
    player.show([sighting("paper", size=0.1)], 1)
    assert "closer" in player.read()
    for shape in ("rock", "paper", "scissors"):
        player.show_until("other", lambda: player.said[-1] == f"practice_{shape}")  # noqa: B023
        player.show(shape, 0.8)
        assert player.said[-1] == "practice_good"
    player.show_until("rock", lambda: player.scene == "PracticeRound")
    player.show_until(player.throwing("paper"), lambda: player.scene == "Icons")
    player.choose("Frog")
    assert (player.engine.rounds, list(History(home).games())) == (1, [])
    assert "Player: Frog" in player.read()


def test_the_practice_can_be_skipped(sit):
    player = sit("practice")
    player.press("space")
    assert (player.scene, player.context.settings["welcomed"]) == ("Title", "yes")


def test_a_new_player_starts_at_the_foot_of_the_ladder(player):
    start(player)
    player.finish_match("paper")
    player.press("m")
    player.choose("Player", "New player", "Panda")
    assert "Opponent: Rocky" in player.read()
    player.choose("Player", "Cat")
    assert "Opponent: Loopy" in player.read()


@pytest.mark.parametrize("key", ["escape", "m", "backspace", "space"])
def test_one_key_does_not_throw_a_match_away(player, key):
    match = start(player)
    player.show_until(player.throwing("paper"), lambda: player.engine.rounds == 1)
    player.show("rock", 3)
    player.press(key)
    assert (player.scene, player.game.is_finished) == ("Pause", False)
    player.show(None, 60)
    player.press("space")
    player.finish_match("paper")
    assert [record.result for record in match.records] == ["win"] * 3
    player.press("escape")
    assert player.game.is_finished


@pytest.mark.parametrize("mode", ["duel", "group", "king"])
def test_one_person_alone_is_told_to_wait_and_leaves_by_gesture(sit, mode):
    player = sit(mode=mode)
    start(player)
    player.show("rock", 20)
    assert "Waiting for another player" in player.read()
    assert player.engine.rounds == 0
    for shape, seconds in (("paper", 2.5), ("scissors", 1.3), ("rock", 1.3)):
        player.show(shape, seconds)
    assert player.scene == "Title"


def row(player, *shapes, first_track=1):
    return lambda: [
        sighting(player.throwing(shape)(), first_track + place, x=1 - 0.3 * place, size=0.07)
        for place, shape in enumerate(shapes)
    ]


def test_a_group_names_an_unread_hand_and_then_its_winner(sit):
    player = sit(mode="group")
    start(player)
    assert player.context.eyes.looks_far
    player.show_until(row(player, "paper", "other", "rock"), lambda: player.engine.record)
    assert "I could not read: Yellow" in player.read()
    player.show_until(row(player, "rock", "rock", "paper"), lambda: player.scene == "Summary")
    assert "Purple wins!" in player.read()
    player.show(row(player, "rock", "rock", "paper", first_track=11), 0.2)
    assert {track: name for track, (name, _) in player.game.scene.tags().items()} == {13: "Purple"}


def test_a_draw_with_an_unread_hand_is_called_a_draw(sit):
    player = sit(mode="group")
    start(player)
    throws = row(player, "paper", "other", "rock", "scissors")
    player.show_until(throws, lambda: player.engine.record)
    assert all(words in player.read() for words in ("A draw!", "I could not read: Yellow"))


def test_the_menu_by_hand_and_by_mouse(player):
    player.show("scissors", 2)
    player.show("rock", 1.5)
    assert player.scene == "Games"
    player.press("m")
    place = player.canvas.point(player.game.scene.places()[5].center)
    player.send(pygame.MOUSEBUTTONDOWN, button=1, pos=place)
    assert player.scene == "Stats"


def test_the_menus_demo_is_not_logged_or_kept_and_uses_the_shipped_weights(player, home):
    lines, eyes = logged(player), player.context.eyes
    eyes.use_taught(home / "taught.onnx")
    player.choose("demo")
    assert eyes.weights.name == "janken.onnx"
    player.finish_match("paper")
    player.press("m")
    assert (lines, home.exists(), eyes.weights.name) == ([], False, "taught.onnx")


def test_no_camera_offers_the_keyboard_and_the_demo(player):
    player.pipeline.state = CameraState.MISSING
    assert all(words in player.read() for words in ("No camera", "keyboard", "demo"))
    player.press("k", "s")
    player.show_until(None, lambda: player.engine.record)
    assert player.engine.record.player == "scissors"
    player.show(None, 60)
    assert (player.scene, player.engine.rounds) == ("Pause", 4)


def test_two_players_by_keyboard(sit):
    player = sit(mode="duel")
    player.pipeline.state = CameraState.MISSING
    player.press("space", "2", "0")
    player.show_until(None, lambda: player.engine.record)
    assert player.engine.record.hands == ("paper", "scissors")


def test_macos_says_where_the_permission_is(player, monkeypatch):
    monkeypatch.setattr(sys, "platform", "darwin")
    player.pipeline.state = CameraState.MISSING
    assert "Privacy & Security" in player.read()


def test_a_slow_camera_gets_a_hint(player):
    player.pipeline.is_slow = True
    player.show(None, 0.1)
    assert "More light" in player.read()


@pytest.mark.parametrize(
    ("state", "words"),
    [("missing", "No camera"), ("frozen", "frozen"), ("black", "black"), ("busy", "in use")],
)
def test_a_camera_fault_voids_one_round_and_keeps_the_score(player, state, words):
    match = start(player)
    player.show_until(player.throwing("paper"), lambda: player.engine.rounds == 1)
    player.show_until("rock", lambda: player.engine.round.has_begun)
    player.pipeline.state = CameraState(state)
    player.show(None, 30)
    assert words in player.read()
    assert (match.score, [r.ruling.fault for r in match.records]) == ((1, 0), [None, Fault.CAMERA])
    player.pipeline.state = CameraState.LIVE
    player.finish_match("paper")


def test_a_jump_in_the_clock_voids_the_round(player):
    start(player)
    player.show_until("rock", lambda: player.engine.round.has_begun)
    player.show("paper", 3, step=3)
    assert player.engine.record.ruling.fault is Fault.INTERRUPTED


@pytest.mark.parametrize("tempo", ["auto", "follow", "normal"])
def test_an_empty_room_plays_no_rounds(sit, tempo):
    player = sit(tempo=tempo)
    start(player)
    player.show(None, 30)
    assert (player.engine.rounds, player.said.count("invite_show")) == (0, 1)
    assert "Hold up your fist" in player.read()


def test_a_workers_error_replaces_the_picture(player):
    player.pipeline.error = MemoryError("out of it")
    assert "MemoryError: out of it" in player.read()


def test_settings_are_kept(player, home):
    player.choose("Opponent", "Dicey", "Settings", "Drill pace", "Voice", "Motion", "Language")
    assert History(home).settings() == {
        "opponent": "random",
        "pace": "slow",
        "voice": "60",
        "motion": "reduced",
        "language": "ja",
    }
    assert "じゃんけんぽん" in player.read()


def test_cameras_are_switched_by_name_and_remembered(player, monkeypatch, home):
    monkeypatch.setattr(context_module, "list_cameras", lambda _: {0: "Built-in", 2: "Desk camera"})
    player.pipeline.source = camera = Camera(0)
    player.press("c")
    assert (camera.index, History(home).settings()) == (2, {"camera": "Desk camera"})
    assert "Desk camera" in player.read()


def test_a_home_that_cannot_be_written_does_not_stop_play(player, home):
    home.write_text("in the way")
    start(player)
    player.finish_match("paper")
    assert "Cannot save" in player.read()


@pytest.mark.parametrize("seed", range(6))
def test_random_input_never_crashes_sticks_or_scores_twice(player, seed):
    rng, lines, modes = random.Random(seed), logged(player), {}
    keys = ["space"] * 3 + ["up", "down", "down", *"dlkvrpswz1238", "m"]
    for step in range(500):
        chance = rng.random()
        if step % 50 == 0:
            player.context.to_menu()
            player.context.start(rng.choice(["match", "match", "duel", "drill", "group", "king"]))
        if chance < 0.1:
            player.press(rng.choice(keys))
        elif chance < 0.13:
            player.pipeline.state = rng.choice([*CameraState, *[CameraState.LIVE] * 15])
        elif chance < 0.15:
            player.show(None, 0, step=rng.choice([0.7, 30, 3600]))
        else:
            tracks = rng.sample(range(1, 5), rng.choice([0, 1, 1, 2, 3, 4]))
            shapes = [*CLASSES, "rock", "rock"]
            player.show(
                [sighting(rng.choice(shapes), t, x=0.3 * t) for t in tracks], rng.uniform(0, 2), 0.1
            )
        if player.engine.has_started and not player.context.is_demo:
            modes[id(player.engine.mode)] = player.engine.mode
        if chance > 0.85:
            player.read()
    player.context.to_menu()
    player.show(None, 0.1)
    scored = [[record.decided_at for record in mode.records] for mode in modes.values()]
    assert all(times == sorted(set(times)) for times in scored)
    assert sum(map(len, scored)) == len(lines) > 5
    player.pipeline.state = CameraState.LIVE
    player.context.settings["tempo"], player.context.settings["opponent"] = "auto", "rocky"
    player.context.start("match")
    player.show(None, 0.1)
    player.finish_match("paper")


def test_only_a_pointer_that_moves_picks_a_row(player):
    place = player.canvas.point(player.game.scene.places()[2].center)
    player.send(pygame.MOUSEMOTION, pos=place, rel=(9, 9))  # as the window opens
    player.show(None, 2)
    player.send(pygame.MOUSEMOTION, pos=place, rel=(0, 0))
    assert player.game.scene.selected == 0
    player.send(pygame.MOUSEMOTION, pos=place, rel=(1, 0))
    assert player.game.scene.selected == 2


def test_the_robot_owns_up_and_the_summary_says_how_to_go_on(sit):
    player = sit(opponent="robot")
    start(player)
    player.show_until("rock", lambda: player.engine.record)
    assert "I cheated, in 6" in player.read()
    player.show_until("rock", lambda: player.scene == "Summary")
    player.show("rock", 5)
    assert "Open your hand" in player.read()


def test_the_summary_names_a_habit(sit):
    player = sit(opponent="random")
    while player.engine.rounds < 10:
        start(player)
        player.finish_match("paper")
    rounds = player.engine.rounds
    assert f"You played paper {rounds} times out of {rounds}" in player.read()


@pytest.mark.parametrize(("motion", "moves"), [("full", True), ("reduced", False)])
def test_a_win_is_celebrated_with_as_much_motion_as_is_wanted(sit, motion, moves):
    player, pictures = sit(motion=motion), set()
    start(player)
    player.finish_match("paper")
    for _ in range(2):
        player.show(None, 1)
        player.read()
        pictures.add(pygame.image.tobytes(player.canvas.surface, "RGB"))
    assert (len(pictures) > 1) == moves


def test_with_the_camera_lost_no_offered_key_ends_the_match(player):
    match = start(player)
    player.show_until(player.throwing("paper"), lambda: player.engine.rounds == 1)
    player.pipeline.state = CameraState.MISSING
    player.press("v", "space", "v", "k", "space", "p")
    player.show_until(None, lambda: player.engine.rounds == 2)
    assert (player.engine.mode, match.score) == (match, (2, 0))
