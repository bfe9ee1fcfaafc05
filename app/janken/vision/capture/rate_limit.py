"""Passes over frames that nobody needs."""

import math

EARLY_SECONDS = 0.012  # a frame that comes so much before its turn is taken


class RateLimit:
    def __init__(self) -> None:
        self.most_fps = 0  # or 0 for none. Another thread may set it
        self._admitted_at = -math.inf

    def admits(self, now: float) -> bool:
        most_fps = self.most_fps
        if most_fps and now - self._admitted_at < 1 / most_fps - EARLY_SECONDS:
            return False
        self._admitted_at = now
        return True
