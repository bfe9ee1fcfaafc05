import math
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from janken.game.ruling import Fault
from janken.hands import CLASSES
from tests.helpers import Played, on_the_beat, sighting

PON, WAIT = 2.4, 0.65
every_rate = pytest.mark.parametrize("fps", [10, 15, 30, 60])


def rule(script, fps=30, mode="match"):
    return Played(script, fps, rounds=1, mode=mode).records[0].ruling


def hands(ruling):
    return [hand for hand in ruling.hands if hand]


def throw(shape, at):
    return lambda t: shape if t >= PON + at - 1e-6 else "rock"


def test_nobody_there():
    assert rule(lambda t: None).fault is Fault.NO_HAND


@every_rate
@pytest.mark.parametrize("at", [-0.5, -0.2, 0, 0.2, 0.5, 0.6])
@pytest.mark.parametrize("shape", ["paper", "scissors"])
def test_a_throw_locks_soon_and_never_before_pon(shape, at, fps):
    ruling = rule(throw(shape, at), fps)
    assert hands(ruling) == [shape]
    assert max(PON, PON + at + 0.1) - 1e-3 <= ruling.locked_at <= PON + max(at, 0) + 0.1 + 2 / fps


@every_rate
@pytest.mark.parametrize(
    ("script", "shape"), [(lambda t: "rock", "rock"), (lambda t: "paper", "paper")]
)
def test_a_held_shape_waits(script, shape, fps):
    ruling = rule(script, fps)
    assert hands(ruling) == [shape]
    assert WAIT - 0.001 <= ruling.locked_at - PON <= WAIT + 0.001 + 1 / fps


@every_rate
@pytest.mark.parametrize("bad", ["paper", "other", None])
@pytest.mark.parametrize("at", [-0.3, 0, 0.2, 0.55])
def test_one_bad_frame_decides_nothing(at, bad, fps):
    ruling = rule(lambda t: bad if round(t * fps) == round((PON + at) * fps) else "rock", fps)
    assert hands(ruling) == ["rock"]
    assert ruling.locked_at >= PON + WAIT - 0.001


@every_rate
def test_an_in_between_frame_decides_nothing(fps):
    script = lambda t: "rock" if t < PON else "scissors" if t < PON + 0.06 else "paper"  # noqa: E731
    assert hands(rule(script, fps)) == ["paper"]


@every_rate
def test_a_swinging_fist_is_not_rock_yet(fps):
    def script(t):
        return "paper" if t > PON + 0.9 else [sighting("rock", y=0.5 + 0.12 * math.sin(t * 15))]

    assert hands(rule(script, fps)) == ["paper"]


def test_a_fist_that_never_stops_is_void():
    assert rule(lambda t: [sighting("rock", y=0.5 + 0.12 * math.sin(t * 15))]).fault is Fault.MOVING


@every_rate
def test_a_fist_that_is_slowly_opening_is_not_rock(fps):
    def script(t):
        opened = min(max((t - PON - 0.35) / 0.6, 0), 1)
        return "paper" if opened == 1 else [sighting("rock", sure=0.97 - 0.7 * opened)]

    assert hands(rule(script, fps)) == ["paper"]


@every_rate
def test_a_fist_that_comes_into_view_late_is_still_the_chant(fps):
    script = lambda t: None if t < PON - 0.1 else throw("scissors", 0.4)(t)  # noqa: E731
    assert hands(rule(script, fps)) == ["scissors"]


@every_rate
def test_a_vanishing_hand_is_void(fps):
    assert rule(lambda t: "rock" if t < PON + 0.2 else None, fps).fault is Fault.HAND_LEFT


@pytest.mark.parametrize("hand", [sighting("other"), sighting("paper", sure=0.5)])
def test_no_clear_throw_is_void(hand):
    assert rule(lambda t: "rock" if t < PON else [hand]).fault is Fault.UNCLEAR


@every_rate
@pytest.mark.parametrize("since", [0, PON - 0.1, PON + 0.1])
def test_a_second_hand_is_not_the_players(since, fps):
    def script(t):
        second = [sighting("scissors", track=2, x=0.15, size=0.4)] if t >= since else []
        return [*second, sighting(throw("paper", 0.4)(t))]

    assert hands(rule(script, fps)) == ["paper"]


def test_a_resting_hand_does_not_inherit_the_round():
    def script(t):
        return [sighting("paper", track=2, x=0.2), *([sighting("rock")] if t < PON else [])]

    assert rule(script).fault is Fault.HAND_LEFT


@every_rate
def test_a_hand_lost_in_the_blur_is_picked_up_again(fps):
    def script(t):
        return "rock" if t < PON - 0.1 else None if t < PON + 0.1 else [sighting("paper", 7, x=1.1)]

    assert hands(rule(script, fps)) == ["paper"]


