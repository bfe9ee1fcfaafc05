"""Tells when nothing at all moves before the camera."""

import math

import cv2

from janken.vision.arrays import Picture

STILL_SECONDS = 2.5  # several sweeps, for a hand that came and then kept still
SAMPLED_WH, COARSE_WH = (320, 180), (80, 45)  # noise averages out; the smallest fist fills a cell
SAME_LEVELS = 10


class Stillness:
    def __init__(self) -> None:
        self.is_still = self.has_just_changed = False
        self._settled: Picture | None = None  # the picture after the last change
        self._changed_at = -math.inf

    def see(self, frame: Picture, now: float) -> None:
        coarse = cv2.resize(cv2.resize(frame, SAMPLED_WH), COARSE_WH, interpolation=cv2.INTER_AREA)
        if self._settled is None or cv2.norm(coarse, self._settled, cv2.NORM_INF) > SAME_LEVELS:
            self._settled, self._changed_at = coarse, now
        self.is_still = now - self._changed_at > STILL_SECONDS
        self.has_just_changed = self._changed_at == now
