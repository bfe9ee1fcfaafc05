"""A rendered player who chants and throws, filmed as a camera would film them."""

import itertools
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache

import cv2

from janken.hands import Hand
from janken.paths import ASSETS
from janken.vision.arrays import Picture
from janken.vision.capture.sources import USUAL_FPS, Frame
from janken.vision.compositing import lay_over, premultiplied
from janken.vision.photos import read_photo

OPENING_STEPS = 4  # pictures from the fist to a throw
OPENING_SECONDS = 0.13
SWING_PIXELS = 55
EXPOSURE_SECONDS = 1 / 60


@dataclass(frozen=True)
class _Cue:
    beats: tuple[float, ...] = ()
    throws: tuple[Hand, ...] = (Hand.ROCK,)
    before: tuple[Hand, ...] = (Hand.ROCK,)
    throw_at: float = math.inf
    closed_at: float = math.inf  # when the shapes from `before` become fists


def opening_picture(hand: Hand, share: float) -> str:
    """The name of the picture that is this share of the way from a fist to the throw."""
    step = int(min(max(share, 0), 1) * OPENING_STEPS)
    return f"{hand}-{step}" if step and hand is not Hand.ROCK else "rock"


def swing(beats: Sequence[float], now: float) -> float:
    """How high the hand is, from 0 to 1. It comes down on every beat."""
    seconds = min((b - a for a, b in itertools.pairwise(beats)), default=0)
    until = next((beat - now for beat in beats if beat > now), math.inf)
    return math.sin(math.pi * until / seconds) if until < seconds else 0


@cache
def _arm(player: int, name: str, scale: float) -> Picture:
    file = ASSETS / "demo" / f"{player % 2}-{name}.webp"
    arm = premultiplied(read_photo(file, keep_alpha=True))
    return cv2.resize(arm, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)


class DemoPlayer:
    def __init__(self) -> None:
        self._room = read_photo(ASSETS / "demo" / "room.webp")
        self._cue = _Cue()

    def wait(self, players: int) -> None:
        if players != len(self._cue.throws):
            self._cue = _Cue((), (Hand.ROCK,) * players, (Hand.ROCK,) * players)

    def chant(self, beats: Sequence[float], throws: Sequence[Hand], throw_at: float) -> None:
        before = self._cue.throws if len(throws) == len(self._cue.throws) else tuple(throws)
        closed_at = beats[0] - (beats[-1] - beats[-2]) - 0.2
        self._cue = _Cue(tuple(beats), tuple(throws), before, throw_at, closed_at)

    def answer(self, hand: Hand, at: float) -> None:
        self._cue = _Cue((), (hand,), self._cue.throws[:1], at)

    def frames(self) -> Iterator[Frame]:
        for number in itertools.count():
            yield Frame(self._film(number / USUAL_FPS), number / USUAL_FPS)

    def _film(self, now: float) -> Picture:
        cue, picture = self._cue, self._room.copy()
        players, (height, width) = len(cue.throws), picture.shape[:2]
        scale = min(1.0, 2 / players)
        lift = scale * SWING_PIXELS * swing(cue.beats, now)
        blur = round(abs(lift - scale * SWING_PIXELS * swing(cue.beats, now - EXPOSURE_SECONDS)))
        opened = (now - cue.throw_at) / OPENING_SECONDS
        for player, (before, throw) in enumerate(zip(cue.before, cue.throws, strict=True)):
            held = opening_picture(before, now < cue.closed_at)
            arm = _arm(player, opening_picture(throw, opened) if opened > 0 else held, scale)
            rest = height - scale * (height - SWING_PIXELS - 4)
            top = round(rest - lift + 3 * math.sin(2 * now + player))
            arm = arm[: height - top]
            arm = cv2.blur(arm, (1, blur)) if blur > 1 else arm
            left = round((width - arm.shape[1]) * (1 - player / max(1, players - 1)))
            place = picture[top : top + len(arm), left : left + arm.shape[1]]
            place[:] = lay_over(place, arm)
        return picture
