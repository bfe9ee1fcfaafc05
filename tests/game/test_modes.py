import math
import random
from dataclasses import replace

import pytest

from janken.game.modes.drill import QUESTIONS
from janken.game.rules import Result, hand_to
from janken.game.ruling import Fault
from janken.hands import HANDS
from tests.helpers import Played, on_the_beat, sighting, swinging
from tools.swings import Swing, random_swing

R, P, S = "rock", "paper", "scissors"


def test_a_match_runs_to_three_wins_with_the_short_chant_after_a_draw():
    plan = [Result.DRAW, Result.WIN, None, Result.LOSE, Result.WIN, Result.WIN]

    def peeking(engine):
        wanted = plan[engine.rounds]
        return wanted and hand_to(wanted, engine.mode.commitment.hand)

    played = Played.watching(on_the_beat(peeking), rounds=6, opponent="random")
    assert [line["result"] for line in played.lines] == [result or "void" for result in plan]
    assert (played.events[-1].kind, played.events[-1].score) == ("match_end", [3, 1])
    chants = " ".join(beat.word + "," * beat.is_last for beat in played.beats).split(", ")
    assert chants[:3] == ["sai showa guu jan ken pon", "ai kode sho", "sai showa guu jan ken pon"]


def test_a_void_round_reveals_nothing():
    played = Played(lambda t: None, rounds=1)
    assert (played.lines[0]["computer"], played.records[0].commitment) == (None, None)


def test_a_hand_that_was_shown_and_undone_is_not_simply_played_again():
    repeats = 0
    for seed in range(30):
        script = on_the_beat(lambda engine: P, late=1.2)
        events = Played.watching(script, fps=10, rounds=2, seed=seed, opponent="rocky").events
        first, second = [event.computer for event in events if event.kind == "chosen"]
        repeats += first is second
    assert repeats < 20


def test_the_robot_always_wins_and_makes_no_promise():
    played = Played.watching(on_the_beat(S), rounds=3, opponent="robot")
    assert played.events[-1].score == [0, 3]
    assert "chosen" not in [event.kind for event in played.events]
    assert played.records[0].reaction == pytest.approx(0.1, abs=0.04)


def drill(delay, **choices):
    held = [R]

    def script(engine, now):
        if engine.mode.question and now >= engine.round.conductor.pon_at + delay:
            held[0] = engine.mode.question.answer
        return held[0]

    return Played.watching(script, fps=15, rounds=QUESTIONS, mode="drill", **choices)


def test_the_drill_times_right_answers_and_quickens():
    engine = drill(0.6).engine
    assert engine.mode.score == (QUESTIONS, QUESTIONS)
    assert engine.mode.tally.reaction == pytest.approx(0.6, abs=0.07)
    assert engine.round.timing.void < 1.2


def test_the_slow_pace_suits_a_slow_player():
    assert drill(2.2).engine.mode.tally.right < 6
    assert drill(2.2, pace="slow").engine.mode.tally.right == QUESTIONS


def test_keeping_still_scores_nothing_in_the_drill():
    assert {record.ruling.fault for record in drill(99).records} == {Fault.TOO_SLOW}


def test_a_seed_repeats_the_rounds():
    def log(seed):
        return Played(lambda t: HANDS[int(t / 7) % 3], 10, 90, rounds=12, seed=seed).lines

    assert log(1) == log(1) != log(2)
    assert [line["round"] for line in log(1)] == list(range(1, 13))


def row(shapes, first_track=1):
    """Left to right on the screen."""
    return [
        sighting(shape, first_track + place, x=1.2 - 0.2 * place, size=0.08)
        for place, shape in enumerate(shapes)
        if shape
    ]


def group(*rounds, mode="group", extra=lambda engine, now: [], count=None, **choices):
    def script(engine, now):
        is_thrown = on_the_beat(P)(engine, now) == P
        shapes = rounds[engine.rounds] if is_thrown else [R] * (count or len(rounds[0]))
        shapes = shapes(engine) if callable(shapes) else shapes
        return row(shapes, 10 * engine.rounds + 1) + extra(engine, now)  # tracks are lost at times

    return Played.watching(script, fps=15, rounds=len(rounds), mode=mode, **choices)


@pytest.mark.parametrize("tempo", ["normal", "auto"])
def test_losers_drop_out_until_one_is_left(tempo):
    played = group(
        [P] * 4, [R, P, S, S], [R, P, P, P], [S, P, R, R][::-1], [P, S, S, R], tempo=tempo
    )
    assert [(line["result"], line["out"]) for line in played.lines] == [
        ("draw", []),
        ("draw", []),
        ("win", [0]),
        ("draw", []),
        ("win", [1, 2]),
    ]
    assert played.lines[-1]["players"] == [None, S, S, R]
    assert played.events[-1].score == [0, 0, 0, 1]


