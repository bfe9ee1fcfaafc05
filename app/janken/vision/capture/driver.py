"""Every call into a camera's driver. It runs in the process that `driver_process.py` starts."""

import itertools
import os
import threading
import time
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, cast

import cv2
import numpy as np

from janken.vision.arrays import Picture
from janken.vision.capture.devices import BACKENDS, Request, backend_named, camera_names
from janken.vision.capture.rate_limit import RateLimit

LOOKING_SECONDS = 0.5
MJPG = cv2.VideoWriter.fourcc(*"MJPG")  # at 1280x720, USB 2 carries YUYV at 10 frames a second
WINDOWS_BACKENDS = ("dshow", "msmf")

type Report = dict[str, Any]


def numbered(backend: str) -> Iterator[Report]:
    """The cameras that open, for a system that cannot name them."""
    api = BACKENDS[backend_named(backend)]
    for index in itertools.count():
        if not cv2.VideoCapture(index, api).isOpened():
            return
        yield {"kind": "found", "index": index}


def capture(request: Request, limit: RateLimit) -> Iterator[Report | Picture]:
    """Reports until the camera opens, then pictures until it is lost."""
    cv2.setNumThreads(1)
    backend = backend_named(request.backend)
    while True:
        names = camera_names(backend)
        index = request.index if names is None else request.choose(names)
        names = names or {}
        found = {"index": index, "name": names[index]} if index in names else {}
        if index is not None and (device := _open(index, backend, request.size_wh)).isOpened():
            break
        yield {"kind": "busy" if index in names and _is_busy(index, backend) else "missing"} | found
        time.sleep(LOOKING_SECONDS)
    code = int(device.get(cv2.CAP_PROP_FOURCC)) & 0xFFFFFFFF
    fourcc = code.to_bytes(4, "little").decode("latin-1")
    yield found | {
        "kind": "opened",
        "others": [name for other, name in names.items() if other != index],
        "fourcc": fourcc if fourcc.isascii() and fourcc.isprintable() else "",
        "silence_is_busy": backend in WINDOWS_BACKENDS,  # they open a camera that is in use
    }
    yield from _pictures(device, limit)
    # After a failed grab, AVFoundation frees the same buffer again in the next grab or release.
    # So the process is ended at this report, with the device still open.
    yield {"kind": "lost"}
    threading.Event().wait()


def _open(index: int, backend: str, size_wh: tuple[int, int]) -> cv2.VideoCapture:
    wanted = {
        cv2.CAP_PROP_FRAME_WIDTH: size_wh[0],
        cv2.CAP_PROP_FRAME_HEIGHT: size_wh[1],
        cv2.CAP_PROP_FOURCC: MJPG,  # last: setting a size may undo it
    }
    if backend == "dshow":  # it would start the camera afresh for each `set`
        return cv2.VideoCapture(index, BACKENDS[backend], [*itertools.chain(*wanted.items())])
    device = cv2.VideoCapture(index, BACKENDS[backend])
    for name, value in wanted.items():
        device.set(name, value)
    return device


def _is_busy(index: int | None, backend: str) -> bool:
    """Of a camera that is listed and does not open. macOS shares them, so there it is forbidden."""
    if backend == "v4l2":
        return os.access(f"/dev/video{index}", os.R_OK | os.W_OK)
    return backend in WINDOWS_BACKENDS


def _pictures(device: cv2.VideoCapture, limit: RateLimit) -> Iterator[Picture]:
    while not device.grab():  # AVFoundation gives a waking camera only a second
        time.sleep(0.05)
    while True:
        if not limit.admits(time.perf_counter()):  # a frame that is only grabbed is not decoded
            time.sleep(0.005)  # DirectShow's grab does not wait for a frame
        else:
            # Not `read`: when DirectShow has no frame, that says True and gives unwritten memory.
            with suppress(cv2.error):  # from an MJPEG frame with nothing in it
                is_read, picture = device.retrieve()
                if is_read and picture is not None and picture.size:
                    yield _as_bgr(cast("Picture", picture))
        if not device.grab():
            return


def _as_bgr(picture: Picture) -> Picture:
    if picture.ndim == 2 or picture.shape[2] == 1:
        return cv2.cvtColor(picture, cv2.COLOR_GRAY2BGR)
    return np.ascontiguousarray(picture[..., :3])
