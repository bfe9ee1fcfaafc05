"""What `--source` and `--demo` mean."""

import re
from pathlib import Path

from janken.engine.demo import direct_demo
from janken.engine.loop import Engine
from janken.vision.capture.camera import Camera
from janken.vision.capture.sources import Recording, open_recording

USUAL_WH, WIDE_WH = (640, 480), (1280, 720)  # what a camera is asked for


def camera_number(name: str) -> int | None:
    number = re.fullmatch(r"(?:/dev/video)?([0-9]{1,2})", name)
    return int(number[1]) if number else None


def open_source(
    engine: Engine, name: str | None, backend: str = "auto", camera_name: str | None = None
) -> Camera | Recording:
    """A camera's number or a file. With no name it is the demo, playing in this engine's rounds."""
    if name is None:
        return direct_demo(engine)
    number = camera_number(name)
    return open_recording(Path(name)) if number is None else Camera(number, backend, camera_name)