def test_picking_the_loser_lets_the_winners_go():
    assert group([P, R, P], pick="loser").events[-1].score == [0, 1, 0]


@pytest.mark.parametrize("unread", ["other", None])
def test_nobody_is_put_out_by_an_unread_hand(unread):
    (line,) = group([P, unread, R], players=3).lines
    assert (line["players"], line["result"], line["out"]) == ([P, None, R], "void", [])


@pytest.mark.parametrize("mode", ["group", "king"])
def test_a_throw_before_the_last_player_has_come_does_not_shut_them_out(mode):
    def script(engine, now):
        count = 4 if engine.rounds else 3
        is_thrown = on_the_beat(P)(engine, now) == P
        return row(([R, P, S, S] if is_thrown else [R] * 4)[:count])

    first, second = Played.watching(script, rounds=2, mode=mode, players=4).lines
    assert (first["result"], second["players"]) == ("void", [R, P, S, S])


def test_an_onlooker_does_not_count():
    def onlookers(engine, now):
        behind = sighting(R, 98, x=0.3, y=0.2, size=0.03)
        return [behind, *([sighting(R, 99, x=0.95, y=0.3, size=0.09)] if engine.rounds else [])]

    assert [line["players"] for line in group([S] * 3, [S, S, P], extra=onlookers).lines] == [
        [S] * 3,
        [S, S, P],
    ]


def test_in_king_those_who_do_not_beat_the_computer_sit_down():
    def against(*results):
        return lambda engine: [
            hand_to(Result(r), engine.mode.commitment.hand) if r else "other" for r in results
        ]

    rounds = against("lose", "draw", "draw", "lose"), against("win", "draw", None, "lose")
    played = group(*rounds, mode="king", count=4)
    assert [(line["result"], line["out"]) for line in played.lines] == [
        ("lose", []),
        ("win", [1, 3]),
    ]


@pytest.mark.parametrize("players", [2, 4, 6])
def test_a_group_sets_its_own_pace(players):
    rng = random.Random(players)
    swing = random_swing(rng, R)
    swings = [
        replace(swing, throw=rng.choice(HANDS), stroke=(0, -rng.uniform(0.5, 1), 0))
        for _ in range(players)
    ]
    lags = [rng.uniform(0, 0.12) for _ in swings]

    def script(t):
        return [
            hand
            for place, swing in enumerate(swings)
            for hand in swinging(swing, t - lags[place], place + 1, 1.2 - 0.2 * place, 0.08, rng)
        ]

    (line,) = Played(script, seconds=swing.formed_at + 1.5, mode="group", tempo="follow").lines
    assert line["players"] == [swing.throw for swing in swings]


@pytest.mark.parametrize("mode", ["duel", "group", "king"])
def test_one_person_alone_gets_one_void_round_at_most(mode):
    played = Played(lambda t: row([R]), 10, 40, mode=mode)
    assert len(played.lines) == 1
    assert Played(lambda t: row([R]), 10, 40, mode=mode, tempo="auto").lines == []


def test_large_furniture_gives_its_seat_up_to_a_player():
    def script(engine, now):
        chair = sighting(R, 9, x=0.7, size=0.4)
        sway, shape = 0.03 * math.sin(10 * now), on_the_beat(P)(engine, now)
        players = [sighting(shape, n, x, 0.5 + sway, 0.1) for n, x in ((1, 0.3), (2, 1.1))]
        return [chair, *players[: 1 + (now > 0.5)]]

    (line,) = Played.watching(script, rounds=1, mode="group", players=2).lines
    assert line["players"] == [P, P]


def test_a_fist_that_swings_into_view_only_for_moments_gets_a_seat():
    def script(engine, now):
        shape = on_the_beat(P)(engine, now)
        third = sighting(R, 10 + int(now / 0.6), 0.3, 0.3 + now % 0.6, 0.08)
        third = [third] if now % 0.6 < 0.2 else []
        return row([shape] * 2) + ([sighting(S, 3, 0.3, 0.5, 0.08)] if shape == P else third)

    assert Played.watching(script, rounds=1, mode="group").lines[0]["players"] == [P, P, S]


SWING = Swing(P, (1.5, 2.0, 2.5), beat=0.5, pause=0, bounce=0.5, opening=0.1, stroke=(0, -1, 0))


def pair_swinging_beside(third):
    def script(t):
        return [*swinging(SWING, t, 1, 1.1, 0.1), *swinging(SWING, t, 2, 0.7, 0.1), *third(t)]

    (line,) = Played(script, seconds=4, mode="group", tempo="follow").lines
    return line["players"]


@pytest.mark.parametrize("shape", HANDS)
def test_one_who_swings_out_of_view_and_lands_with_the_others_plays(shape):
    def third(t):
        return [sighting(shape, 3, 0.3, 0.7, 0.1)] if t > SWING.formed_at else []

    assert pair_swinging_beside(third) == [P, P, shape]


