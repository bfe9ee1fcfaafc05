"""A busy background, as of a restaurant or a bookshelf. Most training photos have a calm one."""

from collections.abc import Sequence

import cv2
import numpy as np
from numpy.random import Generator

from janken.training.data.store import Example, boxes_around
from janken.vision.arrays import Picture

PHOTOS, CANDIDATES = (2, 5), 4  # each photo is the busiest of so many
SCRAPS_PER_PHOTO = (5, 18)
SCRAP_SIDES = (0.08, 0.8)  # in widths of the picture


def _busyness(scene: Example) -> float:
    sparse = scene.stored.read()[::24, ::24, 1].astype(np.int16)
    return float(np.abs(np.diff(sparse)).mean()) if sparse.shape[1] > 1 else 0


def _lay_scraps(rng: Generator, picture: Picture, scene: Example) -> None:
    """Shrunken, and none that touches a hand."""
    side, photo, hands = len(picture), scene.stored.read(), boxes_around(scene.outlines)
    count, shrink = rng.integers(*SCRAPS_PER_PHOTO), rng.uniform(1, 3)
    sizes = (side * np.exp(rng.uniform(*np.log(SCRAP_SIDES), (count, 2)))).astype(int)
    spans = np.minimum(sizes * shrink, photo.shape[1::-1]).astype(int)
    starts = (rng.random((count, 2)) * (photo.shape[1::-1] - spans)).astype(int)
    places = (rng.uniform(-0.1, 1.1, (count, 2)).clip(0, 1) * (side - sizes)).astype(int)
    touches = (starts[:, None] < hands[:, 2:]) & ((starts + spans)[:, None] > hands[:, :2])
    scraps = np.hstack([starts, starts + spans, places, sizes])[~touches.all(2).any(1)]
    for x1, y1, x2, y2, x, y, width, height in scraps.tolist():
        picture[y : y + height, x : x + width] = cv2.resize(photo[y1:y2, x1:x2], (width, height))


def _crumpled(rng: Generator, picture: Picture) -> Picture:
    """Straight, level edges would give the scraps away."""
    side, knots = len(picture), int(rng.integers(4, 14))
    pulls = rng.normal(0, rng.uniform(0.1, 0.45) * side / knots, (2, knots, knots))
    x, y = (cv2.resize(pull.astype(np.float32), (side, side)) for pull in pulls)
    ramp = np.arange(side, dtype=np.float32)
    return cv2.remap(
        picture, x + ramp, y + ramp[:, None], cv2.INTER_LINEAR, None, cv2.BORDER_REFLECT
    )


def cluttered(rng: Generator, picture: Picture, scenes: Sequence[Example]) -> Picture:
    picture = picture.copy()
    for picks in rng.integers(len(scenes), size=(rng.integers(*PHOTOS), CANDIDATES)):
        _lay_scraps(rng, picture, max((scenes[pick] for pick in picks), key=_busyness))
    return _crumpled(rng, picture) if rng.random() < 0.75 else picture
