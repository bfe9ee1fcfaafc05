"""Whether one set of weights reads the same photos better than another, beyond chance."""

import math
from dataclasses import dataclass

from janken.datasets.evaluation import Evaluation

Z_95 = 1.959964


def paired_interval(gained: int, lost: int, total: int) -> tuple[float, float]:
    """Bonett and Price's 95% interval for a difference of paired shares. It holds for few pairs."""
    up, down = (gained + 1) / (total + 2), (lost + 1) / (total + 2)
    reach = Z_95 * math.sqrt((up + down - (up - down) ** 2) / (total + 2))
    return max(-1.0, up - down - reach), min(1.0, up - down + reach)


@dataclass(frozen=True)
class Comparison:
    """Of the share of throws read right, in percentage points."""

    difference: float
    interval: tuple[float, float]
    gained: int
    lost: int
    is_beyond_chance: bool


def compare(first: Evaluation, second: Evaluation) -> Comparison:
    pairs = [
        pair
        for one, other in zip(first.readings, second.readings, strict=True)
        for pair in zip(one.throws_right, other.throws_right, strict=True)
    ]
    gained, lost = pairs.count((False, True)), pairs.count((True, False))
    low, high = paired_interval(gained, lost, len(pairs))
    return Comparison(
        round(100 * (gained - lost) / max(1, len(pairs)), 1),
        (round(100 * low, 1), round(100 * high, 1)),
        gained,
        lost,
        low > 0 or high < 0,
    )
