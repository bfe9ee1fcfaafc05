"""How well a detector reads a labelled set."""

import contextlib
import io
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
from pycocotools.coco import COCO
from pycocotools.cocoeval import COCOeval
from tqdm import tqdm

from janken.datasets.records import LabelledPhoto
from janken.game.support import without_supports
from janken.hands import CLASSES, HANDS
from janken.parallel import cores, map_in_order
from janken.vision.arrays import Floats, Integers, Picture
from janken.vision.boxes import SAME_HAND_IOU, areas, overlaps, sizes_wh
from janken.vision.detection import Detection, boxes_of
from janken.vision.detector import LONGEST_SIDE, CascadeDetector
from janken.vision.networks import Network, Networks

NOTHING = len(CLASSES)  # the last row and column of the confusion matrix
ON_THE_HAND_IOU = 0.3
ON_IGNORED_COVER = 0.5
MAP_THRESHOLD = 0.05  # mAP ranks unsure boxes too


@dataclass(frozen=True, slots=True)
class Reading:
    """What a detector made of one photo."""

    photo: LabelledPhoto
    found: list[Detection]
    pairs: list[tuple[int, int]]  # labelled and said
    truths: list[dict[str, Any]]  # for mAP, as COCO has them
    guesses: list[dict[str, Any]]

    @property
    def throws_right(self) -> list[bool]:
        return [label == said for label, said in self.pairs if label < len(HANDS)]


