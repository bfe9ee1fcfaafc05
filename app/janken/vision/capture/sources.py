"""Where frames come from. A recording has a clock of its own; a camera is in `camera.py`."""

import itertools
import os
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol, cast

import cv2

from janken.errors import InputError
from janken.vision.arrays import Picture
from janken.vision.capture.containers import ends_blank, is_cut_short
from janken.vision.photos import holds_photo, read_shrunk, unreadable

USUAL_FPS = 30
PLAYED_PHOTO_SIDE = 1920  # a larger photo is shrunk once, not on every frame
LONGEST_DAMAGE_FRAMES = 10_000


@dataclass(frozen=True)
class Frame:
    picture: Picture
    captured_at: float


class Recording(Protocol):
    def frames(self) -> Iterator[Frame]:
        """From second 0."""


class Photo:
    """An endless clip."""

    def __init__(self, path: Path) -> None:
        self._picture, _ = read_shrunk(path, PLAYED_PHOTO_SIDE)

    def frames(self) -> Iterator[Frame]:
        return (Frame(self._picture, number / USUAL_FPS) for number in itertools.count())


def ffmpeg_name(path: Path) -> str:
    """Absolute, or it may pass for a protocol. In bytes, or a name not in UTF-8 crashes OpenCV."""
    return cast("str", os.fsencode(path.resolve()))


class Clip:
    """One that is damaged gives its frames up to there, and then raises."""

    def __init__(self, path: Path) -> None:
        self._path, self.fps = path, float(USUAL_FPS)
        if next(self.frames(), None) is None:
            raise unreadable(path, "photo or clip")

    def frames(self) -> Iterator[Frame]:
        capture = cv2.VideoCapture(ffmpeg_name(self._path), cv2.CAP_FFMPEG)
        capture.set(cv2.CAP_PROP_ORIENTATION_AUTO, 1)
        if capture.get(cv2.CAP_PROP_FOURCC) == cv2.VideoWriter.fourcc(*"ansi"):
            capture.release()  # FFmpeg would play a text file as a film
        fps, left = capture.get(cv2.CAP_PROP_FPS), int(capture.get(cv2.CAP_PROP_FRAME_COUNT))
        self.fps = fps if 0 < fps <= 1000 else USUAL_FPS
        interval = 1 / self.fps
        first, previous = None, -interval
        try:
            while (read := capture.read())[0]:
                stamp = capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
                first = stamp if first is None else first
                # Phones vary their rate, so the clip's own times count where it has any.
                previous = stamp - first if stamp - first > previous else previous + interval
                left -= 1
                yield Frame(read[1], previous)
            goes_on = any(capture.grab() for _ in range(min(left, LONGEST_DAMAGE_FRAMES)))
        finally:
            capture.release()
        if goes_on or is_cut_short(self._path) or (left > 0 and ends_blank(self._path)):
            fault, at = "damaged" if goes_on else "cut short", previous + interval
            raise InputError(f"{self._path}: {fault}; it breaks off at {at:.1f} s")


def open_recording(path: Path) -> Recording:
    if not path.is_file():
        raise InputError(f"{path}: {'is a folder' if path.is_dir() else 'no such file'}")
    return Photo(path) if holds_photo(path) else Clip(path)
