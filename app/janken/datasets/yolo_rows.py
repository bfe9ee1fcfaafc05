"""A row of a YOLO label file. After the class comes a box, a box with more, or a polygon."""

from collections.abc import Sequence

import numpy as np

from janken.datasets.reading import box_around
from janken.datasets.records import Box
from janken.errors import InputError

OVERHANG = 0.5  # a box may reach this far outside the photo before it must be in other units
VISIBILITIES = {0, 1, 2}  # of a keypoint


def has_confidence(values: Sequence[float]) -> bool:
    """A prediction saved with its confidence, and perhaps the number of its track."""
    return len(values) == 5 or (len(values) == 6 and values[5] >= 1 and values[5].is_integer())


def starts_with_box(values: Sequence[float], keypoint_columns: int) -> bool:
    extra = len(values) - 4
    if extra == 0 or has_confidence(values):
        return True
    if keypoint_columns:
        return extra - keypoint_columns in (0, 1)
    return extra > 0 and extra % 3 == 0 and set(values[6::3]) <= VISIBILITIES


def could_be_keypoints(values: Sequence[float]) -> bool:
    """Whether, were the first four a box, the other points would lie in it and spread over it."""
    points = np.reshape(values[4:], (-1, 2))
    points = points[points.any(1)]  # an unseen keypoint is 0, 0
    if len(points) < 3 or min(values[2:4]) <= 0:
        return False
    places = (points - values[:2]) / values[2:4]
    return bool(np.abs(places).max() < 0.6 and np.ptp(places, axis=0).min() > 0.4)


def box_in_row(values: Sequence[float], keypoint_columns: int, where: str) -> Box:
    if starts_with_box(values, keypoint_columns):
        x, y, width, height = values[:4]
        box = x - width / 2, y - height / 2, x + width / 2, y + height / 2
    elif keypoint_columns:
        raise InputError(
            f"{where}: kpt_shape asks for {5 + keypoint_columns} columns, not {1 + len(values)}"
        )
    elif len(values) >= 6 and len(values) % 2 == 0:
        box = box_around(values[::2], values[1::2])
    else:
        raise InputError(
            f"{where}: a row is a class and four numbers, or a class and a polygon, not "
            f"{1 + len(values)} columns; for keypoints, put kpt_shape in data.yaml"
        )
    if min(box) < -OVERHANG or max(box) > 1 + OVERHANG:
        raise InputError(f"{where}: YOLO numbers are shares of the photo, from 0 to 1")
    return box
