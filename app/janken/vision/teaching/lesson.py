"""From a folder of a player's photos to new weights, and whether they are any better."""

import itertools
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from unicodedata import normalize

import cv2
import numpy as np

from janken.errors import InputError
from janken.files import visible_files
from janken.hands import CLASS_ALIASES, CLASSES, HANDS, Hand
from janken.i18n import say
from janken.paths import PLAYABLE_WEIGHTS
from janken.vision.arrays import Floats, Picture
from janken.vision.boxes import centres_xy, iou, overlaps, sizes_wh, xyxy_from
from janken.vision.detection import boxes_of
from janken.vision.detector import CascadeDetector
from janken.vision.framing import GREY, as_batch
from janken.vision.networks import corrected
from janken.vision.photos import is_photo, read_shrunk
from janken.vision.teaching.fitting import REHEARSAL_FILE, Readings, fit
from janken.vision.teaching.labelling import FAINTEST_PROPOSAL, find_hand

LEAST_PER_HAND = 4
MOST_PER_HAND = 24  # the newest; more would not be learnt in five seconds
HELD_BACK_SHARE = 0.25
PHOTO_SIDE = 640
SQUARES = 430  # in all, cut about the photos' hands with some jitter
TURN_DEGREES = 25
MOST_STRAYS = 3  # in each photo
ON_THE_HAND_IOU = 0.3
SURER_BY = 0.01
SAME_SHAPE = 0.12  # how far apart two shapes' features lie, over how far their squares scatter
NO_HAND = len(CLASSES)


class LessonError(InputError):
    def __init__(self, folder: Path, key: str, *hands: Hand) -> None:
        super().__init__(f"{folder}: {say('en', key, *hands)}")
        self.key, self.hands = key, hands


@dataclass(frozen=True)
class Verdict:
    held_back: int
    right_before: int
    right_after: int
    is_better: bool


@dataclass(frozen=True)
class Photo:
    picture: Picture
    label: int
    box_xyxy: Floats


def _boxed_photos(
    folder: Path, detector: CascadeDetector, hand: Hand, is_guided: bool
) -> list[Photo]:
    names, label = (hand, *CLASS_ALIASES[hand]), HANDS.index(hand)
    files = [
        f
        for f in visible_files(folder)
        if is_photo(f) and normalize("NFKC", f.parent.name).casefold() in names
    ]
    if len(files) < LEAST_PER_HAND:
        raise InputError(
            f"{folder}: needs a folder '{hand}' with at least {LEAST_PER_HAND} photos, "
            f"and has {len(files)}"
        )
    pictures = [read_shrunk(file, PHOTO_SIDE)[0] for file in files[-MOST_PER_HAND:]]
    boxes = [find_hand(detector, picture, label, is_guided=is_guided) for picture in pictures]
    photos = [
        Photo(p, label, box) for p, box in zip(pictures, boxes, strict=True) if box is not None
    ]
    if len(photos) < max(LEAST_PER_HAND, len(pictures) / 4):
        raise LessonError(folder, "teach_no_hand", hand)
    return photos


def _squares(
    detector: CascadeDetector, photos: Sequence[Photo]
) -> Iterator[tuple[Picture, int, int]]:
    """About each hand, and about whatever else in the room the YOLO proposes.

    Each comes with its label, and the place of its photo.
    """
    rng = np.random.default_rng(0)
    for place, photo in enumerate(photos):
        centre, size = centres_xy(photo.box_xyxy), sizes_wh(photo.box_xyxy).max()
        for number in range(SQUARES // len(photos)):
            box = xyxy_from(
                centre + size * rng.normal(0, 0.06, 2), size * np.exp(rng.normal(0, 0.1))
            )
            turn = cv2.getRotationMatrix2D(centre.tolist(), rng.normal(0, TURN_DEGREES), 1)
            turned = cv2.warpAffine(
                photo.picture, turn, photo.picture.shape[1::-1], borderValue=GREY
            )
            square = detector.square(turned, box)
            yield cv2.flip(square, 1) if number % 4 == 3 else square, photo.label, place
        proposals = boxes_of(detector.propose(photo.picture, FAINTEST_PROPOSAL))
        for box in proposals[overlaps(proposals, photo.box_xyxy[None])[1][:, 0] < 0.2][
            :MOST_STRAYS
        ]:
            yield detector.square(photo.picture, box), NO_HAND, place


def read_squares(detector: CascadeDetector, squares: Sequence[Picture]) -> Readings:
    refiner = detector.networks.refiner
    assert refiner
    logits, _, features = zip(*(refiner(as_batch([square])) for square in squares), strict=True)
    return Readings(np.vstack(features), np.vstack(logits))


def _refuse_same_shapes(folder: Path, readings: Readings, labels: np.ndarray) -> None:
    for a, b in itertools.combinations(range(len(HANDS)), 2):
        first, second = readings.features[labels == a], readings.features[labels == b]
        apart = np.square(first.mean(0) - second.mean(0)).sum()
        if apart < SAME_SHAPE * (first.var(0).sum() + second.var(0).sum()):
            raise LessonError(folder, "teach_same_shape", HANDS[a], HANDS[b])


def _marks(detector: CascadeDetector, photos: Sequence[Photo]) -> tuple[int, float]:
    """How many it reads right, and how sure it is of the right answer on average."""
    right, sureness = 0, 0.0
    for photo in photos:
        on_it = (
            h
            for h in detector.detect(photo.picture)
            if iou(h.box_xyxy, photo.box_xyxy) >= ON_THE_HAND_IOU
        )
        if hand := next(on_it, None):
            right += hand.label == CLASSES[photo.label]
            sureness += hand.score * hand.probs[photo.label] / len(photos)
    return right, sureness


def teach(
    shipped: CascadeDetector,
    in_use: CascadeDetector,
    folder: Path,
    *,
    is_guided: bool,
    on_progress: Callable[[float], None] = lambda _: None,
) -> tuple[bytes, Verdict]:
    """New `.onnx` weights, and how a lesson from these photos compares with the weights `in_use`.

    The last photos of each hand are held back for that, since neighbours in time are too alike to
    test on. The weights then learn from those too.
    """
    learnt: list[Photo] = []
    held_back: list[Photo] = []
    for number, hand in enumerate(HANDS, 1):
        photos = _boxed_photos(folder, shipped, hand, is_guided)
        cut = len(photos) - int(len(photos) * HELD_BACK_SHARE)
        learnt, held_back = learnt + photos[:cut], held_back + photos[cut:]
        on_progress(0.1 * number)
    squares, labels, places = zip(*_squares(shipped, learnt + held_back), strict=True)
    readings, known = read_squares(shipped, squares), np.array(labels)
    _refuse_same_shapes(folder, readings, known)
    on_progress(0.7)
    rehearsal, is_learnt = Readings.load(REHEARSAL_FILE), np.array(places) < len(learnt)
    part = Readings(readings.features[is_learnt], readings.logits[is_learnt])
    trial = CascadeDetector(corrected(shipped.networks, fit(part, known[is_learnt], rehearsal)))
    before, after = _marks(in_use, held_back), _marks(trial, held_back)
    weights = fit(readings, known, rehearsal).added_to(PLAYABLE_WEIGHTS.read_bytes())
    on_progress(1.0)
    is_better = after > (before[0], before[1] + SURER_BY)
    return weights, Verdict(len(held_back), before[0], after[0], bool(is_better))
