"""What the readers of each layout share."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

import charset_normalizer

from janken.datasets.names import ClassNames
from janken.datasets.records import Box, LabelledPhoto
from janken.errors import InputError
from janken.vision.photos import is_photo

MOST_LABELS_PER_PHOTO = 1000
MOST_LABEL_FILE_BYTES = 500_000_000


def read_text(file: Path) -> str:
    if file.stat().st_size > MOST_LABEL_FILE_BYTES:
        raise InputError(
            f"{file}: over the limit of {MOST_LABEL_FILE_BYTES // 10**6} MB for labels"
        )
    encodings = ["utf_8", "utf_16", "cp932", "cp1252"]
    if (
        text := charset_normalizer.from_path(file, threshold=2, cp_isolation=encodings).best()
    ) is None:
        raise InputError(f"{file}: not a text file")
    return str(text)


def numbers(values: Iterable[object], where: str) -> list[float]:
    found = []
    for value in values:
        try:
            found.append(float(str(value)))
        except ValueError:
            found.append(math.nan)
        if not math.isfinite(found[-1]):
            raise InputError(f"{where}: {str(value)[:40]!r} is not a number")
    return found


def checked_box(x1: float, y1: float, x2: float, y2: float, where: str) -> Box:
    if x2 <= x1 or y2 <= y1:
        raise InputError(f"{where}: the box has no width or no height")
    return x1, y1, x2, y2


def box_from_xywh(values: Sequence[object], where: str) -> Box:
    if len(values) != 4:
        raise InputError(
            f"{where}: a box is four numbers, x, y, width and height, not {len(values)}"
        )
    x, y, width, height = numbers(values, where)
    return checked_box(x, y, x + width, y + height, where)


@dataclass
class Folder:
    """A data set's files, and what has been found wrong with them that is not fatal."""

    root: Path
    files: list[Path]
    names: ClassNames
    problems: list[str] = field(default_factory=list)

    def with_suffix(self, *suffixes: str) -> list[Path]:
        return [file for file in self.files if file.suffix.lower() in suffixes]

    @cached_property
    def photos(self) -> list[Path]:
        return [file for file in self.files if is_photo(file)]

    @cached_property
    def _photos_by_stem(self) -> dict[str, list[Path]]:
        by_stem = defaultdict(list)
        for photo in self.photos:
            by_stem[photo.stem.casefold()].append(photo)
        return by_stem

    def photo_named(self, name: str, label_file: Path, where: str) -> Path:
        """Labels rarely say where a photo is: of namesakes, take the one with the nearest path."""
        written = Path(name.strip().replace("\\", "/"))
        stem = written.stem if is_photo(written) else written.name
        hints = {*written.parts, *label_file.parent.parts, *label_file.stem.split("_")}
        namesakes = self._photos_by_stem.get(stem.casefold(), [])
        ranked = sorted(
            (len(set(p.parent.parts) - hints) + (p.name != written.name) / 2, p) for p in namesakes
        )
        if not ranked:
            raise InputError(f"{where}: there is no photo named {name[:80]!r}")
        if len(ranked) > 1 and ranked[0][0] == ranked[1][0]:
            raise InputError(f"{where}: {name!r} could be {ranked[0][1]} or {ranked[1][1]}")
        return ranked[0][1]

    def labelled(
        self, photo: Path, hands: Sequence[tuple[str, Box]], *, in_pixels: bool
    ) -> LabelledPhoto:
        if len(hands) > MOST_LABELS_PER_PHOTO:
            raise InputError(
                f"{photo}: over the limit of {MOST_LABELS_PER_PHOTO} labels in a photo"
            )
        if len(distinct := dict.fromkeys(hands)) < len(hands):
            self.problems.append(f"{photo}: a box is labelled twice")
        kept = [
            (label, box) for name, box in distinct if (label := self.names.label(name)) is not None
        ]
        return LabelledPhoto(
            photo, tuple(n for n, _ in kept), tuple(box for _, box in kept), in_pixels
        )
