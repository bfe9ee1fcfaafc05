"""A webcam that may be slow to open, busy, covered, frozen or unplugged."""

import itertools
import threading
import time
from collections.abc import Callable, Generator, Sequence
from contextlib import closing
from dataclasses import asdict, replace
from enum import StrEnum
from typing import Any

from janken.errors import InputError
from janken.vision.arrays import Picture
from janken.vision.capture.devices import Request, camera_names
from janken.vision.capture.driver_process import DriverProcess
from janken.vision.capture.sources import Frame

OPENING_SECONDS = 30.0  # MSMF can take 20
# Waits for the first frame, in turn. A busy camera must be reopened, and a slow one left alone.
STARTING_SECONDS = (4.0, 4.0, 12.0)
RETRY_SECONDS = 1.0
FROZEN_SECONDS = 1.5  # real sensors are noisy, so no two frames are the same for this long
BLACK_SECONDS = 0.5
BLACK_LEVEL = 20
GLANCE_SECONDS = 0.05  # how soon a switch or a stop is noticed

type Frames = Generator[Frame]


class CameraState(StrEnum):
    OPENING = "opening"
    LIVE = "live"
    MISSING = "missing"  # or forbidden
    BUSY = "busy"  # on Windows, or forbidden
    FROZEN = "frozen"
    BLACK = "black"


def list_cameras(backend: str = "auto") -> dict[int, str]:
    if (names := camera_names(backend)) is not None:
        return names
    names = {}
    with closing(DriverProcess({"backend": backend}, time.perf_counter)) as driver:
        while (report := driver.receive(OPENING_SECONDS)) and report["kind"] == "found":
            names[report["index"]] = f"Camera {report['index']}"
    return names


class Camera:
    """With a `name`, that camera is opened under whatever number it has, if it is there."""

    def __init__(
        self,
        index: int,
        backend: str = "auto",
        name: str | None = None,
        command: Sequence[str] = (),  # in place of the usual driver process
    ) -> None:
        self.state = CameraState.OPENING
        self.most_fps = 0  # or 0 for no limit. The frames in between are not decoded
        self.fourcc = ""  # the format that it sends, where the driver tells
        self.last_exception = ""  # in the driver's process
        self._request, self._command = Request(index, backend, name), command
        self._changes = 0  # what a driver reports from before a change is out of date
        self._lock = threading.Lock()
        self._previous = b""  # it outlasts a reconnection, which may bring the same frozen frame
        self._lit_at = 0.0
        self._deadline, self._fault = 0.0, CameraState.MISSING  # the state, with no frame by then

    @property
    def index(self) -> int:
        return self._request.index

    @property
    def backend(self) -> str:
        return self._request.backend

    @property
    def name(self) -> str | None:
        """Of the camera in use, once it is found."""
        return self._request.name

    def switch_to(self, index: int) -> None:
        self._change(index=index, name=None)

    def ask_for(self, size_wh: tuple[int, int]) -> None:
        """A new size reopens the camera, which gives the nearest that it has."""
        if size_wh != self._request.size_wh:
            self._change(size_wh=size_wh)

    def watch(self, clock: Callable[[], float], stop: threading.Event) -> Frames:
        """Frames until told to stop, through any number of faults."""
        for patience in itertools.cycle(STARTING_SECONDS):
            changes, next_try = self._changes, clock() + RETRY_SECONDS
            yield from self._until_fault(clock, stop.is_set, patience)
            while changes == self._changes and clock() < next_try and not stop.is_set():
                stop.wait(GLANCE_SECONDS)
            if stop.is_set():
                return

    def frames(self) -> Frames:
        """The newest each time. With no window to wait in, a lasting fault is an error."""
        start = None

        def is_refused() -> bool:
            return self.state in (CameraState.MISSING, CameraState.BUSY)

        while True:
            self.state, changes, count = CameraState.OPENING, self._changes, 0
            attempt = self._until_fault(time.perf_counter, is_refused, max(STARTING_SECONDS))
            with closing(attempt):
                for frame in attempt:
                    start, count = frame.captured_at if start is None else start, count + 1
                    yield Frame(frame.picture, frame.captured_at - start)
            if count < 2 and changes == self._changes:
                break
        if self.state is CameraState.BUSY:
            raise InputError(f"camera {self.index}: does not open; another program is using it")
        if self.state is CameraState.MISSING and start is None:
            raise InputError(f"camera {self.index}: does not open; it is missing or forbidden")
        raise InputError(f"camera {self.index}: sends no new frames")

    def _change(self, **fields: Any) -> None:
        with self._lock:
            self._request = replace(self._request, **fields)
            self._changes, self.state, self._previous = self._changes + 1, CameraState.OPENING, b""

    def _until_fault(
        self, clock: Callable[[], float], should_stop: Callable[[], bool], patience: float
    ) -> Frames:
        """One life of the driver's process."""
        with self._lock:
            changes, job = self._changes, asdict(self._request)
        self._deadline, self._fault = clock() + OPENING_SECONDS, CameraState.MISSING
        with closing(DriverProcess(job, clock, self._command)) as driver:
            while not should_stop():
                driver.limit_fps(self.most_fps)
                report = driver.receive(GLANCE_SECONDS) or {"kind": "nothing", "at": clock()}
                kind, now = report["kind"], report["at"]
                with self._lock:
                    if changes != self._changes:
                        return
                    is_fresh = kind == "picture" and self._judge(report["picture"], now)
                    if kind in ("missing", "busy", "opened"):
                        self._learn(report, patience)
                    if kind == "lost" or now > self._deadline:
                        self.state, self.last_exception = self._fault, report.get("reason", "")
                        return
                if is_fresh:
                    yield Frame(report["picture"], now)

    def _learn(self, report: dict[str, Any], patience: float) -> None:
        if "name" in report:
            self._request = replace(self._request, index=report["index"], name=report["name"])
        if report["kind"] != "opened":
            self.state = self._fault = CameraState(report["kind"])
            self._deadline = report["at"] + OPENING_SECONDS
            return
        self._request = replace(self._request, passed_over=report["others"])
        self.fourcc, self._lit_at = report["fourcc"], report["at"]
        self._deadline = report["at"] + patience
        self._fault = CameraState.BUSY if report["silence_is_busy"] else CameraState.FROZEN
        if self.state is CameraState.MISSING:
            self.state = CameraState.OPENING

    def _judge(self, picture: Picture, now: float) -> bool:
        """Whether it is fresh. A repeated fist must not pass for a held one."""
        sample = picture[::8, ::8]
        is_lit, content = sample.max() > BLACK_LEVEL, sample.tobytes()
        is_repeat = is_lit and content == self._previous
        self._previous, self._fault = content, CameraState.FROZEN
        self._lit_at = now if is_lit else self._lit_at
        if not is_repeat:
            is_black = now - self._lit_at > BLACK_SECONDS
            self.state = CameraState.BLACK if is_black else CameraState.LIVE
            self._deadline = now + FROZEN_SECONDS
        return not is_repeat
