"""The plainest pattern in someone's play, if chance is a poor explanation of it."""

import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass

from janken.game.rules import DECIDED, Result, judge
from janken.hands import HANDS, Hand

BY_CHANCE_AT_MOST = 0.01  # strict, because fifteen patterns are tried


@dataclass(frozen=True)
class Habit:
    after: Result | None  # None: in any round
    hand: Hand | None  # None: the same hand again
    times: int
    out_of: int

    @property
    def chance(self) -> float:
        """Of at least this many, from someone who plays at random."""
        n = self.out_of
        ways: int = sum(math.comb(n, k) * 2 ** (n - k) for k in range(self.times, n + 1))
        return ways / int(3**n)


def find_habit(rounds: Sequence[tuple[Hand, Hand]]) -> Habit | None:
    """`rounds` holds the player's hand and the computer's."""
    played = [player for player, _ in rounds]
    habits = [Habit(None, hand, played.count(hand), len(played)) for hand in HANDS]
    for result in DECIDED:
        steps = [(a[0], b[0]) for a, b in itertools.pairwise(rounds) if judge(*a) is result]
        habits.append(Habit(result, None, sum(old is new for old, new in steps), len(steps)))
        habits += [Habit(result, h, sum(new is h for _, new in steps), len(steps)) for h in HANDS]
    best = min(habits, key=lambda habit: habit.chance)
    return best if best.chance <= BY_CHANCE_AT_MOST else None
