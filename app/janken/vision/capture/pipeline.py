"""The capture and detector threads. Nothing that the window calls here waits for either."""

import threading
import time
from collections import deque
from collections.abc import Callable, Iterator

from janken.hands import Observation
from janken.vision.capture.camera import Camera, CameraState
from janken.vision.capture.sources import USUAL_FPS, Frame, Recording
from janken.vision.tracker import Tracker

STALLED_SECONDS = 2.0
CLOSING_SECONDS = 0.3  # for each thread; a driver that hangs for longer is left to the system


class Rate:
    """Events a second, over the last few."""

    def __init__(self) -> None:
        self.total = 0
        self._times: deque[float] = deque(maxlen=30)

    def count(self, now: float) -> None:
        self.total += 1
        self._times.append(now)

    def at(self, now: float) -> float:
        times = tuple(self._times)
        if len(times) < 2:
            return 0.0
        return (len(times) - 1) / max(times[-1] - times[0], now - times[1], 1e-6)


class Pipeline:
    def __init__(self, source: Camera | Recording, reader: Tracker) -> None:
        self.source = source
        self.reader = reader  # may be replaced at any time
        self.frame: Frame | None = None  # the newest; older ones are dropped unread
        self.error: Exception | None = None
        self.camera_rate, self.detector_rate = Rate(), Rate()
        self._origin = time.monotonic()
        self._observations: deque[Observation] = deque(maxlen=256)
        self._stop, self._fresh = threading.Event(), threading.Event()
        self._threads = [
            threading.Thread(target=self._guarded, args=(work,), name=work.__name__, daemon=True)
            for work in (self._capture, self._detect)
        ]
        for thread in self._threads:
            thread.start()

    def now(self) -> float:
        """The source's time."""
        return time.monotonic() - self._origin

    @property
    def state(self) -> CameraState:
        state = self.source.state if isinstance(self.source, Camera) else CameraState.LIVE
        if state is not CameraState.LIVE:
            return state
        if self.frame is None:
            return CameraState.OPENING
        is_stalled = self.now() - self.frame.captured_at > STALLED_SECONDS
        return CameraState.FROZEN if is_stalled and isinstance(self.source, Camera) else state

    def poll(self) -> list[Observation]:
        """What has been seen since the last call. Call it from the main thread."""
        if isinstance(self.source, Camera) and self.source.opens_on_main_thread:
            self.source.open_if_due()
        return [self._observations.popleft() for _ in range(len(self._observations))]

    def close(self) -> None:
        self._stop.set()
        self._fresh.set()
        for thread in self._threads:
            thread.join(CLOSING_SECONDS)

    def _guarded(self, work: Callable[[], None]) -> None:
        try:
            work()
        except Exception as error:  # shown on the screen, in place of a frozen picture
            self.error = error

    def _capture(self) -> None:
        source = self.source
        frames = (
            source.watch(self.now, self._stop)
            if isinstance(source, Camera)
            else self._paced(source)
        )
        for frame in frames:
            if self._stop.is_set():
                break
            self.frame = frame
            self.camera_rate.count(self.now())
            self._fresh.set()

    def _paced(self, recording: Recording) -> Iterator[Frame]:
        """At its own speed, and round again when it ends."""
        start = 0.0
        while not self._stop.is_set():
            due = None
            for frame in recording.frames():
                due = start + frame.captured_at
                self._stop.wait(due - self.now())
                yield Frame(frame.picture, max(due, self.now() - 0.1))  # decoding may fall behind
            if due is None:
                raise OSError("the clip can no longer be read")
            start = max(due + 1 / USUAL_FPS, self.now())

    def _detect(self) -> None:
        done = None
        while self._fresh.wait() and not self._stop.is_set():
            self._fresh.clear()
            frame = self.frame
            if frame is not None and frame is not done:
                self._observations.append(self.reader.read(frame.picture, frame.captured_at))
                self.detector_rate.count(self.now())
                done = frame
