import json

import pytest

from janken.engine.headless import play_headless
from janken.engine.session import Choices, Session
from janken.game.modes.drill import QUESTIONS
from janken.game.referee import Fault
from janken.game.rules import Result, hand_to
from janken.hands import Hand
from tests.helpers import film


def play(choices, shape_for):
    """`shape_for` sees the contest and the time, as a player would."""
    session = Session(choices, seed=3)
    contest = session.new_contest()
    session.open_round(contest, 0)
    for seen in film(lambda t: shape_for(contest, t), seconds=200):
        now = seen.captured_at
        if contest.has_shown_result(now):
            if contest.is_over:
                break
            session.open_round(contest, now)
        contest.see(seen)
        session.tick(contest, now)
    return contest


def test_a_match_runs_to_three_wins_with_the_short_chant_after_a_draw():
    plan = [Result.DRAW, Result.WIN, None, Result.LOSE, Result.WIN, Result.WIN]
    chants = {}

    def peeking(match, now):
        chants[match.round.pon_at] = " ".join(beat.word for beat in match.round.chant)
        if match.record or now < match.round.pon_at:
            return "rock"
        wanted = plan[len(match.records)]
        return wanted and hand_to(wanted, match.commitment.hand).value

    match = play(Choices(opponent="random"), peeking)
    assert [record.result for record in match.records] == [r or Result.VOID for r in plan]
    assert match.score == (3, 1)
    assert list(chants.values())[:3] == [
        "saisho wa guu jan ken pon",
        "aiko de sho",
        "saisho wa guu jan ken pon",
    ]


def test_the_robot_always_wins_and_makes_no_promise():
    match = play(
        Choices(opponent="robot"), lambda m, t: "scissors" if t >= m.round.pon_at else "rock"
    )
    assert match.score == (0, 3)
    assert match.commitment is None
    assert match.records[0].reaction == pytest.approx(0.1, abs=0.04)


def answering(delay):
    held = ["rock"]

    def shape(drill, now):
        if drill.question and now >= drill.round.pon_at + delay:
            held[0] = drill.question.answer.value
        return held[0]

    return shape


def test_the_drill_times_right_answers_and_quickens():
    drill = play(Choices("drill"), answering(0.6))
    assert (drill.score.right, drill.score.asked) == (QUESTIONS, QUESTIONS)
    assert drill.score.reaction == pytest.approx(0.6, abs=0.05)
    assert drill.round.timing.void < 1.2


def test_the_slow_pace_suits_a_slow_player():
    assert play(Choices("drill"), answering(2.2)).score.right < 6
    assert play(Choices("drill", pace="slow"), answering(2.2)).score.right == QUESTIONS


def test_keeping_still_scores_nothing_in_the_drill():
    drill = play(Choices("drill"), lambda *_: "paper")
    assert drill.score.right == 0
    assert {record.ruling.fault for record in drill.records} == {Fault.TOO_SLOW}


def test_a_seed_repeats_the_rounds():
    def log(seed):
        session, lines = Session(Choices(), seed, round_limit=12), []
        session.logs.append(lines.append)
        play_headless(film(lambda t: list(Hand)[int(t / 7) % 3].value, seconds=90), session)
        return lines

    assert log(1) == log(1) != log(2)
    assert [json.loads(line)["round"] for line in log(1)] == list(range(1, 13))