@dataclass
class Evaluation:
    readings: list[Reading]

    @cached_property
    def confusion(self) -> Integers:
        """Rows are the labels, columns what the detector said."""
        table = np.zeros((NOTHING + 1,) * 2, int)
        for reading in self.readings:
            for pair in reading.pairs:
                table[pair] += 1
        return table

    @cached_property
    def _maps(self) -> list[float | None]:
        boxed = [reading for reading in self.readings if reading.photo.has_boxes]
        return [_percent(share, 1) for share in _coco_map(boxed)] if boxed else [None, None]

    def figures(self) -> dict[str, Any]:
        """Percentages. Right, wrong and missed are shares of the labelled throws."""
        table, throws = self.confusion, len(HANDS)
        total, right = table[:throws].sum(), int(np.trace(table[:throws]))
        wrong = table[:throws, :throws].sum() - right
        return {
            "photos": len(self.readings),
            "right": _percent(right, total),
            "wrong": _percent(wrong, total),
            "missed": _percent(total - right - wrong, total),
            "map": self._maps[0],
            "map50": self._maps[1],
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
        figures = self.figures()
        text = "{photos} photos: {right}% right, {wrong}% wrong, {missed}% missed"
        text += "" if figures["map"] is None else "; mAP {map}, mAP50 {map50}"
        return text.format(**figures)


def _percent(part: float, whole: float) -> float:
    return round(100 * float(part / whole), 1) if whole else 0.0


def pairings(
    labels: Sequence[int], boxes: Floats, found: list[Detection], ignored: Floats
) -> list[tuple[int, int]]:
    """(labelled, said) for every hand and every box. A hand takes the surest box on it."""
    is_on = overlaps(boxes, boxes_of(found))[0] >= ON_THE_HAND_IOU
    said = {number: CLASSES.index(hand.label) for number, hand in enumerate(found)}
    pairs = []
    for label, row in zip(labels, is_on, strict=True):
        number = next((number for number in said if row[number]), None)
        pairs.append((label, NOTHING if number is None else said.pop(number)))
    is_excused = overlaps(boxes_of(found), ignored)[1].max(1, initial=0) >= ON_IGNORED_COVER
    return pairs + sorted((NOTHING, label) for n, label in said.items() if not is_excused[n])


def class_pairing(labels: Sequence[int], found: list[Detection]) -> list[tuple[int, int]]:
    """Where only the class is known, the surest throw speaks for the photo."""
    said = [CLASSES.index(hand.label) for hand in found]
    best = min(said, key=lambda label: label >= len(HANDS), default=NOTHING)
    return [(labels[0] if labels else NOTHING, best)] if labels or said else []


def _coco_box(label: int, xyxy: Floats, score: float = 1.0, crowd: int = 0) -> dict[str, Any]:
    box = {"bbox": [*xyxy[:2], *sizes_wh(xyxy)], "area": float(areas(xyxy)), "iscrowd": crowd}
    return box | {"category_id": label, "score": score}


def _coco_map(readings: Sequence[Reading]) -> Floats:
    def indexed(by_image: list[list[dict[str, Any]]]) -> COCO:
        boxes = [box | {"image_id": image} for image, each in enumerate(by_image) for box in each]
        coco: Any = COCO()
        coco.dataset = {
            "images": [{"id": image} for image in range(len(by_image))],
            "categories": [{"id": label} for label in range(len(CLASSES))],
            "annotations": [box | {"id": number} for number, box in enumerate(boxes, 1)],
        }
        coco.createIndex()
        return coco

    with contextlib.redirect_stdout(io.StringIO()):
        truths, guesses = [r.truths for r in readings], [r.guesses for r in readings]
        judge = COCOeval(indexed(truths), indexed(guesses), "bbox")
        # Only boxes of all sizes are reported, and each other range would cost as much again.
        judge.params.areaRng, judge.params.maxDets = judge.params.areaRng[:1], [100]
        judge.evaluate()
        judge.accumulate()
    precision = judge.eval["precision"]  # (IoU, recall, class, 1, 1); -1 for a class with no label
    known = (precision[precision >= 0], precision[0][precision[0] >= 0])
    return np.array([values.mean() if values.size else 0 for values in known])


def _remembering(network: Network, calls: int) -> Network:
    @lru_cache(calls * cores())
    def run(pixels: bytes, shape: tuple[int, ...]) -> Sequence[Floats]:
        return network(np.frombuffer(pixels, np.uint8).reshape(shape))

    return lambda batch: run(batch.tobytes(), batch.shape)


class _Reader:
    """mAP needs a second pass at a low threshold, which reuses the networks' first answers."""

    def __init__(self, networks: Networks) -> None:
        refiner = networks.refiner and _remembering(networks.refiner, 32)
        networks = replace(networks, yolo=_remembering(networks.yolo, 4), refiner=refiner)
        eager_spec = replace(networks.spec, threshold=MAP_THRESHOLD)
        self._detector = CascadeDetector(networks)
        self._eager = CascadeDetector(replace(networks, spec=eager_spec))

    def read(self, photo: LabelledPhoto, picture: Picture, boxes: Floats) -> Reading:
        found, eager = without_supports(self._detector.detect(picture)), self._eager
        if not photo.has_boxes:
            return Reading(photo, found, class_pairing(photo.labels, found), [], [])
        unsure = eager.best(eager.confirm(picture, eager.propose(picture)))
        is_found = overlaps(boxes_of(unsure), boxes_of(found))[0].max(1, initial=0) > SAME_HAND_IOU
        ranked = found + [hand for hand, known in zip(unsure, is_found, strict=True) if not known]
        ignored = photo.ignored_in(picture)
        truths = [_coco_box(*hand) for hand in zip(photo.labels, boxes, strict=True)]
        truths += [_coco_box(n, box, crowd=1) for box in ignored for n in range(len(CLASSES))]
        guesses = [_coco_box(d.likeliest, d.box_xyxy, d.score * max(d.probs)) for d in ranked]
        return Reading(photo, found, pairings(photo.labels, boxes, found, ignored), truths, guesses)


def evaluate_each(rivals: Sequence[Networks], photos: Sequence[LabelledPhoto]) -> list[Evaluation]:
    readers = [_Reader(networks) for networks in rivals]

    def read(photo: LabelledPhoto) -> list[Reading]:
        picture, boxes = photo.read(LONGEST_SIDE)
        return [reader.read(photo, picture, boxes) for reader in readers]

    rows = list(tqdm(map_in_order(read, photos), "evaluating", len(photos), False, disable=None))
    return [Evaluation([row[number] for row in rows]) for number in range(len(readers))]


def evaluate(networks: Networks, photos: Sequence[LabelledPhoto]) -> Evaluation:
    return evaluate_each([networks], photos)[0]