@pytest.mark.parametrize("fps", [1, 2, 4])
@pytest.mark.parametrize("shape", ["rock", "paper"])
def test_deadlines_stretch_for_a_slow_network(shape, fps):
    assert hands(rule(throw(shape, 0.4), fps)) == [shape]


def test_two_players_keep_their_sides_when_they_cross():
    def script(t):
        nearer = 0.4 * min(t / PON, 1)
        return [
            sighting(throw("paper", 0)(t), 1, x=1.0 - nearer),
            sighting(throw("scissors", 0.3)(t), 2, x=0.3 + nearer),
        ]

    ruling = rule(script, mode="duel")
    assert hands(ruling) == ["paper", "scissors"]  # the camera's right is the screen's left
    assert ruling.locked_at == pytest.approx(PON + 0.4)


def test_two_players_need_both_hands():
    ruling = rule(lambda t: [sighting("rock", x=1.0)], mode="duel")
    assert (ruling.fault, ruling.unread) == (Fault.NO_HAND, (1,))


@given(
    st.lists(st.sampled_from([*CLASSES, None]), min_size=1, max_size=40), st.sampled_from([5, 30])
)
def test_any_frames_end_in_a_ruling_after_pon(shapes, fps):
    ruling = rule(lambda t: shapes[round(t * fps) % len(shapes)], fps)
    assert bool(hands(ruling)) != bool(ruling.fault)
    assert ruling.fault or (ruling.locked_at >= PON - 1e-3 and hands(ruling)[0] in shapes)


@every_rate
def test_a_gently_swinging_fist_is_not_locked(fps):
    def script(t):
        y = 0.5 + 18 / 480 * math.cos(2 * math.pi * t / 0.4)
        return "paper" if t > PON + 1 else [sighting("rock", y=y, size=0.4)]

    played = Played(script, fps, rounds=1)
    assert [event.player for event in played.events if event.kind == "result"] == ["paper"]


@pytest.mark.parametrize("late", [0.7, 0.8, 0.9, 1.1, 1.3])
def test_a_slow_paper_is_never_left_as_rock(late):
    played = Played(throw("paper", late), rounds=1)
    kinds = [event.kind for event in played.events if event.kind not in ("chosen", "beat")]
    (line,), (record,) = played.lines, played.records
    assert kinds == ["result", "undo", "result"]
    if late < 1:  # too soon to have seen the computer's hand
        assert line["player"] == "paper"
    else:
        assert (line["player"], line["computer"], record.ruling.fault) == (None, None, "too_late")
    assert played.engine.mode.records == [record]


def test_it_learns_to_wait_for_a_slow_player():
    played = Played.watching(on_the_beat("scissors", late=1.1), rounds=4, opponent="random")
    assert [line["player"] for line in played.lines] == [None, *["scissors"] * 3]
    assert [event.kind for event in played.events].count("undo") == 1


@pytest.mark.parametrize("after", ["rock", None])
def test_a_throw_that_is_over_by_pon_is_too_early(after):
    script = lambda t: "rock" if t < PON - 0.9 else "paper" if t < PON - 0.3 else after  # noqa: E731
    assert rule(script).fault is Fault.TOO_EARLY


@pytest.mark.parametrize(
    ("probs", "read"), [((0.02, 0.68, 0.02, 0.28), "paper"), ((0.02, 0.68, 0.28, 0.02), None)]
)
def test_only_a_doubt_between_two_throws_leaves_a_labelled_hand_unread(probs, read):
    ruling = rule(lambda t: "rock" if t < PON else [replace(sighting("paper"), probs=probs)])
    assert ruling.hands == (read,)


def test_a_less_sure_shape_counts_once_it_has_lasted():
    ruling = rule(lambda t: "rock" if t < PON else [sighting("paper", sure=0.8)])
    assert hands(ruling) == ["paper"]
    assert ruling.locked_at >= PON + 0.299


def test_sideways_scissors_under_a_resting_hand_are_a_throw():
    def script(t):
        lower = sighting("rock", y=0.6, size=0.2)
        if t >= PON:
            lower = replace(sighting("scissors"), box_xyxy=(0.4, 0.52, 0.8, 0.68))
        return [lower, sighting("other", 2, y=0.42, size=0.2)]

    assert hands(rule(script)) == ["scissors"]


def test_the_palm_that_a_fist_lands_on_is_not_the_player():
    palm = replace(sighting("paper", 2), box_xyxy=(0.35, 0.6, 0.85, 0.75))
    assert hands(rule(lambda t: [palm] if t < 1 else [palm, sighting("rock", size=0.2)])) == [
        "rock"
    ]


def test_a_throw_that_is_gone_just_before_pon_counts():
    def script(t):
        if t < PON - 0.1:
            return throw("scissors", -0.5)(t)
        return [sighting("paper", 2, x=0.2)] if t > PON + 0.1 else None

    assert hands(rule(script)) == ["scissors"]
