"""Writes an MP4, whole or not at all."""

import itertools
from collections.abc import Iterable
from pathlib import Path

import cv2

from janken.errors import InputError
from janken.files import replacing
from janken.vision.arrays import Picture
from janken.vision.capture.sources import ffmpeg_name


def write_clip(path: Path, pictures: Iterable[Picture], fps: float) -> None:
    pictures = iter(pictures)
    first = next(pictures)
    codec, size = cv2.VideoWriter.fourcc(*"mp4v"), (first.shape[1], first.shape[0])
    with replacing(path) as unfinished:
        name = ffmpeg_name(unfinished)
        writer = cv2.VideoWriter(name, cv2.CAP_FFMPEG, codec, fps, size)
        try:
            for picture in itertools.chain([first], pictures):
                writer.write(picture)
        finally:
            writer.release()
        # The writer reports no faults, but an MP4 opens only if its very end was written.
        if not cv2.VideoCapture(name, cv2.CAP_FFMPEG).grab():
            raise InputError(f"{path}: cannot be written; the disk is full or read-only")
