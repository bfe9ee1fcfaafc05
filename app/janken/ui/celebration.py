"""Confetti, or with reduced motion a few still stars."""

import math
import random

from pygame import FRect

from janken.ui import theme
from janken.ui.canvas import Canvas

SECONDS = 5.0
_rng = random.Random(0)
# Where each piece starts across the width, its delay, its speed, and the phase of its flutter.
_PIECES = [
    (_rng.random(), _rng.uniform(0, 2), _rng.uniform(170, 330), _rng.uniform(0, 7))
    for _ in range(110)
]
_STARS = ((0.07, 0.1, 64), (0.93, 0.1, 64), (0.16, 0.2, 36), (0.84, 0.2, 36))


def celebrate(canvas: Canvas, area: FRect, seconds: float, *, is_lively: bool) -> None:
    for x, y, size in _STARS:
        canvas.drawing("star", (area.x + x * area.w, area.y + y * area.h), size)
    if not is_lively or seconds > SECONDS:
        return
    for number, (x, delay, speed, phase) in enumerate(_PIECES):
        if 0 < (y := (seconds - delay) * speed) < theme.BANNER.top:
            flutter = math.sin(6 * seconds + phase)
            piece = FRect(x * theme.PAGE_WH[0] + 18 * flutter, y, 5 + 10 * abs(flutter), 11)
            canvas.box(piece, theme.OF_SEAT[number % len(theme.OF_SEAT)], 2)
