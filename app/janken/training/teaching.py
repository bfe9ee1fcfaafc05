"""Fine-tunes on one player's photos, without forgetting everyone else."""

import copy
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from janken.datasets.evaluation import ON_THE_HAND_IOU
from janken.datasets.names import ClassNames
from janken.datasets.records import LabelledPhoto
from janken.errors import InputError
from janken.files import visible_files
from janken.hands import CLASSES, HANDS
from janken.storage.lessons import Verdict
from janken.training.data.corpus import Corpus, load_corpus
from janken.training.data.mining import with_hard_negatives
from janken.training.data.practice import practice_hands
from janken.training.export import playable, to_onnx
from janken.training.hardware import find_hardware
from janken.training.loop import Trainer
from janken.training.model import Model
from janken.training.stages import refiner_stage, yolo_stage
from janken.vision.boxes import overlaps
from janken.vision.detector import LONGEST_SIDE, CascadeDetector, boxes_of
from janken.vision.networks import networks_from
from janken.vision.photos import is_photo, read_shrunk
from janken.vision.teaching.labelling import find_hand

LEAST_PER_HAND = 4
MOST_PER_HAND = 96  # the newest; more would not fit in two minutes
HELD_BACK_SHARE = 0.25
STEPS = {"yolo": 220, "look": 420}
LEARNING_RATE = 1.5e-4
SURER_BY = 0.01


@dataclass(frozen=True)
class Lesson:
    training: list[LabelledPhoto]
    held_back: list[LabelledPhoto]


def label_lesson(folder: Path, detector: CascadeDetector, *, is_guided: bool) -> Lesson:
    """The last photos of each hand are held back: neighbours in time are too alike to test on."""
    names, lesson = ClassNames({}), Lesson([], [])
    files = [file for file in visible_files(folder) if is_photo(file)]
    for label, hand in enumerate(HANDS):
        photos = []
        for file in [f for f in files if names.label(f.parent.name) == label][-MOST_PER_HAND:]:
            picture, _ = read_shrunk(file, LONGEST_SIDE)
            if (box := find_hand(detector, picture, label, is_guided=is_guided)) is not None:
                shares = tuple(box / (picture.shape[1::-1] * 2))
                photos.append(LabelledPhoto(file, (label,), (shares,)))
        if len(photos) < LEAST_PER_HAND:
            raise InputError(
                f"{folder}: needs a folder '{hand}' with a hand in at least {LEAST_PER_HAND} "
                f"photos, and has {len(photos)}"
            )
        held_back = int(min(len(photos), 24) * HELD_BACK_SHARE)
        lesson.training.extend(photos[:-held_back])
        lesson.held_back.extend(photos[-held_back:])
    return lesson


def marks(detector: CascadeDetector, photos: Sequence[LabelledPhoto]) -> tuple[int, float]:
    """How many it reads right, and how sure it is of the right answer on average."""
    right, sureness = 0, 0.0
    for photo in photos:
        picture, boxes = photo.read(LONGEST_SIDE)
        found = detector.detect(picture)
        is_on = overlaps(boxes, boxes_of(found))[0][0] >= ON_THE_HAND_IOU
        if is_on.any():
            hand, label = found[is_on.argmax()], photo.labels[0]
            right += hand.label == CLASSES[label]
            sureness += hand.score * hand.probs[label] / len(photos)
    return right, sureness


def _fine_tune(model: Model, corpus: Corpus, on_progress: Callable[[float], None]) -> None:
    hardware, done = find_hardware(), 0
    stages = [
        yolo_stage(model, corpus, 12, None),
        *([refiner_stage(model, corpus, 36)] if model.refiner else []),
    ]
    total = sum(STEPS[stage.name] for stage in stages)
    for stage in stages:
        for _ in Trainer(stage, hardware, 0, LEARNING_RATE, fixed_statistics=True).run(
            STEPS[stage.name]
        ):
            done += 1
            on_progress(done / total)


def teach(
    base: Model,
    in_use: CascadeDetector,
    folder: Path,
    is_guided: bool,
    on_progress: Callable[[float], None],
) -> tuple[bytes, Verdict]:
    """New `.onnx` weights, and how they compare with those `in_use`."""
    detector, model = CascadeDetector(playable(base)), copy.deepcopy(base)
    lesson = label_lesson(folder, detector, is_guided=is_guided)
    on_progress(0.08)
    with tempfile.TemporaryDirectory(prefix="janken-") as scratch:
        corpus = load_corpus([lesson.training], practice_hands(Path(scratch)), Path(scratch))
        corpus = with_hard_negatives(corpus, detector)
        _fine_tune(model, corpus, lambda share: on_progress(0.08 + 0.84 * share))
    weights = to_onnx(model)  # int8, calibrated on one room, would cost other people two points
    before = marks(in_use, lesson.held_back)
    after = marks(CascadeDetector(networks_from(weights, folder)), lesson.held_back)
    on_progress(1.0)
    is_better = after > (before[0], before[1] + SURER_BY)
    return weights, Verdict(len(lesson.held_back), before[0], after[0], bool(is_better))
