"""Training pictures for a YOLO: views of photos, with more hands pasted in."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np
from numpy.random import Generator

from janken.hands import CLASSES
from janken.training.data import collage, pasting
from janken.training.data.camera_effects import camera_effects
from janken.training.data.corpus import Corpus
from janken.training.data.store import Example, boxes_around
from janken.training.recipe import Augment
from janken.vision.arrays import Floats, Integers, Picture
from janken.vision.boxes import areas, centres_xy, clip_to, overlaps, sizes_wh
from janken.vision.framing import PADDING, letterbox

PAPER, OTHER = CLASSES.index("paper"), CLASSES.index("other")
LEAST_VISIBLE = 0.4


@dataclass
class View:
    picture: Picture
    boxes: Floats  # unclipped
    labels: Integers
    source: Example | None = None

    @cached_property
    def skin(self) -> Picture | None:
        """Of the person in it."""
        return pasting.skin_of(self.source, 0) if self.source and len(self.source.labels) else None


def wide_turn_chance(label: int) -> float:
    """The photos are mostly upright and real throws are not. Turned, `other` would claim them."""
    return 0.08 if label == OTHER else 0.55


def view_of(example: Example, matrix: Floats, side: int) -> View:
    boxes = boxes_around(collage.moved(example.outlines, matrix))
    return View(collage.warp(example.stored.read(), matrix, side), boxes, example.labels, example)


def whole_photos(examples: Sequence[Example], input_wh: tuple[int, int]) -> list[View]:
    """As the detector will see them, and padded further so that a batch has one size."""
    framed = [letterbox(example.stored.read(), input_wh) for example in examples]
    shape = np.max([picture.shape for picture, _ in framed], 0)
    views = []
    for example, (picture, to_photo) in zip(examples, framed, strict=True):
        padded = np.pad(
            picture, [(0, gap) for gap in shape - picture.shape], constant_values=PADDING
        )
        views.append(View(padded, boxes_around(example.outlines) / to_photo, example.labels))
    return views


def plain_room(rng: Generator, side: int) -> View:
    """A wall or backdrop, from black to blown out, at times with an edge across it."""
    level = rng.choice([rng.uniform(0, 40), rng.uniform(0, 255), 255])
    corners = (level * rng.normal(1, 0.08, 3) + rng.normal(0, 14, (2, 2, 1))).clip(0, 255)
    picture = cv2.resize(corners.astype(np.uint8), (side, side))
    for _ in range(rng.integers(3)):
        start, end = rng.integers(-side // 2, side * 3 // 2, (2, 2)).tolist()
        colour = (rng.uniform(0, 255) * rng.normal(1, 0.15, 3)).tolist()
        cv2.line(picture, start, end, colour, int(rng.integers(2, side // 2)), cv2.LINE_AA)
    if rng.random() < 0.35:  # blades, as of a ceiling fan, pass for scissors
        hub, blades = side * rng.uniform(0.3, 0.7, 2), rng.integers(3, 6)
        reach, width = side * rng.uniform(0.2, 0.5) * rng.uniform([1, 0.3], 1), rng.integers(3, 14)
        colour = (rng.uniform(20, 230) * rng.uniform([0.5, 0.75, 1], 1)).tolist()
        for angle in rng.uniform(0, 7) + np.linspace(0, 2 * np.pi, blades, endpoint=False):
            tip = hub + reach * [np.cos(angle), np.sin(angle)]
            ends = np.rint([hub, tip]).astype(int).tolist()
            cv2.line(picture, ends[0], ends[1], colour, int(width), cv2.LINE_AA)
    return View(picture, np.zeros((0, 4)), np.zeros(0, int))


def some_room(rng: Generator, corpus: Corpus, side: int, share: tuple[float, float]) -> View:
    """A random part of a photo, `share` of it wide; half the time about a face or an arm."""
    if not corpus.scenes or rng.random() < 0.06:
        return plain_room(rng, side)
    example = corpus.scenes[rng.integers(len(corpus.scenes))]
    size_wh = np.array(example.stored.shape[1::-1])
    span = size_wh.min() * collage.log_uniform(rng, *share)
    centre = rng.random(2) * size_wh
    if example.hard_negatives is not None and len(example.hard_negatives) and rng.random() < 0.5:
        centre = centres_xy(example.hard_negatives[rng.integers(len(example.hard_negatives))])
    reach = np.minimum(span * 0.52, size_wh / 2)
    linear = collage.random_turn(rng, 0.12) * side / span
    matrix = collage.placing(linear, centre.clip(reach, size_wh - reach), np.full(2, side / 2))
    return view_of(example, matrix, side)


def vacated(rng: Generator, corpus: Corpus, side: int, size: float, spot: Floats) -> View:
    """A person whose hand, of this size at this spot, is erased so that another can take its place.

    Real hands near the chin are mostly `other`, and a network would learn the place for the shape.
    """
    example, hand = corpus.scene_hands.pick_likely(rng, "other")
    turn = collage.random_turn(rng, 0)
    view = view_of(example, collage.fitting(turn, example.outlines[hand], size, spot), side)
    boxes, labels = (np.delete(column, hand, 0) for column in (view.boxes, view.labels))
    return View(pasting.erased(view.picture, view.boxes[hand]), boxes, labels, example)


def _view_of_a_hand(rng: Generator, corpus: Corpus, side: int, smallest: float) -> View:
    example, hand = corpus.scene_hands.pick(rng)
    native = sizes_wh(boxes_around(example.outlines[hand])).max()
    filling = native * side / min(example.stored.shape[:2])  # when the photo just fills the view
    size = np.clip(filling * collage.log_uniform(rng, 0.6, 2.6), smallest, 1.1 * side)
    spot = rng.uniform(0.33 * size, side - 0.33 * size, 2)
    turn = collage.random_turn(rng, 0.6 * wide_turn_chance(example.labels[hand]))
    if example.labels[hand] == PAPER and rng.random() < 0.25:
        turn = collage.flattened(rng, example.outlines[hand])
    return view_of(example, collage.fitting(turn, example.outlines[hand], size, spot), side)


def _paste(rng: Generator, view: View, example: Example, matrix: Floats, *, arm_only: bool) -> bool:
    """Unless it would cover a hand that is there already."""
    box = boxes_around(collage.moved(example.outlines, matrix))
    if (overlaps(box, view.boxes)[1] > 0.15).any():
        return False
    hand = example.stored.read()
    if arm_only:
        hand = pasting.without_hand(hand, example.outlines[0])
    else:
        view.boxes = np.vstack([view.boxes, box])
        view.labels = np.append(view.labels, example.labels)
    size = sizes_wh(box).max()
    view.picture = pasting.paste_hand(rng, view.picture, hand, matrix, size, view.skin)
    return True


def _paste_anywhere(rng: Generator, corpus: Corpus, view: View, smallest: float) -> None:
    side = len(view.picture)
    is_cutout = len(corpus.cutouts) > 0 and (not corpus.rendered or rng.random() < 0.12)
    example, _ = (corpus.cutouts if is_cutout else corpus.rendered).pick(rng)
    size = smallest * (side / smallest) ** (rng.random() ** 0.62)
    spot = rng.uniform(0.3 * size, side - 0.3 * size, 2)
    turn = collage.random_turn(rng, 0.7 if is_cutout else 0.05)
    if is_cutout and example.labels[0] == PAPER and rng.random() < 0.5:
        turn = collage.flattened(rng, example.outlines[0])
    matrix = collage.fitting(turn, example.outlines[0], size, spot)
    _paste(rng, view, example, matrix, arm_only=not is_cutout and rng.random() < 0.04)


def _player(rng: Generator, corpus: Corpus, side: int) -> View:
    """As at a laptop: a large, level hand before the chest or the face."""
    view = some_room(rng, corpus, side, (0.35, 0.9))
    example, _ = corpus.rendered.pick_level(rng)
    for _ in range(6):
        spot, size = side * rng.uniform([0.2, 0.3], [0.8, 0.9]), side * rng.uniform(0.25, 0.75)
        matrix = collage.fitting(collage.random_turn(rng, 0), example.outlines[0], size, spot)
        if _paste(rng, view, example, matrix, arm_only=False):
            break
    return view


def _at_the_lens(rng: Generator, corpus: Corpus, side: int) -> View:
    """A hand that fills much of the picture, and is often cut by its edge."""
    view = some_room(rng, corpus, side, (0.4, 1))
    example, _ = corpus.rendered.pick(rng)
    size, spot = side * rng.uniform(0.6, Augment.largest_hand), side * rng.uniform(0.3, 0.7, 2)
    matrix = collage.fitting(collage.random_turn(rng, 0.05), example.outlines[0], size, spot)
    _paste(rng, view, example, matrix, arm_only=False)
    return view


def _chanter(rng: Generator, corpus: Corpus, side: int) -> View:
    """Mostly a fist, where the person's own hand was."""
    size, spot = side * rng.uniform(0.16, 0.45), side * rng.uniform([0.25, 0.4], 0.8)
    view = vacated(rng, corpus, side, size * rng.uniform(0.85, 1.25), spot)
    is_cutout = len(corpus.cutouts) > 0 and rng.random() < 0.35
    pool = corpus.cutouts if is_cutout else corpus.rendered
    example, _ = pool.pick_likely(rng, "rock") if rng.random() < 0.6 else pool.pick(rng)
    turn = collage.random_turn(rng, 0.8 if is_cutout else 0.1)
    spot += size * rng.normal([0, 0.15], 0.15)
    matrix = collage.fitting(turn, example.outlines[0], size, spot)
    _paste(rng, view, example, matrix, arm_only=False)
    return view


