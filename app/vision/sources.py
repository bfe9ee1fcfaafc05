"""Where frames come from. A recording has a clock of its own; a camera is in `camera.py`."""

import itertools
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

import cv2

from app.errors import InputError
from app.files import replacing
from app.vision.arrays import Picture
from app.vision.containers import is_cut_short
from app.vision.photos import is_photo, read_shrunk

USUAL_FPS = 30
PLAYED_PHOTO_SIDE = 1920  # a larger photo is shrunk once, not on every frame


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


class Clip:
    def __init__(self, path: Path) -> None:
        self._path, self.fps = path, float(USUAL_FPS)
        self._is_cut_short = is_cut_short(path)
        if next(self.frames(), None) is None:
            raise InputError(f"{path}: not a photo or clip that Janken can read")

    def frames(self) -> Iterator[Frame]:
        # An absolute path, so that FFmpeg cannot take a file's name for a protocol.
        capture = cv2.VideoCapture(str(self._path.resolve()), cv2.CAP_FFMPEG)
        capture.set(cv2.CAP_PROP_ORIENTATION_AUTO, 1)
        if capture.get(cv2.CAP_PROP_FOURCC) == cv2.VideoWriter.fourcc(*"ansi"):
            capture.release()  # FFmpeg would play a text file as a film
        fps = capture.get(cv2.CAP_PROP_FPS)
        self.fps = fps if 0 < fps <= 1000 else USUAL_FPS
        interval = 1 / self.fps
        first, previous = None, -interval
        try:
            while (read := capture.read())[0]:
                stamp = capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
                first = stamp if first is None else first
                # Phones vary their rate, so the clip's own times count where it has any.
                previous = stamp - first if stamp - first > previous else previous + interval
                yield Frame(read[1], previous)
        finally:
            capture.release()
        if self._is_cut_short:
            raise InputError(
                f"{self._path}: cut short; it breaks off at {previous + interval:.1f} s"
            )


def write_clip(path: Path, pictures: Iterable[Picture], fps: float) -> None:
    pictures = iter(pictures)
    first = next(pictures)
    codec, size = cv2.VideoWriter.fourcc(*"mp4v"), (first.shape[1], first.shape[0])
    with replacing(path) as unfinished:
        name = str(unfinished.resolve())
        writer = cv2.VideoWriter(name, cv2.CAP_FFMPEG, codec, fps, size)
        try:
            for picture in itertools.chain([first], pictures):
                writer.write(picture)
        finally:
            writer.release()
        # The writer reports no faults, but an MP4 opens only if its very end was written.
        if not cv2.VideoCapture(name, cv2.CAP_FFMPEG).grab():
            raise InputError(f"{path}: cannot be written; the disk is full or read-only")


def open_recording(path: Path) -> Recording:
    if not path.is_file():
        raise InputError(f"{path}: {'is a folder' if path.is_dir() else 'no such file'}")
    return Photo(path) if is_photo(path) else Clip(path)
