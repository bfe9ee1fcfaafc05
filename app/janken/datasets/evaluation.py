"""How well a detector reads a labelled set."""

import contextlib
import io
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from pycocotools.coco import COCO
from pycocotools.cocoeval import COCOeval
from tqdm import tqdm

from janken.datasets.records import LabelledPhoto
from janken.hands import CLASSES, HANDS
from janken.vision.annotation import annotated
from janken.vision.arrays import Floats, Integers, Picture
from janken.vision.boxes import areas, overlaps, sizes_wh
from janken.vision.detector import LONGEST_SIDE, CascadeDetector, Detection, boxes_of
from janken.vision.networks import Networks

NOTHING = len(CLASSES)  # the last row and column of the confusion matrix
ON_THE_HAND_IOU = 0.3
MAP_THRESHOLD = 0.05  # mAP ranks unsure boxes too
SAMPLES, SAMPLE_SIDE = 24, 320


@dataclass
class Evaluation:
    # Rows are the labels, columns what the detector said.
    confusion: Integers = field(default_factory=lambda: np.zeros((NOTHING + 1,) * 2, int))
    photos: int = 0
    map: float = 0.0
    map50: float = 0.0
    samples: list[Picture] = field(default_factory=list)

    def figures(self) -> dict[str, Any]:
        """Percentages. Right, wrong and missed are shares of the labelled throws."""
        table, throws = self.confusion, len(HANDS)
        total, right = table[:throws].sum(), np.trace(table[:throws])
        wrong = table[:throws, :throws].sum() - right
        return {
            "photos": self.photos,
            "right": _percent(right, total),
            "wrong": _percent(wrong, total),
            "missed": _percent(total - right - wrong, total),
            "map": _percent(self.map, 1),
            "map50": _percent(self.map50, 1),
            "classes": {
                name: {
                    "labelled": int(table[i].sum()),
                    "precision": _percent(table[i, i], table[:, i].sum()),
                    "recall": _percent(table[i, i], table[i].sum()),
                }
                for i, name in enumerate(CLASSES)
            },
            "confusion": table.tolist(),
        }

    def summary(self) -> str:
        return (
            "{photos} photos: {right}% right, {wrong}% wrong, {missed}% missed; "
            "mAP {map}, mAP50 {map50}"
        ).format(**self.figures())


def _percent(part: float, whole: float) -> float:
    return round(100 * float(part / whole), 1) if whole else 0.0


def pairings(labels: Sequence[int], boxes: Floats, found: list[Detection]) -> list[tuple[int, int]]:
    """(labelled, said) for every hand and every box. A hand takes the surest box on it."""
    is_on = overlaps(boxes, boxes_of(found))[0] >= ON_THE_HAND_IOU
    said = {number: CLASSES.index(hand.label) for number, hand in enumerate(found)}
    pairs = []
    for label, row in zip(labels, is_on, strict=True):
        number = next((number for number in said if row[number]), None)
        pairs.append((label, NOTHING if number is None else said.pop(number)))
    return pairs + [(NOTHING, label) for label in said.values()]


def _coco_box(image: int, label: int, xyxy: Floats, score: float = 1.0) -> dict[str, Any]:
    box = {"bbox": [*xyxy[:2], *sizes_wh(xyxy)], "area": float(areas(xyxy)), "iscrowd": 0}
    return box | {"image_id": image, "category_id": label, "score": score}


def _coco_map(images: int, truths: list[dict[str, Any]], guesses: list[dict[str, Any]]) -> Floats:
    def indexed(boxes: list[dict[str, Any]]) -> COCO:
        coco: Any = COCO()
        coco.dataset = {
            "images": [{"id": image} for image in range(images)],
            "categories": [{"id": label} for label in range(len(CLASSES))],
            "annotations": [box | {"id": number} for number, box in enumerate(boxes, 1)],
        }
        coco.createIndex()
        return coco

    with contextlib.redirect_stdout(io.StringIO()):
        judge = COCOeval(indexed(truths), indexed(guesses), "bbox")
        judge.evaluate()
        judge.accumulate()
        judge.summarize()
    return np.asarray(judge.stats[:2]).clip(0)


def evaluate(networks: Networks, photos: Sequence[LabelledPhoto]) -> Evaluation:
    spec = networks.spec
    eager = CascadeDetector(replace(networks, spec=replace(spec, threshold=MAP_THRESHOLD)))
    detector = CascadeDetector(networks)
    result, truths, guesses = Evaluation(photos=len(photos)), [], []
    for image, photo in enumerate(
        tqdm(photos, "evaluating", unit="photo", disable=None, leave=False)
    ):
        picture, boxes = photo.read(LONGEST_SIDE)
        ranked = eager.detect(picture)
        # The refiner's work depends on the threshold; a lone YOLO's does not.
        found = detector.detect(picture) if networks.refiner else detector.best(ranked)
        for pair in pairings(photo.labels, boxes, found):
            result.confusion[pair] += 1
        truths += [_coco_box(image, *hand) for hand in zip(photo.labels, boxes, strict=True)]
        guesses += [
            _coco_box(image, int(d.probs.argmax()), d.box_xyxy, d.score * d.probs.max())
            for d in ranked
        ]
        if image % -(-len(photos) // SAMPLES) == 0:
            result.samples.append(annotated(picture, found, SAMPLE_SIDE))
    result.map, result.map50 = _coco_map(len(photos), truths, guesses)
    return result
