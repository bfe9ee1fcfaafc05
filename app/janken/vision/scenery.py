"""Tells the things in a room from hands, by what the same place showed a little earlier."""

from collections import deque

import cv2
import numpy as np

from janken.vision.arrays import Floats, Picture

REMEMBERED_SWEEPS = 15
SMALL_WH = (320, 180)
SAME_LIKENESS = 0.85  # a correlation, so that a change of exposure is no change


def _small(frame: Picture) -> Picture:
    twice = cv2.resize(frame, (2 * SMALL_WH[0], 2 * SMALL_WH[1]))
    grey = cv2.cvtColor(twice, cv2.COLOR_BGR2GRAY)
    return cv2.resize(grey, SMALL_WH, interpolation=cv2.INTER_AREA)


class Scenery:
    def __init__(self) -> None:
        self._sweeps: deque[Picture] = deque(maxlen=REMEMBERED_SWEEPS)

    def remember(self, frame: Picture) -> None:
        self._sweeps.append(_small(frame))

    def holds(self, frame: Picture, box_xyxy: Floats) -> bool:
        """Whether the box shows what it mostly has, which a passer-by does not change."""
        corners = box_xyxy.reshape(2, 2) * SMALL_WH / frame.shape[1::-1]
        (left, top), (right, bottom) = corners.astype(int)
        place = np.s_[top : bottom + 1, left : right + 1]
        shown = _small(frame)[place]
        likeness = [
            cv2.matchTemplate(sweep[place], shown, cv2.TM_CCOEFF_NORMED) for sweep in self._sweeps
        ]
        return bool(np.median(likeness) > SAME_LIKENESS)
