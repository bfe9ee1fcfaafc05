import hashlib
import random

import pytest

from janken.game.chant import CHANTS
from janken.game.commitment import Commitment
from janken.game.gestures import Hold
from janken.game.habits import Habit, find_habit
from janken.game.rules import Result, hand_to, judge
from janken.hands import Hand
from tests.helpers import film, sighting

ROCK, PAPER, SCISSORS = Hand


@pytest.mark.parametrize(("winner", "loser"), [(ROCK, SCISSORS), (SCISSORS, PAPER), (PAPER, ROCK)])
def test_who_beats_whom(winner, loser):
    assert [judge(winner, loser), judge(loser, winner), judge(loser, loser)] == [
        "win",
        "lose",
        "draw",
    ]
    assert hand_to(Result.WIN, loser) is winner
    assert hand_to(Result.LOSE, winner) is loser


def test_anyone_can_check_a_commitment_and_nobody_can_guess_it():
    sealed = Commitment(PAPER)
    assert hashlib.sha256(f"paper:{sealed.salt}".encode()).hexdigest()[:12] == sealed.digest
    assert Commitment(PAPER).digest != sealed.digest


def test_no_habit_without_the_counts_for_one():
    assert find_habit([]) is None
    assert find_habit([(ROCK, PAPER)] * 3) is None
    assert find_habit([(Hand(a), Hand(b)) for a in Hand for b in Hand]) is None


def test_habit_after_losing():
    losses = [(ROCK, PAPER), (SCISSORS, ROCK)] * 6
    rounds = [step for loss in losses for step in (loss, (PAPER, hand_to(Result.WIN, ROCK)))]
    assert find_habit(rounds) == Habit(Result.LOSE, PAPER, 12, 12)


def fired(hold, script):
    return [seen.captured_at for seen in film(script, seconds=3) if hold.see(seen)]


def test_a_held_fist_fires_through_one_bad_frame():
    times = fired(Hold((ROCK,)), lambda t: "paper" if round(t * 30) == 12 else "rock")
    assert times[0] == pytest.approx(0.9, abs=0.04)


def test_a_brief_or_left_over_fist_does_not_fire():
    assert fired(Hold((ROCK,)), lambda t: "rock" if t < 0.6 else None) == []
    assert fired(Hold((ROCK,), stale=ROCK), lambda t: "rock") == []
    assert fired(Hold((ROCK,), stale=ROCK), lambda t: None if 1 < t < 1.5 else "rock")


def test_under_one_random_player_in_a_hundred_is_ever_told_of_a_habit():
    rng, told = random.Random(0), 0
    for _ in range(400):
        rounds = [(rng.choice(list(Hand)), rng.choice(list(Hand))) for _ in range(70)]
        told += any(find_habit(rounds[:count]) for count in range(7, 71, 7))
    assert told < 4


@pytest.mark.parametrize(
    "hands",
    [
        [sighting("rock", size=38 / 480)],
        [sighting("rock", y=0.95)],
        [sighting("rock", size=0.2), sighting("other", 2, x=0.2)],
        [sighting("rock", sure=0.34)],
    ],
    ids=["far away", "lowered", "behind the player's", "unclear"],
)
def test_only_the_nearest_raised_hand_works_a_menu(hands):
    assert fired(Hold((ROCK,)), lambda t: hands) == []


def test_extra_pumps_repeat_the_first_word_and_leave_the_rest_in_order():
    words = CHANTS["english"].words_for(5)
    assert words == ("rock", "rock", "rock", "paper", "scissors", "shoot")
