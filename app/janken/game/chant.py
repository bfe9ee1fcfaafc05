"""The words of a round, and when each falls."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Beat:
    at: float
    word: str


Chant = tuple[Beat, ...]  # the last beat is the one to throw on

BEAT_SECONDS = 0.4
FULL = ("saisho", "wa", "guu", "", "jan", "ken", "pon")
AFTER_DRAW = ("", "aiko", "de", "sho")


def chant_from(start: float, words: tuple[str, ...]) -> Chant:
    return tuple(Beat(start + i * BEAT_SECONDS, word) for i, word in enumerate(words) if word)
