"""The computer's ways of choosing a hand. This is a public interface."""

import random
from typing import Protocol

from janken.game.rules import Result, hand_to
from janken.hands import HANDS, Hand

OPPONENTS = ("learner", "random", "robot")


class Opponent(Protocol):
    name: str

    def choose(self) -> Hand: ...

    def observe(self, player: Hand, computer: Hand) -> None: ...


class RandomOpponent:
    name = "random"

    def __init__(self, seed: int | None) -> None:
        self._rng = random.Random(seed)

    def choose(self) -> Hand:
        return self._rng.choice(HANDS)

    def observe(self, player: Hand, computer: Hand) -> None:
        """The past has no bearing on a random choice."""


class Robot(RandomOpponent):
    """Cheats: a match shows it the player's hand. Asked to `choose` blind, it can only guess."""

    name = "robot"

    def answer(self, player: Hand) -> Hand:
        return hand_to(Result.WIN, against=player)


def make_opponent(name: str, seed: int | None = None) -> Opponent:
    if name not in OPPONENTS:
        raise ValueError(f"no opponent '{name}': choose from {', '.join(OPPONENTS)}")
    if name == "learner":
        from janken.game.learner import Learner  # numpy would slow `--help`

        return Learner(seed)
    return Robot(seed) if name == "robot" else RandomOpponent(seed)
