"""The computer's ways of choosing a hand. This is a public interface."""

import random
from collections.abc import Callable
from typing import Protocol

from janken.errors import InputError
from janken.game.rules import Result, hand_to
from janken.hands import HANDS, Hand

PATIENCE = 3  # draws in a row, after which a character tries any hand, so that a match can end

# Each character's next hand, from the player's last hand and its own.
HABITS: dict[str, Callable[[Hand, Hand], Hand]] = {
    "rocky": lambda player, own: Hand.ROCK,
    "loopy": lambda player, own: hand_to(Result.WIN, against=own),
    "echo": lambda player, own: player,
    "foxy": lambda player, own: hand_to(Result.WIN, against=player),
}
LADDER = (*HABITS, "learner")
OPPONENTS = ("learner", "random", "robot", *HABITS)


class UnknownOpponentError(InputError, ValueError):
    pass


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


class Character(RandomOpponent):
    """Has one habit, which an attentive child can find and beat."""

    def __init__(self, name: str, seed: int | None) -> None:
        super().__init__(seed)
        self.name = name
        self._draws = 0
        self._last = self._rng.choice(HANDS), self._rng.choice(HANDS)

    def choose(self) -> Hand:
        return super().choose() if self._draws >= PATIENCE else HABITS[self.name](*self._last)

    def observe(self, player: Hand, computer: Hand) -> None:
        self._last = player, computer
        self._draws = self._draws + 1 if player is computer else 0


def make_opponent(name: str, seed: int | None = None) -> Opponent:
    if name not in OPPONENTS:
        raise UnknownOpponentError(f"no opponent '{name}': choose from {', '.join(OPPONENTS)}")
    if name == "learner":
        from janken.game.learner import Learner  # numpy would slow `--help`

        return Learner(seed)
    if name in HABITS:
        return Character(name, seed)
    return Robot(seed) if name == "robot" else RandomOpponent(seed)
