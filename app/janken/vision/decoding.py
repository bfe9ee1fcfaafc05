"""From a network's raw numbers to boxes and scores, for every network and both runtimes.

`xp` is the array library: numpy when playing, torch when the loss needs gradients.
"""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from janken.hands import CLASSES
from janken.vision.arrays import Floats, Integers
from janken.vision.boxes import xyxy_from
from janken.vision.spec import ModelSpec

OBJECTNESS = 4  # a prediction is tx, ty, tw, th, objectness, then the classes
MOST_CANDIDATES = 100  # per scale; keeps an untrained network from stalling suppression


def sigmoid(logits: Any, xp: Any = np) -> Any:
    return 0.5 + 0.5 * xp.tanh(0.5 * logits)


def softmax(logits: Floats) -> Floats:
    raised = np.exp(logits - logits.max(-1, keepdims=True))
    return np.asarray(raised / raised.sum(-1, keepdims=True))


def decode_boxes(
    raw: Any, cell_xy: Any, anchor_wh: Any, stride: float, encoding: str, xp: Any = np
) -> tuple[Any, Any]:
    """Centres and sizes in input pixels."""
    if encoding == "classic":
        centre = sigmoid(raw[:, :2], xp) + cell_xy
        return centre * stride, anchor_wh * xp.exp(raw[:, 2:4].clip(max=8))
    doubled = 2 * sigmoid(raw[:, :4], xp)  # reaches into the neighbouring cells
    return (doubled[:, :2] - 0.5 + cell_xy) * stride, anchor_wh * doubled[:, 2:] ** 2


class Candidates(NamedTuple):
    boxes_xyxy: Floats  # in input pixels
    objectness: Floats
    probs: Floats  # in the order of CLASSES
    origins: Integers  # (n, 4): the scale, anchor, row and column that predicted each


def objectness_logits(head: Floats, anchors: int) -> Floats:
    """(anchors, rows, columns), of the first picture."""
    return head.reshape(anchors, -1, *head.shape[-2:])[:, OBJECTNESS]


def decode_heads(heads: Sequence[Floats], spec: ModelSpec, least_objectness: float) -> Candidates:
    least_logit = math.log(least_objectness / (1 - least_objectness))
    boxes, rows = [np.zeros((0, 4))], [np.zeros((0, 5 + len(spec.classes)))]
    origins = [np.zeros((0, 4), int)]
    for scale, (head, anchors) in enumerate(zip(heads, spec.anchors, strict=True)):
        logits = objectness_logits(head, len(anchors))
        hits = np.flatnonzero(logits > least_logit)
        if not len(hits):
            continue
        if len(hits) > MOST_CANDIDATES:
            hits = np.argpartition(logits, -MOST_CANDIDATES, axis=None)[-MOST_CANDIDATES:]
        anchor, y, x = np.unravel_index(hits, logits.shape)
        origins.append(np.array([np.full_like(x, scale), anchor, y, x]).T)
        rows.append(head.reshape(len(anchors), -1, *head.shape[-2:])[anchor, :, y, x])
        placed = origins[-1][:, :1:-1], np.array(anchors)[anchor], spec.strides[scale]
        boxes.append(xyxy_from(*decode_boxes(rows[-1], *placed, spec.box_encoding)))
    raw = np.concatenate(rows)
    objectness, probs = sigmoid(raw[:, OBJECTNESS]), _class_probs(raw[:, 5:], spec)
    return Candidates(np.concatenate(boxes), objectness, probs, np.concatenate(origins))


def _class_probs(logits: Floats, spec: ModelSpec) -> Floats:
    if spec.class_activation == "sigmoid":
        logits = -np.logaddexp(0, -logits)  # so that softmax scales the sigmoids to sum to one
    probs = np.zeros((len(logits), len(CLASSES)))
    probs[:, [CLASSES.index(name) for name in spec.classes]] = softmax(logits)
    return probs
