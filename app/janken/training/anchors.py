"""Anchors by k-means, exactly as the Darknet-53 experiment found its own."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from janken.datasets.records import LabelledPhoto
from janken.errors import InputError
from janken.vision.arrays import Floats
from janken.vision.boxes import sizes_wh
from janken.vision.detector import LONGEST_SIDE
from janken.vision.framing import letterbox
from janken.vision.spec import ModelSpec


def box_sizes(photos: Sequence[LabelledPhoto], spec: ModelSpec) -> Floats:
    """In the pixels of the network's input."""
    sizes = [np.zeros((0, 2))]
    for photo in photos:
        picture, boxes = photo.read(LONGEST_SIDE)
        sizes.append(sizes_wh(boxes / letterbox(picture, spec.input_wh)[1]))
    return np.vstack(sizes)


def with_anchors(spec: ModelSpec, anchors_wh: Floats) -> ModelSpec:
    """Sorted by falling area, so that the largest go to the coarsest scale."""
    count = len(spec.anchors) * len(spec.anchors[0])
    if len(anchors_wh) != count:
        raise InputError(f"{spec.arch} takes {count} anchors, not {len(anchors_wh)}")
    ordered = anchors_wh[np.argsort(-anchors_wh.prod(1), kind="stable")]
    scales = ordered.reshape(len(spec.anchors), -1, 2).tolist()
    return replace(spec, anchors=tuple(tuple((w, h) for w, h in scale) for scale in scales))


def with_fitted_anchors(spec: ModelSpec, sizes_wh: Floats) -> ModelSpec:
    from sklearn.cluster import KMeans  # slow to import

    count = len(spec.anchors) * len(spec.anchors[0])
    if (distinct := len(np.unique(sizes_wh, axis=0))) < count:
        raise InputError(
            f"fitting {count} anchors takes as many sizes of box, and there are {distinct}"
        )
    means = KMeans(count, init="random", n_init=10, random_state=0).fit(sizes_wh)
    return with_anchors(spec, means.cluster_centers_)
