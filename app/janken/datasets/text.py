"""Bytes to text."""

import math
import unicodedata
from pathlib import Path

from charset_normalizer import CharsetMatch, from_bytes

from janken.errors import InputError

MOST_LABEL_FILE_BYTES = 500_000_000


def decoded(content: bytes, *besides_utf8: str) -> CharsetMatch | None:
    """UTF-8 ranks first: other text is almost never valid as UTF-8, but the reverse is common."""
    matches = from_bytes(content, threshold=math.inf, cp_isolation=["utf_8", *besides_utf8])
    return min(matches, key=lambda match: "utf_8" not in match.could_be_from_charset, default=None)


def read_text(file: Path) -> str:
    if file.stat().st_size > MOST_LABEL_FILE_BYTES:
        raise InputError(
            f"{file}: over the limit of {MOST_LABEL_FILE_BYTES // 10**6} MB for labels"
        )
    if (text := decoded(file.read_bytes(), "utf_16", "cp932", "cp1252")) is None:
        raise InputError(f"{file}: not a text file")
    return str(text)


def folded(name: str) -> str:
    """For comparing names. macOS stores グ as two characters, and Windows ignores letter case."""
    return unicodedata.normalize("NFKC", name).strip().casefold()
