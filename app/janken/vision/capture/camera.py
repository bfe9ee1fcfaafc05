"""A webcam that may be slow to open, busy, covered, frozen or unplugged."""

import sys
import threading
import time
from collections.abc import Callable, Iterator
from enum import StrEnum
from typing import Any

import cv2
import numpy as np

from janken.errors import InputError
from janken.vision.arrays import Picture
from janken.vision.capture.sources import Frame

BACKENDS = {
    "auto": cv2.CAP_ANY,
    "v4l2": cv2.CAP_V4L2,
    "msmf": cv2.CAP_MSMF,
    "dshow": cv2.CAP_DSHOW,
    "avfoundation": cv2.CAP_AVFOUNDATION,
}
NATIVE_BACKEND = {"win32": "msmf", "darwin": "avfoundation"}.get(sys.platform, "v4l2")
RETRY_SECONDS = 1.0
READ_TRIES = 3
FROZEN_SECONDS = 1.5  # real sensors are noisy, so no two frames are the same for this long
BLACK_SECONDS = 0.5
BLACK_LEVEL = 20


class CameraState(StrEnum):
    OPENING = "opening"
    LIVE = "live"
    MISSING = "missing"  # or busy, or forbidden: OpenCV does not say which
    FROZEN = "frozen"
    BLACK = "black"


def list_cameras(backend: str = "auto") -> dict[int, str]:
    from cv2_enumerate_cameras import enumerate_cameras

    api = BACKENDS[NATIVE_BACKEND if backend == "auto" else backend]
    try:
        return {camera.index: camera.name for camera in enumerate_cameras(api)}
    except NotImplementedError as error:
        raise InputError(f"this system has no camera back end '{backend}'") from error


def _as_bgr(picture: Picture) -> Picture:
    if picture.ndim == 2 or picture.shape[2] == 1:
        return cv2.cvtColor(picture, cv2.COLOR_GRAY2BGR)
    return np.ascontiguousarray(picture[..., :3])


class Camera:
    def __init__(
        self, index: int, backend: str = "auto", open_device: Callable[..., Any] = cv2.VideoCapture
    ) -> None:
        self.index, self.backend, self.state = index, backend, CameraState.OPENING
        self._open_device = open_device
        self._device: Any = None
        self._opened_index = index
        self._next_try = 0.0
        self._previous = b""  # it outlasts a reconnection, which may bring the same frozen frame
        # macOS can ask for permission only from the main thread.
        self.opens_on_main_thread = sys.platform == "darwin"

    def open_if_due(self) -> bool:
        """Whether it is open now."""
        if self._device is None and time.monotonic() >= self._next_try:
            index = self.index
            device = self._open_device(index, BACKENDS[self.backend])
            self._next_try = time.monotonic() + RETRY_SECONDS
            if device.isOpened():
                # YUYV can be slow. DirectShow applies the format with the size, and would forget
                # it again if a frame rate were set.
                device.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
                device.set(cv2.CAP_PROP_FRAME_WIDTH, 640)
                device.set(cv2.CAP_PROP_FRAME_HEIGHT, 480)
                self._opened_index, self._device = index, device
            else:
                device.release()
                self.state = CameraState.MISSING
        return self._device is not None

    def switch_to(self, index: int) -> None:
        self.index, self.state, self._next_try = index, CameraState.OPENING, 0.0

    def watch(self, clock: Callable[[], float], stop: threading.Event) -> Iterator[Frame]:
        """Frames until told to stop, through any number of faults."""
        while not stop.is_set():
            if not self.opens_on_main_thread:
                self.open_if_due()
            if self._device is None:
                stop.wait(0.05)
            else:
                yield from self._until_fault(clock)

    def frames(self) -> Iterator[Frame]:
        """With no window to wait in, any fault is an error."""
        if not self.open_if_due():
            raise InputError(
                f"camera {self.index}: does not open; it is missing, busy or forbidden"
            )
        start = None
        for frame in self._until_fault(time.monotonic):
            start = frame.captured_at if start is None else start
            yield Frame(frame.picture, frame.captured_at - start)
        raise InputError(f"camera {self.index}: sends no new frames")

    def _read(self) -> Picture | None:
        """One failure is no fault: macOS gives a waking camera only a second."""
        for _ in range(READ_TRIES):
            is_read, picture = self._device.read()
            if is_read and picture is not None and picture.size:
                return _as_bgr(picture)
        return None

    def _until_fault(self, clock: Callable[[], float]) -> Iterator[Frame]:
        changed_at = lit_at = clock()
        try:
            while self._opened_index == self.index:
                picture, now = self._read(), clock()
                if picture is None:
                    self.state = CameraState.MISSING
                    return
                sample = picture[::8, ::8]
                is_lit, content = sample.max() > BLACK_LEVEL, sample.tobytes()
                is_new = content != self._previous
                self._previous, lit_at = content, now if is_lit else lit_at
                changed_at = now if is_new or not is_lit else changed_at
                if now - changed_at > FROZEN_SECONDS:
                    self.state = CameraState.FROZEN
                    return
                if is_new or not is_lit:  # a repeated fist must not pass for a held one
                    is_black = now - lit_at > BLACK_SECONDS
                    self.state = CameraState.BLACK if is_black else CameraState.LIVE
                    yield Frame(picture, now)
                else:
                    time.sleep(0.005)  # a dead device answers at once
        finally:
            self._device.release()
            self._device = None
