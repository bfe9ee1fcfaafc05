import pickle
import random

import pytest

from janken import Hand, make_opponent
from janken.game import patterns
from janken.game.rules import Result, hand_to, judge

HANDS = list(Hand)


def net_wins(opponent, strategy, rounds):
    history = [(Hand.ROCK, Hand.ROCK)]
    for _ in range(rounds):
        history.append((strategy(history), opponent.choose()))
        opponent.observe(*history[-1])
    results = [judge(*pair) for pair in history[1:]]
    return (results.count(Result.LOSE) - results.count(Result.WIN)) / rounds


def test_an_unknown_name_lists_the_known_ones():
    with pytest.raises(ValueError, match="learner, random, robot"):
        make_opponent("clever")


@pytest.mark.parametrize("name", ["learner", "random"])
def test_the_first_hand_cannot_be_known(name):
    assert {make_opponent(name, seed).choose() for seed in range(20)} == set(Hand)


@pytest.mark.parametrize(
    "strategy",
    [
        lambda history: Hand.SCISSORS,
        lambda history: HANDS[len(history) % 3],
        lambda history: history[-1][1],
        lambda history: hand_to(Result.WIN, history[-1][1]),
        lambda history: HANDS[[0, 0, 1, 2, 2, 1, 0][len(history) % 7]],
    ],
)
def test_the_learner_finds_patterns(strategy):
    assert net_wins(make_opponent("learner", 0), strategy, 150) > 0.6


def test_the_learner_plays_at_random_against_a_copy_of_itself():
    twin = make_opponent("learner", 1)

    def outguess(history):
        if len(history) > 1:
            twin.observe(*history[-1])
        return hand_to(Result.WIN, twin.choose())

    assert net_wins(make_opponent("learner", 0), outguess, 1000) > -0.1


def test_the_learner_does_not_grow_for_ever(monkeypatch):
    monkeypatch.setattr(patterns, "MOST_REMEMBERED", 500)
    learner, rng = make_opponent("learner", 0), random.Random(0)
    net_wins(learner, lambda _: rng.choice(HANDS), 2000)
    assert len(pickle.dumps(learner)) < 100_000


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("rocky", lambda player, own: Hand.ROCK),
        ("loopy", lambda player, own: HANDS[(HANDS.index(own) + 1) % 3]),
        ("echo", lambda player, own: player),
        ("foxy", lambda player, own: HANDS[(HANDS.index(player) + 1) % 3]),
    ],
)
def test_a_characters_hint_is_enough_to_beat_it(name, expected):
    knowing = lambda history: hand_to(Result.WIN, expected(*history[-1]))  # noqa: E731
    assert net_wins(make_opponent(name, 0), knowing, 50) < -0.9


@pytest.mark.parametrize("name", ["rocky", "echo"])
def test_a_fist_does_not_draw_for_ever(name):
    opponent, hands = make_opponent(name, 0), []
    for _ in range(30):
        hands.append(opponent.choose())
        opponent.observe(Hand.ROCK, hands[-1])
    assert set(hands[1:]) != {Hand.ROCK}
