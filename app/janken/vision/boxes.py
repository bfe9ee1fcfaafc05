"""Box geometry. Boxes are (..., 4) arrays of x1, y1, x2, y2."""

import numpy as np

from janken.vision.arrays import Floats

SAME_HAND_IOU = 0.45
# Suppression by IoU alone leaves a small box standing inside a large one.
SAME_HAND_COVER = 0.75


def sizes_wh(xyxy: Floats) -> Floats:
    return np.asarray(xyxy[..., 2:] - xyxy[..., :2])


def centres_xy(xyxy: Floats) -> Floats:
    return np.asarray((xyxy[..., :2] + xyxy[..., 2:]) / 2)


def areas(xyxy: Floats) -> Floats:
    return np.asarray((xyxy[..., 2] - xyxy[..., 0]) * (xyxy[..., 3] - xyxy[..., 1]))


def xyxy_from(centre_xy: Floats, size_wh: Floats) -> Floats:
    return np.concatenate([centre_xy - size_wh / 2, centre_xy + size_wh / 2], -1)


def clip_to(xyxy: Floats, size_wh: tuple[int, int]) -> Floats:
    return np.asarray(np.minimum(np.maximum(xyxy, 0), size_wh * 2))


def overlaps(a: Floats, b: Floats) -> tuple[Floats, Floats]:
    """For every pair: the IoU, and the share of the smaller box that the other covers."""
    # Edges first, because numpy is slow along an axis of two.
    own, other = a.T.copy()[:, :, None], b.T.copy()[:, None]
    width, height = np.maximum(np.minimum(own[2:], other[2:]) - np.maximum(own[:2], other[:2]), 0)
    shared = width * height
    area_a, area_b = areas(a)[:, None] + 1e-9, areas(b) + 1e-9
    return shared / (area_a + area_b - shared), shared / np.minimum(area_a, area_b)


def centre_and_size(box_xyxy: Floats) -> tuple[float, float, float]:
    """Of one box: x, y and the longer side."""
    x1, y1, x2, y2 = box_xyxy.tolist()
    return (x1 + x2) / 2, (y1 + y2) / 2, max(x2 - x1, y2 - y1)


def iou(a: Floats, b: Floats) -> float:
    """Of one pair. On so few numbers, plain floats are ten times as fast as arrays."""
    (ax1, ay1, ax2, ay2), (bx1, by1, bx2, by2) = a.tolist(), b.tolist()
    shared = max(0, min(ax2, bx2) - max(ax1, bx1)) * max(0, min(ay2, by2) - max(ay1, by1))
    return shared / ((ax2 - ax1) * (ay2 - ay1) + (bx2 - bx1) * (by2 - by1) - shared + 1e-9)


def are_one_hand(iou: Floats, covered: Floats) -> Floats:
    return (iou > SAME_HAND_IOU) | (covered > SAME_HAND_COVER)


def nms(xyxy: Floats, scores: Floats, *, nested: bool = True) -> list[int]:
    """The indices to keep, best first. With `nested`, a box inside another is its double."""
    if len(xyxy) < 2:
        return list(range(len(xyxy)))
    iou, covered = overlaps(xyxy, xyxy)
    same = are_one_hand(iou, covered) if nested else iou > SAME_HAND_IOU
    kept, gone = [], np.zeros(len(xyxy), bool)
    for index in np.argsort(-scores).tolist():
        if not gone[index]:
            kept.append(index)
            gone |= same[index]
    return kept
