"""The model's own false alarms on the training photos, for the refiner to learn from."""

from dataclasses import replace

import numpy as np
from tqdm import tqdm

from janken.training.data.corpus import Corpus
from janken.training.data.store import Example, boxes_around
from janken.vision.boxes import overlaps
from janken.vision.detection import Detection, boxes_of
from janken.vision.detector import CascadeDetector

LEAST_OBJECTNESS = 0.15
CLOSER_WH = (416, 320)  # at a second size, other things pass for hands
FOOLED_SCORE = 0.2
FOOLED_WEIGHT = 5
# Above these scores a box is too often a resting hand that nobody labelled.
LIKELY_THROW, LIKELY_OTHER = 0.76, 0.35


def _weight(stray: Detection) -> int:
    if stray.score > (LIKELY_OTHER if stray.label == "other" else LIKELY_THROW):
        return 0
    return FOOLED_WEIGHT if stray.score > FOOLED_SCORE else 1


def _with_hard_negatives(
    scene: Example, detector: CascadeDetector, closer: CascadeDetector
) -> Example:
    picture = scene.stored.read()
    proposals = [p for d in (detector, closer) for p in d.propose(picture, LEAST_OBJECTNESS)]
    covered = overlaps(boxes_of(proposals), boxes_around(scene.outlines))[1].max(1, initial=0)
    strays = [found for found, share in zip(proposals, covered, strict=True) if share < 0.25]
    repeats = np.array([_weight(found) for found in detector.confirm(picture, strays)], int)
    boxes = np.repeat(boxes_of(strays), repeats, axis=0)
    return replace(
        scene,
        hard_negatives=boxes
        if scene.hard_negatives is None
        else np.vstack([boxes, scene.hard_negatives[:1]]),
    )


def with_hard_negatives(corpus: Corpus, detector: CascadeDetector) -> Corpus:
    spec = replace(detector.spec, input_wh=CLOSER_WH)
    closer = CascadeDetector(replace(detector.networks, spec=spec))
    scenes = tqdm(corpus.scenes, "finding false alarms", unit="photo", disable=None, leave=False)
    return replace(
        corpus, scenes=[_with_hard_negatives(scene, detector, closer) for scene in scenes]
    )