@pytest.mark.parametrize(
    ("since", "x", "size"),
    [(0, 0.3, 0.1), (2.0, 0.3, 0.1), (2.5, 0.3, 0.04), (2.5, 0.58, 0.1)],
    ids=["there all along", "off the beat", "in the background", "a player's other hand"],
)
def test_another_open_hand_does_not_play(since, x, size):
    def third(t):
        return [sighting(S, 3, x, 0.7, size)] if t > since else []

    assert pair_swinging_beside(third) == [P, P]


def test_a_led_round_takes_nobody_who_held_up_no_fist():
    def waving(engine, now):
        return [sighting(S, 99, x=0.3, size=0.08)] if on_the_beat(P)(engine, now) == P else []

    assert group([P, P], extra=waving, tempo="auto").lines[0]["players"] == [P, P]


@pytest.mark.parametrize(
    ("since", "x", "players"),
    [(1.1, 0.55, [P, P]), (0, 0.55, [P, P, None]), (1.1, 0.2, [P, P, None])],
    ids=["a sleeve", "a fist that was held up", "a fist on its own"],
)
def test_what_vanishes_at_the_throw_is_named_as_unread_unless_it_is_a_sleeve(since, x, players):
    def third(t):
        return swinging(SWING, t, 3, x, 0.1) if since <= t < 2.3 else []

    assert pair_swinging_beside(third) == players


def test_a_player_has_the_same_colour_whoever_raises_a_fist_first():
    def colours(delays):
        def script(t):
            return row([R if t > delay else None for delay in delays])

        seats = Played(script, seconds=1.6, mode="group", tempo="follow").engine.mode.seats
        return [seat.number for seat in seats.all]

    assert colours([0, 0.4, 0.8]) == colours([0.8, 0.4, 0]) == [0, 1, 2]


def test_the_first_throws_are_listed_from_where_they_land():
    def script(engine, now):
        since = now - (engine.round.conductor.pon_at or math.inf)
        x = 1.1 - 0.8 * min(1, max(0, 1 + since / 0.5))
        return [sighting(P if since > 0 else R, 1, x, 0.2, 0.1), sighting(R, 2, 0.7, 0.7, 0.1)]

    assert Played.watching(script, rounds=1, mode="group").lines[0]["players"] == [R, P]


def latecomer_beside(box):
    """Two players and one more box have the seats. Another hand shows only at the throw."""

    def script(engine, now):
        shape, sway = on_the_beat(P)(engine, now), 0.03 * math.sin(10 * now)
        players = [sighting(shape, n, x, 0.5 + sway, 0.1) for n, x in ((1, 1.1), (2, 0.7))]
        third = [sighting(S, 3, 0.3, 0.5, 0.1)] if shape == P else []
        return [*players, *box(engine, now, sway), *third]

    return Played.watching(script, rounds=1, mode="group", players=3).lines[0]["players"]


def test_a_sleeve_gives_its_seat_up_to_a_throw():
    def sleeve(engine, now, sway):
        return [replace(sighting(R, 9, 1.21, 0.55 + sway, 0.1), score=0.8)]

    assert latecomer_beside(sleeve) == [P, P, S]


def test_a_player_who_stands_close_keeps_the_seat_when_an_onlooker_waves():
    def close_player(engine, now, sway):
        is_chanting = now < (engine.round.conductor.pon_at or math.inf)
        return [sighting(R, 9, 1.21, 0.55 + sway * is_chanting, 0.1)]

    assert latecomer_beside(close_player) == [R, P, P]


def test_a_box_that_has_stopped_making_a_shape_gives_its_seat_up():
    def lamp(engine, now, sway):
        pon_at = engine.round.conductor.pon_at or math.inf
        shape = R if now < pon_at - 0.6 else "other"
        return [replace(sighting(shape, 9, 0.9, 0.1, 0.1), score=0.6)]

    assert latecomer_beside(lamp) == [P, P, S]


def test_a_plain_hand_that_is_hard_to_read_keeps_its_seat():
    def unclear(engine, now, sway):
        return [sighting(on_the_beat("other")(engine, now), 9, 0.9, 0.1 + sway, 0.1)]

    assert latecomer_beside(unclear) == [P, None, P]


def test_a_throw_stands_when_its_hand_is_withdrawn_and_an_onlooker_waves():
    def script(engine, now):
        since = now - (engine.round.conductor.pon_at or math.inf)
        quick = [sighting(R if since < 0 else P, 1, 1.1, size=0.1)] if since < 0.3 else []
        slow = sighting(
            R if since < 0 else S, 2, 0.7, size=0.1, sure=0.65 if 0 < since < 1.2 else 0.97
        )
        return [*quick, slow, *([sighting(P, 3, 0.2, size=0.1)] if since > 0.7 else [])]

    assert Played.watching(script, rounds=1, mode="group", players=2).lines[0]["players"] == [P, S]
