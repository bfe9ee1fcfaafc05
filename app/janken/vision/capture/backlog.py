"""The frames that came while the detector was busy."""

from collections import deque
from statistics import fmean

from janken.vision.capture.sources import Frame

MOST_WAITING = 3


class Backlog:
    """A detector that mostly keeps up catches up after a sweep. A slower one gets the newest."""

    def __init__(self) -> None:
        self.frames: deque[Frame] = deque(maxlen=MOST_WAITING)
        self.reading_seconds: deque[float] = deque([0.0], maxlen=30)

    def take(self) -> Frame:
        frame, usual = self.frames.popleft(), fmean(self.reading_seconds)
        while self.frames and usual > self.frames[0].captured_at - frame.captured_at:
            frame = self.frames.popleft()
        return frame
