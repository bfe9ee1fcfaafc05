"""Counts of what one side played next, in many kinds of situation. Hands are 0, 1 and 2."""

from collections import deque
from typing import Any

import numpy as np
from numpy.typing import NDArray

type Array = NDArray[Any]

DEPTH = 4
# What a situation is made of, with 1 for the last round: P their hand, C the other side's,
# O the outcome, T how they changed hand, U how the other side did.
_SYMBOLS = [f"{kind}{back}" for kind in "PCOTU" for back in range(1, DEPTH + 1)]
# Each counts the next hand as it is (""), or as a step from the hand before the colon.
SITUATIONS = (
    *(":", ":P1", ":C1", ":P1 C1", ":P1 P2", ":C1 C2", ":P1 C1 P2", ":P1 C1 P2 C2", ":P1 P2 P3"),
    *("P1:", "P1:O1", "P1:T1", "P1:O1 T1", "P1:O1 O2", "P1:T1 T2", "P1:O1 T1 O2"),
    *("P1:O1 T1 O2 T2", "P1:T1 T2 T3", "C1:", "C1:U1", "C1:U1 U2", "P2:", "C2:"),
)
MEMORIES = np.array([1.0, 0.85])  # what each visit to a situation leaves of its earlier counts
MATCH_LENGTHS = (2, 3, 5, 8, 13, 20)
MOST_REMEMBERED = 50_000  # runs; it keeps an endless game from growing


def _layout() -> tuple[Array, Array, Array, int]:
    digits = np.zeros((len(SITUATIONS), len(_SYMBOLS)), int)
    bases, sizes = np.zeros_like(digits), []
    for row, situation in enumerate(SITUATIONS):
        base, parts = situation.split(":")
        bases[row] = [symbol == base for symbol in _SYMBOLS]
        for place, symbol in enumerate(parts.split()):
            digits[row, _SYMBOLS.index(symbol)] = 3**place
        sizes.append(3 ** len(parts.split()))
    return digits, bases, np.cumsum([0, *sizes[:-1]]), sum(sizes)


_DIGITS, _BASES, _OFFSETS, ROWS = _layout()


class Situations:
    def __init__(self) -> None:
        self.rounds = 0
        self._counts = np.zeros((ROWS * 3, len(MEMORIES)))
        self._own, self._other = np.zeros(DEPTH + 1, int), np.zeros(DEPTH + 1, int)
        self.cells = self._locate()

    def _locate(self) -> Array:
        """(situations, 3): where the count of each possible next hand is kept."""
        own, other = self._own[:-1], self._other[:-1]
        steps = (own - other, own - self._own[1:], other - self._other[1:])
        symbols = np.concatenate([own, other, *steps]) % 3
        rows = _OFFSETS + _DIGITS @ symbols
        return np.asarray(3 * rows[:, None] + (np.arange(3) - (_BASES @ symbols)[:, None]) % 3)

    def counts(self) -> Array:
        """(situations x memories, 3)"""
        return np.asarray(self._counts[self.cells].swapaxes(1, 2).reshape(-1, 3))

    def add(self, own: int, other: int) -> None:
        if self.rounds:
            self._counts[self.cells] *= MEMORIES
            self._counts[self.cells[:, own]] += 1
        self._own = np.append(own, self._own[:-1])
        self._other = np.append(other, self._other[:-1])
        self.rounds += 1
        self.cells = self._locate()


class Repeats:
    """What both sides did the last time that play ran as it has just run."""

    def __init__(self) -> None:
        self._recent: deque[tuple[int, int]] = deque(maxlen=max(MATCH_LENGTHS))
        self._sequel: dict[bytes, tuple[int, int]] = {}
        self._keys: list[list[bytes]] = [[b""] * len(MATCH_LENGTHS)] * 3

    def sequels(self) -> Array:
        """(guesses, 2): for each length, from the longest match no longer than that."""
        guesses = []
        for keys in self._keys:
            guess = (0, 0)
            for key in keys:
                guess = self._sequel.get(key, guess)
                guesses.append(guess)
        return np.array(guesses)

    def add(self, player: int, computer: int) -> None:
        if len(self._sequel) > MOST_REMEMBERED:
            self._sequel.clear()
        self._sequel |= {key: (player, computer) for keys in self._keys for key in keys}
        self._recent.appendleft((player, computer))
        streams = zip(*((p, 3 + c, 6 + 3 * p + c) for p, c in self._recent), strict=True)
        self._keys = [[bytes(stream[:length]) for length in MATCH_LENGTHS] for stream in streams]
