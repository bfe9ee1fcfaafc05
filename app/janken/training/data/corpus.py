"""All that a run trains on, decoded once and sorted by what it can be used for."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator
from tqdm import tqdm

from janken.datasets.records import LabelledPhoto
from janken.errors import InputError
from janken.hands import CLASSES
from janken.training.data.store import Example, append_picture, outlines_in
from janken.training.recipe import Mix
from janken.vision.arrays import Floats, Picture
from janken.vision.boxes import centres_xy, overlaps, xyxy_from
from janken.vision.compositing import premultiplied
from janken.vision.framing import GREY

LONGEST_SIDE = 640
# Cut-outs have no box, and some have forearm. A hand is at most this long for its width.
CUTOUT_LENGTH = {"rock": 1.25, "paper": 1.9, "scissors": 2.1, "other": 2.0}


class Hands:
    """Picks hands so that no one archive, and no one class, drowns the rest."""

    def __init__(self, archives: Sequence[Sequence[Example]], other_weight: float = 1) -> None:
        self._hands: list[tuple[Example, int]] = []
        weights: list[float] = []
        for examples in archives:
            hands = [(example, i) for example in examples for i in range(len(example.labels))]
            labels = [int(example.labels[i]) for example, i in hands]
            counts = Counter(labels)
            self._hands += hands
            shares = {label: n**-0.5 / len(counts) for label, n in counts.items()}
            weights += [shares[n] * (other_weight if CLASSES[n] == "other" else 1) for n in labels]
        self._cumulative = np.cumsum(weights)

    def __len__(self) -> int:
        return len(self._hands)

    @property
    def examples(self) -> list[Example]:
        return [example for example, hand in self._hands if hand == 0]

    def pick(self, rng: Generator) -> tuple[Example, int]:
        return self._hands[int(self._cumulative.searchsorted(rng.random() * self._cumulative[-1]))]

    def pick_likely(self, rng: Generator, name: str) -> tuple[Example, int]:
        """Of this class, if a few tries find one."""
        for _ in range(6):
            example, hand = self.pick(rng)
            if CLASSES[example.labels[hand]] == name:
                break
        return example, hand

    def pick_level(self, rng: Generator) -> tuple[Example, int]:
        """The widest of a few. A hand thrown sideways is common in play, and looks like an arm."""
        picks = [self.pick(rng) for _ in range(rng.integers(3, 14))]
        sizes = np.ptp([example.outlines[hand] for example, hand in picks], axis=1)
        return picks[(sizes[:, 0] / sizes[:, 1]).argmax()]


@dataclass
class Corpus:
    scenes: list[Example]  # whole photos with every hand boxed
    scene_hands: Hands
    crops: Hands  # a hand cut to its box
    cutouts: Hands  # a hand with a mask
    rendered: Hands


def _skin_like_places(rng: Generator, picture: Picture, boxes: Floats) -> Floats:
    """Boxes away from the hands that have their colour: mostly faces, arms and wood."""
    height, width = picture.shape[:2]
    colours = cv2.cvtColor(cv2.resize(picture, (32, 32)), cv2.COLOR_BGR2YCrCb).astype(np.float32)
    x, y = (centres_xy(boxes[0]) * 32 / (width, height)).astype(int).clip(0, 31)
    unlike = cv2.blur(np.abs(colours - colours[y, x]) @ np.array([0.15, 1, 1], np.float32), (3, 3))
    rows, columns = np.unravel_index(np.argsort(unlike, axis=None)[:60], unlike.shape)
    centres = (np.stack([columns, rows], 1) + 0.5) * (width, height) / 32
    places = xyxy_from(centres, min(width, height) * 0.1 * 6 ** rng.random((len(centres), 1)))
    return rng.permutation(places[overlaps(places, boxes)[1].max(1) < 0.2])[:8]


def _without_ignored(picture: Picture, ignored: Floats, boxes: Floats) -> Picture:
    """Painted out, they are learnt neither as hands nor as background."""
    painted = picture.copy()
    for x1, y1, x2, y2 in ignored.round().astype(int):
        painted[y1:y2, x1:x2] = GREY
    for x1, y1, x2, y2 in boxes.round().astype(int):
        painted[y1:y2, x1:x2] = picture[y1:y2, x1:x2]
    return painted


def _example(rng: Generator, photo: LabelledPhoto, file: Path) -> tuple[str, Example]:
    if photo.is_unboxed:
        raise InputError(f"{photo.path}: has a class but no box; `janken train` boxes such photos")
    picture, boxes = photo.read(LONGEST_SIDE, keep_alpha=photo.is_one_hand)
    if photo.ignored_xyxy:
        picture = _without_ignored(picture, photo.ignored_in(picture), boxes)
    height, width, channels = picture.shape
    kind, hard_negatives = "crops" if photo.is_one_hand else "scenes", None
    if channels == 4:
        kind, picture = "cutouts", premultiplied(picture)
        boxes[0, 2] = min(width, height * CUTOUT_LENGTH[CLASSES[photo.labels[0]]])
    elif kind == "scenes" and len(boxes):
        hard_negatives = _skin_like_places(rng, picture, boxes)
    labels = np.array(photo.labels, int)
    return kind, Example(
        append_picture(file, picture), labels, outlines_in(boxes), hard_negatives=hard_negatives
    )


def load_corpus(
    archives: Sequence[Sequence[LabelledPhoto]], rendered: Sequence[Example], scratch: Path
) -> Corpus:
    rng = np.random.default_rng(0)
    kinds: dict[str, list[list[Example]]] = {
        kind: [[] for _ in archives] for kind in ("scenes", "crops", "cutouts")
    }
    numbered = [(number, photo) for number, photos in enumerate(archives) for photo in photos]
    for number, photo in tqdm(numbered, "reading photos", unit="photo", disable=None):
        kind, example = _example(rng, photo, scratch / "photos.bin")
        kinds[kind][number].append(example)
    scenes = [example for archive in kinds["scenes"] for example in archive]
    scene_hands, crops, cutouts = (Hands(found, Mix.real_other_weight) for found in kinds.values())
    return Corpus(scenes, scene_hands, crops, cutouts, Hands([rendered]))
