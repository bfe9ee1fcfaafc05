"""What a bug report needs. It prints no path, user name or picture, and stores nothing."""

import argparse
import importlib
import itertools
import platform
import re
import sys
import time
from collections.abc import Iterator
from contextlib import closing
from typing import TYPE_CHECKING

from janken import __version__
from janken.cli import options
from janken.cli.weights import load_detector
from janken.errors import InputError, missing_runtime
from janken.paths import PLAYABLE_WEIGHTS

if TYPE_CHECKING:
    from janken.vision.capture.camera import Camera

LIBRARIES = ("numpy", "cv2", "onnxruntime", "PIL", "pygame")
SETTLING_SECONDS = 1.0  # for the camera's exposure
MEASURING_SECONDS = 2.0
DIM_LEVEL, GLARING_LEVEL = 50, 220  # of 255
TIMED_FRAMES = 30
SLOW_DETECTOR_MS = 66  # under 15 frames a second
ADVICE = "advice"
PERMISSION = {
    "darwin": "allow it in System Settings > Privacy & Security > Camera",
    "win32": "let desktop apps use it in Settings > Privacy & security > Camera",
}.get(sys.platform, "get access to /dev/video*, usually by joining the video group")

type Lines = Iterator[tuple[str, str]]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    about = "the camera to measure (default: the first)"
    parser.add_argument("--source", type=options.within(int, 0, 99), metavar="N", help=about)
    options.add_backend(parser)


def _versions() -> Lines:
    yield "janken", __version__ + (" (bundle)" if getattr(sys, "frozen", False) else "")
    yield "system", platform.platform()
    yield "python", platform.python_version()
    for name in LIBRARIES:
        try:
            yield name, importlib.import_module(name).__version__
        except ImportError as error:
            yield name, "does not load"
            yield ADVICE, missing_runtime(error) or f"{name} is missing or damaged; install again"


def _cameras(index: int | None, backend: str) -> Lines:
    from janken.vision.capture.camera import Camera, list_cameras
    from janken.vision.capture.devices import backend_named

    yield "back end", backend_named(backend)
    names = list_cameras(backend)
    for number, name in names.items():
        yield f"camera {number}", without_owner(name)
    if not names:
        yield "cameras", "none"
    yield from _measured(Camera(min(names, default=0) if index is None else index, backend))


def without_owner(name: str) -> str:
    """A phone that serves as a camera is named after its owner."""
    return re.sub(r"^.*(iPhone|iPad).*$|^.*?(?:['’]s |の)", lambda found: found[1] or "", name)


def _measured(camera: Camera) -> Lines:
    from janken.vision.capture.camera import CameraState
    from janken.vision.capture.pipeline import SLOW_RATE

    times = []
    try:
        with closing(camera.frames()) as frames:
            for frame in frames:
                times += [frame.captured_at] * (frame.captured_at > SETTLING_SECONDS)
                if times and times[-1] - times[0] > MEASURING_SECONDS:
                    break
    except InputError as error:
        yield "picture", f"{error} {camera.last_exception}".strip()
        remedies = {
            CameraState.BUSY: f"close the program that is using the camera, or {PERMISSION}",
            CameraState.MISSING: f"plug in a camera, or {PERMISSION}",
        }
        yield ADVICE, remedies.get(camera.state, "plug the camera in again, or try another")
        return
    height, width = frame.picture.shape[:2]
    rate, level = (len(times) - 1) / (times[-1] - times[0]), frame.picture.mean()
    yield "picture", f"camera {camera.index}: {width}x{height} {camera.fourcc}".strip()
    yield "frame rate", f"{rate:.1f} a second"
    yield "brightness", f"{level:.0f} of 255"
    if camera.state is CameraState.BLACK:
        yield ADVICE, "the picture is black: open the lens cover, or turn on a light"
    elif level < DIM_LEVEL or rate < SLOW_RATE:
        yield ADVICE, "add light: in a dim room a camera slows down, and hands blur"
    elif level > GLARING_LEVEL:
        yield ADVICE, "the picture is washed out: turn the camera away from the light"


def _detector() -> Lines:
    from janken.vision.capture.demo import DemoPlayer
    from janken.vision.tracker import Tracker

    reader = Tracker(load_detector(PLAYABLE_WEIGHTS))
    reader.warm_up()
    frames = list(itertools.islice(DemoPlayer().frames(), TIMED_FRAMES))
    before = time.perf_counter()
    for frame in frames:
        reader.read(frame.picture, frame.captured_at)
    each_ms = 1e3 * (time.perf_counter() - before) / len(frames)
    yield "detector", f"{each_ms:.1f} ms a frame"
    if each_ms > SLOW_DETECTOR_MS:
        yield ADVICE, "the detector is slow: close other programs, and plug in the charger"


def _audio() -> Lines:
    from janken.ui.audio_check import describe_audio

    audio = describe_audio()
    yield "audio", audio or "none"
    if not audio:
        yield ADVICE, "no audio device opens, so the game is silent: connect a speaker"


def run(arguments: argparse.Namespace) -> int:
    advice = []
    for check in (
        _versions(),
        _cameras(arguments.source, arguments.backend),
        _detector(),
        _audio(),
    ):
        try:
            for topic, finding in check:
                if topic == ADVICE:
                    advice.append(finding)
                else:
                    print(f"{topic:12} {finding}", flush=True)
        except ImportError:  # the versions have named it
            continue
        except InputError as error:
            advice.append(str(error).replace(str(PLAYABLE_WEIGHTS), PLAYABLE_WEIGHTS.name))
    for line in advice or ["nothing is wrong"]:
        print(f"{ADVICE:12} {line}")
    return 1 if advice else 0
