"""The YOLO's own false alarms on the training photos, for the second look to learn from."""

from dataclasses import replace

import numpy as np
from tqdm import tqdm

from app.training.data.corpus import Corpus
from app.training.data.store import Example, boxes_around
from app.vision.boxes import overlaps
from app.vision.detector import Detector, boxes_of

# Above this range a box is too often a resting hand that nobody labelled.
FALSE_ALARM_OBJECTNESS = (0.12, 0.6)
SKIN_DECOYS_KEPT = 2


def _with_decoys(scene: Example, detector: Detector) -> Example:
    least, most = FALSE_ALARM_OBJECTNESS
    proposals = detector.propose(scene.stored.read(), least)
    boxes = boxes_of([found for found in proposals if found.objectness < most])
    boxes = boxes[overlaps(boxes, boxes_around(scene.outlines))[1].max(1, initial=0) < 0.25]
    known = boxes[:0] if scene.decoys is None else scene.decoys[:SKIN_DECOYS_KEPT]
    return replace(scene, decoys=np.vstack([boxes, known]))


def with_false_alarms(corpus: Corpus, detector: Detector) -> Corpus:
    scenes = tqdm(corpus.scenes, "finding false alarms", unit="photo", disable=None)
    return replace(corpus, scenes=[_with_decoys(scene, detector) for scene in scenes])
