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

    def holds(self, frame: Picture, boxes_xyxy: Floats) -> list[bool]:
        """Whether each box shows what it mostly has, which a passer-by does not change."""
        small = _small(frame)
        corners = boxes_xyxy.reshape(-1, 2, 2) * SMALL_WH / frame.shape[1::-1]
        return [
            self._likeness(small, np.s_[top : bottom + 1, left : right + 1]) > SAME_LIKENESS
            for (left, top), (right, bottom) in corners.astype(int)
        ]

    def _likeness(self, small: Picture, place: tuple[slice, slice]) -> float:
        shown, method = small[place], cv2.TM_CCOEFF_NORMED
        return float(np.median([cv2.matchTemplate(s[place], shown, method) for s in self._sweeps]))
