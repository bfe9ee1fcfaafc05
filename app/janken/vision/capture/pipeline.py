"""The capture and detector threads. Nothing that the window calls here waits for either."""

import threading
import time
from collections import deque
from collections.abc import Callable
from contextlib import closing

from janken.hands import Observation
from janken.vision.capture.backlog import Backlog
from janken.vision.capture.camera import FROZEN_SECONDS, Camera, CameraState, Frames
from janken.vision.capture.rate_limit import RateLimit
from janken.vision.capture.sources import USUAL_FPS, Frame, Recording
from janken.vision.tracker import Tracker

CLOSING_SECONDS = 0.3  # for each thread
SLOW_RATE = 14.5  # under 15 a second; a camera that is set to 15 wavers around it
SLOW_SECONDS = 3.0


class Rate:
    """Events a second, over the last few."""

    def __init__(self) -> None:
        self.total = 0
        self._times: deque[float] = deque(maxlen=30)
        self._kept_up_at = 0.0

    def count(self, now: float, *, is_held_back: bool = False) -> None:
        starts_afresh = not self._times or now - self._times[-1] > FROZEN_SECONDS
        self.total += 1
        self._times.append(now)
        if starts_afresh or is_held_back or self.at(now) >= SLOW_RATE:
            self._kept_up_at = now

    @property
    def stays_low(self) -> bool:
        return bool(self._times) and self._times[-1] - self._kept_up_at > SLOW_SECONDS

    def at(self, now: float) -> float:
        times = tuple(self._times)
        if len(times) < 2:
            return 0.0
        return (len(times) - 1) / max(times[-1] - times[0], now - times[1], 1e-6)


class Pipeline:
    def __init__(self, source: Camera | Recording, reader: Tracker) -> None:
        self.source = source
        self.reader = reader  # may be replaced at any time
        self.frame: Frame | None = None  # the newest
        self._backlog, self._limit = Backlog(), RateLimit()
        self.error: Exception | None = None
        self.camera_rate, self.detector_rate = Rate(), Rate()
        self._origin = time.perf_counter()  # on Windows, `monotonic` ticks only every 16 ms
        self._observations: deque[Observation] = deque(maxlen=256)
        self._stop, self._fresh = threading.Event(), threading.Event()
        self._threads: dict[Callable[[], None], threading.Thread] = {}
        self._waiting: deque[Callable[[], None]] = deque([self._capture, self._detect])
        self._lock = threading.Lock()  # an error and its waiting worker go together
        self.restart()

    def now(self) -> float:
        """The source's time."""
        return time.perf_counter() - self._origin

    @property
    def state(self) -> CameraState:
        state = self.source.state if isinstance(self.source, Camera) else CameraState.LIVE
        return CameraState.OPENING if state is CameraState.LIVE and self.frame is None else state

    @property
    def is_slow(self) -> bool:
        """Whether a live camera has stayed under 15 frames a second, as they do in poor light."""
        is_live = isinstance(self.source, Camera) and self.state is CameraState.LIVE
        return is_live and self.camera_rate.stays_low

    def poll(self) -> list[Observation]:
        """What has been seen since the last call."""
        return [self._observations.popleft() for _ in range(len(self._observations))]

    def restart(self) -> None:
        """Clears the error, and starts any worker that has failed."""
        with self._lock:
            self.error = None
            while self._waiting:
                work = self._waiting.popleft()
                self._threads[work] = threading.Thread(
                    target=self._guarded, args=(work,), name=work.__name__, daemon=True
                )
                self._threads[work].start()

    def close(self) -> None:
        self._stop.set()
        self._fresh.set()
        for thread in self._threads.values():
            thread.join(CLOSING_SECONDS)

    def _guarded(self, work: Callable[[], None]) -> None:
        try:
            work()
        except Exception as error:  # shown on the screen, in place of a frozen picture
            with self._lock:
                self.error = error
                self._waiting.append(work)

    def _capture(self) -> None:
        source = self.source
        frames = (
            source.watch(self.now, self._stop)
            if isinstance(source, Camera)
            else self._paced(source)
        )
        with closing(frames):
            for frame in frames:
                if self._stop.is_set():
                    break
                self.frame = frame
                self._backlog.frames.append(frame)
                wanted_fps = self._limit.most_fps = self.reader.wanted_fps
                if isinstance(source, Camera):
                    source.most_fps = wanted_fps
                self.camera_rate.count(self.now(), is_held_back=bool(wanted_fps))
                self._fresh.set()

    def _paced(self, recording: Recording) -> Frames:
        """At its own speed, and round again when it ends."""
        start = self.now() if self.frame else 0.0  # after a restart, time must not run back
        while not self._stop.is_set():
            due = None
            for frame in recording.frames():
                due = start + frame.captured_at
                self._stop.wait(due - self.now())
                if self._limit.admits(due):  # and decoding may have fallen behind
                    yield Frame(frame.picture, max(due, self.now() - 0.1))
            if due is None:
                raise OSError("the clip can no longer be read")
            start = max(due + 1 / USUAL_FPS, self.now())

    def _detect(self) -> None:
        is_warm = False
        while self._fresh.wait() and not self._stop.is_set():
            self._fresh.clear()
            while self._backlog.frames and not self._stop.is_set():
                frame, started = self._backlog.take(), self.now()
                self._observations.append(self.reader.read(frame.picture, frame.captured_at))
                self._backlog.reading_seconds.append(self.now() - started)
                self.detector_rate.count(self.now())
                if not is_warm:  # not sooner, so as not to delay the first picture
                    self.reader.warm_up()
                    is_warm = True
