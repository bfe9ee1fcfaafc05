"""The plainest pattern in someone's play, if chance is a poor explanation of it."""

import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass

from janken.game.rules import DECIDED, Result, judge
from janken.hands import HANDS, Hand

# The patterns' mean Bayes factor against random play is a martingale. So by Ville's inequality it
# ever passes this for at most one random player in a hundred, however often it is looked at.
LEAST_EVIDENCE = 100


@dataclass(frozen=True)
class Habit:
    after: Result | None  # None: in any round
    hand: Hand | None  # None: the same hand again
    times: int
    out_of: int

    @property
    def evidence(self) -> float:
        """The Bayes factor of a liking, with a Beta(2, 1) prior, against one chance in three."""
        k, n = self.times, self.out_of
        if 3 * k <= n:
            return 0.0
        liking = math.log(2) + math.lgamma(k + 2) + math.lgamma(n - k + 1) - math.lgamma(n + 3)
        return math.exp(liking - k * math.log(1 / 3) - (n - k) * math.log(2 / 3))


def find_habit(rounds: Sequence[tuple[Hand, Hand]]) -> Habit | None:
    """`rounds` holds the player's hand and the computer's."""
    played = [player for player, _ in rounds]
    habits = [Habit(None, hand, played.count(hand), len(played)) for hand in HANDS]
    for result in DECIDED:
        steps = [(a[0], b[0]) for a, b in itertools.pairwise(rounds) if judge(*a) is result]
        habits.append(Habit(result, None, sum(old is new for old, new in steps), len(steps)))
        habits += [Habit(result, h, sum(new is h for _, new in steps), len(steps)) for h in HANDS]
    best = max(habits, key=lambda habit: habit.evidence)
    return best if best.evidence / len(habits) >= LEAST_EVIDENCE else None
