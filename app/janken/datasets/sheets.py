"""Pictures of labels and results, drawn with OpenCV so that they need no plotting library."""

from collections.abc import Sequence

import cv2
import numpy as np

from janken.datasets.evaluation import Evaluation
from janken.datasets.records import LabelledPhoto, thinned
from janken.hands import CLASSES
from janken.parallel import map_in_order
from janken.vision.annotation import annotated, contact_sheet
from janken.vision.arrays import Integers, Picture
from janken.vision.detection import Detection
from janken.vision.detector import LONGEST_SIDE

SIDE = 320
SAMPLES = 24
MOST_DISAGREEMENTS = 48
LINE = 20  # the height of a line of text
BLACK, WHITE, BLUE = (0, 0, 0), (255, 255, 255), (107, 48, 8)


def _write(picture: Picture, words: str, x: int, y: int, ink: tuple[int, int, int]) -> None:
    cv2.putText(picture, words, (x, y), cv2.FONT_HERSHEY_SIMPLEX, 0.45, ink, 1, cv2.LINE_AA)


def _captioned(picture: Picture, *lines: str) -> Picture:
    """Long lines keep their end, which is the telling part of a path."""
    right = max(0, SIDE - picture.shape[1])
    framed = np.pad(picture, ((LINE * len(lines), 0), (0, right), (0, 0)))
    for number, words in enumerate(lines, 1):
        _write(framed, words[-38:], 2, number * LINE - 6, WHITE)
    return framed


def _with_labels(photo: LabelledPhoto) -> Picture:
    picture, boxes = photo.read(2 * SIDE)  # most photos then need no resizing
    probs = np.eye(len(CLASSES))[list(photo.labels)].tolist()
    hands = [Detection(box, share, 1, 1) for box, share in zip(boxes, probs, strict=True)]
    return annotated(picture, hands, SIDE)


def labels(photos: Sequence[LabelledPhoto]) -> Picture:
    return contact_sheet(list(map_in_order(_with_labels, photos)))


def detections(result: Evaluation) -> Picture:
    found = {reading.photo: reading.found for reading in result.readings}
    shown = thinned(list(found), SAMPLES)
    return contact_sheet([annotated(p.read(LONGEST_SIDE)[0], found[p], SIDE) for p in shown])


def disagreements(names: Sequence[str], results: Sequence[Evaluation]) -> tuple[Picture, int]:
    """Each such photo once for each set of weights, and how many such photos there are."""
    rows = {
        readings[0].photo: readings
        for readings in zip(*(result.readings for result in results), strict=True)
        if len({tuple(reading.pairs) for reading in readings}) > 1
    }
    tiles = []
    for photo in thinned(list(rows), MOST_DISAGREEMENTS):
        picture, _ = photo.read(LONGEST_SIDE)
        truth = ", ".join(CLASSES[label] for label in photo.labels) or "no hand"
        # In class folders, every folder has a 1.jpg.
        file = photo.path.name if photo.has_boxes else "/".join(photo.path.parts[-3:])
        tiles += [
            _captioned(annotated(picture, reading.found, SIDE), f"{file}: {truth}", name)
            for name, reading in zip(names, rows[photo], strict=True)
        ]
    agreed = _captioned(np.zeros((1, 1, 3), np.uint8), "They agree on every photo.")
    return contact_sheet(tiles or [agreed]), len(rows)


def confusion_matrix(table: Integers) -> Picture:
    cell = 80
    picture = np.full((cell * (len(table) + 1),) * 2 + (3,), 255, np.uint8)
    _write(picture, "detected", cell + 8, LINE, BLUE)
    _write(picture, "labelled", 4, cell - 8, BLUE)
    for number, name in enumerate([*CLASSES, None], 1):
        _write(picture, name or "no box", number * cell + 8, cell - 8, BLACK)
        _write(picture, name or "no hand", 4, number * cell + cell // 2, BLACK)
    for (row, column), count in np.ndenumerate(table):
        share, x, y = count / max(1, table.max()), (column + 1) * cell, (row + 1) * cell
        picture[y : y + cell, x : x + cell] = 245 + share * (np.array(BLUE) - 245)
        _write(picture, str(count), x + 24, y + cell // 2, WHITE if share > 0.5 else BLACK)
    return picture