def training_scene(rng: Generator, corpus: Corpus, side: int, smallest: float) -> View:
    """Its boxes are clipped, and hands that are mostly outside it are dropped."""
    can_paste = len(corpus.rendered) + len(corpus.cutouts) > 0
    if corpus.rendered and rng.random() < 0.09:
        view, pastes = _at_the_lens(rng, corpus, side), 0
    elif corpus.rendered and rng.random() < 0.33:
        stage = _chanter if corpus.scene_hands and rng.random() < 0.45 else _player
        view, pastes = stage(rng, corpus, side), int(rng.choice([0, 1, 2]))
    elif corpus.scene_hands and rng.random() < (0.55 if can_paste else 0.85):
        view, pastes = _view_of_a_hand(rng, corpus, side, smallest), int(rng.choice([0, 0, 1, 2]))
    else:
        view = some_room(rng, corpus, side, (0.25, 1))
        pastes = int(rng.choice([0, 1, 2, 3, 4, 5, 6]))
    for _ in range(pastes * can_paste):
        _paste_anywhere(rng, corpus, view, smallest)
    clipped = clip_to(view.boxes, (side, side))
    kept = areas(clipped) > LEAST_VISIBLE * areas(view.boxes)
    hand_size = sizes_wh(clipped[kept]).max(1).min(initial=side)
    return View(camera_effects(rng, view.picture, hand_size), clipped[kept], view.labels[kept])
