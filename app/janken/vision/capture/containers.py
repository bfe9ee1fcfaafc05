"""Whether a clip's file is shorter than it says. OpenCV takes such an end for the real one.

Its frame count is no guide: it is too high for whole clips that were trimmed, or vary their rate.
"""

from pathlib import Path
from typing import BinaryIO

MATROSKA, RIFF, MP4 = b"\x1a\x45\xdf\xa3", b"RIFF", b"ftyp"
MOST_BOXES_BEFORE_MEDIA = 32
BLANK_BYTES = 1024
FARTHEST_SEEK = 2**40  # a damaged size can be more than a file system takes


def _mp4_end(stream: BinaryIO) -> int:
    end = 0
    for _ in range(MOST_BOXES_BEFORE_MEDIA):
        stream.seek(min(end, FARTHEST_SEEK))
        header = stream.read(16)
        size = int.from_bytes(header[:4])
        end += int.from_bytes(header[9:]) if size == 1 else size
        if header[4:8] == b"mdat":
            return end
    return 0


def _matroska_end(stream: BinaryIO) -> int:
    end = 0
    for _ in ("header", "segment"):
        stream.seek(min(end, FARTHEST_SEEK) + 4)
        field = stream.read(8).ljust(8, b"\xff")
        width = 9 - field[0].bit_length()
        unknown = 2 ** (7 * width) - 1  # as a browser records it
        if (size := int.from_bytes(field[:width]) & unknown) == unknown:
            return 0
        end += 4 + width + size
    return end


def is_cut_short(clip: Path) -> bool:
    with clip.open("rb") as stream:
        first, second = stream.read(4), stream.read(4)
        end = 0
        if first == MATROSKA:
            end = _matroska_end(stream)
        elif first == RIFF and second != b"\xff" * 4:
            end = 8 + int.from_bytes(second, "little")
        elif second == MP4:
            end = _mp4_end(stream)
    return end > clip.stat().st_size


def ends_blank(clip: Path) -> bool:
    """As a download does that was given its full size first, and never finished."""
    with clip.open("rb") as stream:
        stream.seek(max(0, clip.stat().st_size - BLANK_BYTES))
        return stream.read() == bytes(BLANK_BYTES)
