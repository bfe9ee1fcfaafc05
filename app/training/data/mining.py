"""The model's own false alarms on the training photos, for the second look to learn from."""

from dataclasses import replace

import numpy as np
from tqdm import tqdm

from app.training.data.corpus import Corpus
from app.training.data.store import Example, boxes_around
from app.vision.boxes import overlaps
from app.vision.detector import Detector, boxes_of

LEAST_OBJECTNESS = 0.15
FOOLED_SCORE = 0.25
UNLABELLED_HAND_SCORE = 0.78  # above this a box is too often a resting hand that nobody labelled
FOOLED_WEIGHT = 6


def _with_decoys(scene: Example, detector: Detector) -> Example:
    picture = scene.stored.read()
    proposals = detector.propose(picture, LEAST_OBJECTNESS)
    covered = overlaps(boxes_of(proposals), boxes_around(scene.outlines))[1].max(1, initial=0)
    strays = [found for found, share in zip(proposals, covered, strict=True) if share < 0.25]
    scores = np.array([found.score for found in detector.confirm(picture, strays)])
    repeats = np.where(scores > FOOLED_SCORE, FOOLED_WEIGHT, 1) * (scores < UNLABELLED_HAND_SCORE)
    boxes = np.repeat(boxes_of(strays), repeats, axis=0)
    return replace(
        scene, decoys=boxes if scene.decoys is None else np.vstack([boxes, scene.decoys[:1]])
    )


def with_false_alarms(corpus: Corpus, detector: Detector) -> Corpus:
    scenes = tqdm(corpus.scenes, "finding false alarms", unit="photo", disable=None, leave=False)
    return replace(corpus, scenes=[_with_decoys(scene, detector) for scene in scenes])
