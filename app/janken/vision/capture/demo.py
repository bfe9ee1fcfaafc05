"""A rendered player who chants and throws, filmed as a camera would film them."""

import itertools
import math
import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache

import cv2

from janken.hands import HANDS, Hand
from janken.paths import ASSETS
from janken.vision.arrays import Picture
from janken.vision.capture.sources import USUAL_FPS, Frame
from janken.vision.compositing import lay_over, premultiplied
from janken.vision.photos import read_photo

OPENING_STEPS = 4  # pictures from the fist to a throw
OPENING_SECONDS = 0.13
SWING_SECONDS = 0.4
SWING_PIXELS = 55
EXPOSURE_SECONDS = 1 / 60


@dataclass(frozen=True)
class _Cue:
    beats: tuple[float, ...] = ()
    throws: tuple[Hand, ...] = (Hand.ROCK,)
    before: tuple[Hand, ...] = (Hand.ROCK,)
    throw_at: float = math.inf


def opening_picture(hand: Hand, share: float) -> str:
    """The name of the picture that is this share of the way from a fist to the throw."""
    step = int(min(max(share, 0), 1) * OPENING_STEPS)
    return f"{hand}-{step}" if step and hand is not Hand.ROCK else "rock"


def swing(beats: Sequence[float], now: float) -> float:
    """How high the hand is, from 0 to 1. It comes down on every beat."""
    until = next((beat - now for beat in beats if beat > now), math.inf)
    return math.sin(math.pi * until / SWING_SECONDS) if until < SWING_SECONDS else 0


@cache
def _arm(player: int, name: str) -> Picture:
    return premultiplied(read_photo(ASSETS / "demo" / f"{player}-{name}.webp", keep_alpha=True))


class DemoPlayer:
    def __init__(self, seed: int | None) -> None:
        self._rng = random.Random(f"demo {seed}" if seed is not None else None)
        self._room = read_photo(ASSETS / "demo" / "room.webp")
        self._cue = _Cue()

    def chant(self, beats: Sequence[float], players: int) -> None:
        throws = tuple(self._rng.choice(HANDS) for _ in range(players))
        throw_at = beats[-1] + self._rng.uniform(-0.12, 0.05)
        self._cue = _Cue(tuple(beats), throws, (Hand.ROCK,) * players, throw_at)

    def answer(self, hand: Hand, asked_at: float) -> None:
        self._cue = _Cue((), (hand,), self._cue.throws[:1], asked_at + self._rng.uniform(0.35, 0.6))

    def frames(self) -> Iterator[Frame]:
        for number in itertools.count():
            yield Frame(self._film(number / USUAL_FPS), number / USUAL_FPS)

    def _film(self, now: float) -> Picture:
        cue, picture = self._cue, self._room.copy()
        lift = SWING_PIXELS * swing(cue.beats, now)
        blur = round(abs(lift - SWING_PIXELS * swing(cue.beats, now - EXPOSURE_SECONDS)))
        opened = (now - cue.throw_at) / OPENING_SECONDS
        for player, (before, throw) in enumerate(zip(cue.before, cue.throws, strict=True)):
            arm = _arm(
                player, opening_picture(throw, opened) if opened > 0 else opening_picture(before, 1)
            )
            top = round(SWING_PIXELS + 4 - lift + 3 * math.sin(2 * now + player))
            arm = arm[: len(picture) - top]
            arm = cv2.blur(arm, (1, blur)) if blur > 1 else arm
            width = arm.shape[1]
            place = picture[top:, :width] if player else picture[top:, -width:]
            place[:] = lay_over(place, arm)
        return picture
