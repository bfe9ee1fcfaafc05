import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from janken.game.chant import FULL, chant_from
from janken.game.players import Sides
from janken.game.referee import Fault, Timing
from janken.game.round import Round
from janken.hands import CLASSES
from tests.helpers import film, sighting

PON = 2.4
every_rate = pytest.mark.parametrize("fps", [10, 15, 30, 60])


def rule(script, fps=30, sides=None):
    played = Round(chant_from(0, FULL), Timing(), sides)
    for seen in film(script, fps):
        played.see(seen)
    return played.ruling


def hands(ruling):
    return [throw.hand for throw in ruling.throws]


def throw(shape, at):
    return lambda t: shape if t >= PON + at - 1e-6 else "rock"


def test_nobody_there():
    assert rule(lambda t: None).fault is Fault.NO_HAND


@every_rate
@pytest.mark.parametrize("at", [-0.2, 0, 0.2, 0.5])
@pytest.mark.parametrize("shape", ["paper", "scissors"])
def test_a_throw_locks_soon_and_never_before_pon(shape, at, fps):
    ruling = rule(throw(shape, at), fps)
    assert hands(ruling) == [shape]
    assert max(PON, PON + at + 0.1) - 1e-3 <= ruling.locked_at <= PON + max(at, 0) + 0.1 + 2 / fps


@every_rate
@pytest.mark.parametrize(
    ("script", "shape"), [(lambda t: "rock", "rock"), (throw("paper", -0.6), "paper")]
)
def test_a_held_shape_waits(script, shape, fps):
    ruling = rule(script, fps)
    assert hands(ruling) == [shape]
    assert 0.549 <= ruling.locked_at - PON <= 0.551 + 1 / fps


@every_rate
@pytest.mark.parametrize("bad", ["paper", "other", None])
@pytest.mark.parametrize("at", [-0.3, 0, 0.2, 0.55])
def test_one_bad_frame_decides_nothing(at, bad, fps):
    ruling = rule(lambda t: bad if round(t * fps) == round((PON + at) * fps) else "rock", fps)
    assert hands(ruling) == ["rock"]
    assert ruling.locked_at >= PON + 0.549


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

    ruling = rule(script, sides=Sides())
    assert hands(ruling) == ["paper", "scissors"]  # the camera's right is the screen's left
    assert ruling.locked_at == pytest.approx(PON + 0.4)


def test_two_players_need_both_hands():
    ruling = rule(lambda t: [sighting("rock", x=1.0)], sides=Sides())
    assert (ruling.fault, ruling.faulty_side) == (Fault.NO_HAND, 1)


@given(
    st.lists(st.sampled_from([*CLASSES, None]), min_size=1, max_size=40), st.sampled_from([5, 30])
)
def test_any_frames_end_in_a_ruling_after_pon(shapes, fps):
    ruling = rule(lambda t: shapes[round(t * fps) % len(shapes)], fps)
    assert bool(ruling.throws) != bool(ruling.fault)
    assert ruling.fault or (ruling.locked_at >= PON - 1e-3 and hands(ruling)[0] in shapes)
