"""A camera's driver can hang or crash, so it gets a process of its own. Both ends of the pipe.

The child writes lines of JSON. A line with `shape` is followed by a picture's bytes.
The parent writes a byte for each change in the most frames a second that it wants.
`multiprocessing` is not used because it would run the user's script again in the child.
"""

import io
import json
import os
import subprocess
import sys
import threading
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, NoReturn, cast

import numpy as np

from janken.errors import InputError
from janken.vision.arrays import Picture
from janken.vision.capture.rate_limit import RateLimit

COMMAND = (
    (sys.executable, "--camera-driver")  # a bundle has no Python to start, so it starts itself
    if getattr(sys, "frozen", False)
    else (sys.executable, "-P", "-m", "janken.vision.capture.driver_process")
)
SETTINGS = {
    "OPENCV_VIDEOIO_MSMF_ENABLE_HW_TRANSFORMS": "0",  # saves 12 to 20 s in opening
    "OPENBLAS_NUM_THREADS": "1",
}
DYING_SECONDS = 1.0  # a process that is stuck in the kernel for longer is left to the system


class DriverProcess:
    """Gives every report in order, but only the newest picture, as {"kind": "picture", ...}."""

    def __init__(
        self, job: dict[str, Any], clock: Callable[[], float], command: Sequence[str] = ()
    ) -> None:
        self._clock, self._most_fps = clock, 0
        self._reports: deque[dict[str, Any]] = deque()
        self._arrival = threading.Condition()
        self._process = subprocess.Popen(
            [*(command or COMMAND), json.dumps(job)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,  # drivers and libjpeg complain of every damaged frame
            env={**SETTINGS, **os.environ, "PYTHONPATH": os.pathsep.join(map(str, sys.path))},
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
            start_new_session=True,  # Ctrl+C is for the parent to handle
            pipesize=1 << 20,  # a frame in one write, on Linux
        )
        self._listener = threading.Thread(target=self._listen, name="camera", daemon=True)
        self._listener.start()

    def receive(self, seconds: float) -> dict[str, Any] | None:
        with self._arrival:
            if not self._arrival.wait_for(lambda: self._reports, seconds):
                return None
            report = self._reports.popleft()
        if report["kind"] == "error":
            raise InputError(report["message"])
        return report

    def limit_fps(self, most_fps: int) -> None:
        if most_fps != self._most_fps:
            self._most_fps = most_fps
            with suppress(OSError, ValueError):  # it has died, which `receive` will report
                cast("io.BufferedWriter", self._process.stdin).raw.write(bytes([most_fps]))

    def close(self) -> None:
        """The system releases the camera, which the driver might not."""
        self._process.kill()
        self._listener.join(DYING_SECONDS)

    def _listen(self) -> None:
        pipe = cast("io.BufferedReader", self._process.stdout)
        with self._process, suppress(ValueError):  # a crash can cut a line short
            for line in pipe:
                report = json.loads(line) | {"at": self._clock()}
                if "shape" in report:
                    report["picture"] = picture = np.empty(report["shape"], np.uint8)
                    if pipe.readinto(picture.data) < picture.size:
                        break
                self._deliver(report)
        self._deliver({"kind": "lost", "at": self._clock()})

    def _deliver(self, report: dict[str, Any]) -> None:
        with self._arrival:
            if self._reports and self._reports[-1]["kind"] == report["kind"] == "picture":
                self._reports.pop()
            self._reports.append(report)
            self._arrival.notify()


def _obey_parent(lifeline: int, limit: RateLimit) -> NoReturn:
    """However the parent ends, its end of this pipe closes."""
    while order := os.read(lifeline, 1):
        (limit.most_fps,) = order
    os._exit(0)


def serve(job_json: str) -> NoReturn:
    """The child."""
    lifeline, pipe = os.dup(0), os.fdopen(os.dup(1), "wb")
    # What a driver prints must not get in among the pictures. And on Windows, loading a DLL can
    # hang while another thread waits on standard input.
    for stream in (0, 1):
        os.dup2(os.open(os.devnull, os.O_RDWR), stream)

    def send(report: dict[str, Any], picture: Picture | None = None) -> None:
        pipe.write(f"{json.dumps(report)}\n".encode())
        if picture is not None:
            pipe.write(picture.data)
        pipe.flush()

    from janken.vision.capture import driver
    from janken.vision.capture.devices import Request

    job, limit = json.loads(job_json), RateLimit()
    threading.Thread(target=_obey_parent, args=(lifeline, limit), daemon=True).start()
    try:
        items = driver.capture(Request(**job), limit) if "index" in job else driver.numbered(**job)
        for item in items:
            if isinstance(item, dict):
                send(item)
            else:
                send({"kind": "picture", "shape": item.shape}, item)
    except InputError as error:
        send({"kind": "error", "message": str(error)})
    except Exception as error:  # the camera is tried again, and `janken doctor` shows why
        send({"kind": "lost", "reason": f"{type(error).__name__}: {error}"})
    finally:
        os._exit(0)  # without the driver's own tidying up


if __name__ == "__main__":
    serve(sys.argv[1])
