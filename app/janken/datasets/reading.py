"""What the readers of each layout share."""

import json
import math
import os
from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from janken.datasets.names import ClassNames
from janken.datasets.records import Box, LabelledPhoto
from janken.datasets.text import folded, read_text
from janken.errors import InputError
from janken.vision.photos import is_photo

MOST_LABELS_PER_PHOTO = 1000


class Mark(NamedTuple):
    """One box, as a label file has it."""

    name: str
    box: Box
    where: str
    is_ignored: bool = False  # COCO's `iscrowd` and VOC's `difficult`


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


def box_from_xywh(values: Sequence[object], where: str) -> Box:
    if len(values) != 4:
        raise InputError(
            f"{where}: a box is four numbers, x, y, width and height, not {len(values)}"
        )
    x, y, width, height = numbers(values, where)
    return x, y, x + width, y + height


def box_around(xs: Sequence[float], ys: Sequence[float]) -> Box:
    return min(xs), min(ys), max(xs), max(ys)


def is_empty(box: Box) -> bool:
    return box[2] <= box[0] or box[3] <= box[1]


def is_set(flag: object) -> bool:
    return str(flag).strip().lower() in ("1", "1.0", "true")


def stated_size(width: object, height: object) -> tuple[float, float] | None:
    """Tools that do not know the size leave it out, or write 0."""
    with suppress(InputError):
        across, down = numbers((width, height), "")
        if min(across, down) > 0:
            return across, down
    return None


def written_path(text: str) -> Path:
    return Path(text.strip().replace("\\", "/"))


def _parse_json(file: Path) -> Any:
    try:
        return json.loads(read_text(file))
    except (ValueError, RecursionError) as error:
        raise InputError(f"{file}:{getattr(error, 'lineno', 1)}: not valid JSON") from error


def _parse_yaml(file: Path) -> Any:
    try:
        return yaml.load(read_text(file), yaml.BaseLoader)  # all text: a class may be "no"
    except (yaml.YAMLError, RecursionError) as error:
        mark = getattr(error, "problem_mark", None)
        raise InputError(f"{file}:{mark.line + 1 if mark else 1}: not valid YAML") from error


@dataclass
class Folder:
    """A data set's files, and what has been found wrong with them that is not fatal."""

    root: Path
    files: list[Path]
    names: ClassNames
    problems: list[str] = field(default_factory=list)
    left_out: set[Path] = field(default_factory=set)  # photos, for a reason already given

    def with_suffix(self, *suffixes: str) -> list[Path]:
        return [file for file in self.files if file.suffix.lower() in suffixes]

    @cached_property
    def photos(self) -> list[Path]:
        return [file for file in self.files if is_photo(file)]

    @cached_property
    def jsons(self) -> dict[Path, dict[str, Any]]:
        parsed = ((file, _parse_json(file)) for file in self.with_suffix(".json"))
        # labelme embeds each photo, which would fill the memory.
        return {file: c | {"imageData": None} for file, c in parsed if isinstance(c, dict)}

    @cached_property
    def yamls(self) -> dict[Path, dict[str, Any]]:
        parsed = ((file, _parse_yaml(file)) for file in self.with_suffix(".yaml", ".yml"))
        return {file: content for file, content in parsed if isinstance(content, dict)}

    @cached_property
    def _photos_by_stem(self) -> dict[str, list[Path]]:
        by_stem = defaultdict(list)
        for photo in self.photos:
            by_stem[folded(photo.stem)].append(photo)
        return by_stem

    def namesakes(self, name: str) -> list[Path]:
        written = written_path(name)
        stem = written.stem if is_photo(written) else written.name
        return self._photos_by_stem.get(folded(stem), [])

    def photo_named(self, name: str, label_file: Path, where: str) -> Path:
        """Labels rarely say where a photo is: of namesakes, take the one with the nearest path."""
        written, namesakes = written_path(name), self.namesakes(name)
        if not namesakes:
            raise InputError(f"{where}: there is no photo named {name[:80]!r}")
        if len(namesakes) == 1:
            return namesakes[0]
        if (exact := Path(os.path.normpath(label_file.parent / written))) in namesakes:
            return exact
        hints = {*written.parts, *label_file.parent.parts, *label_file.stem.split("_")}
        (best, photo), (second, rival), *_ = sorted(
            (len(set(p.parent.parts) - hints) + (p.name != written.name) / 2, p) for p in namesakes
        )
        if best == second:
            raise InputError(f"{where}: {name!r} could be {photo} or {rival}")
        return photo

    def photo_of(self, label_file: Path, name_inside: str) -> Path:
        """For a file that labels one photo. Renaming both leaves the name inside stale."""
        namesakes = self.namesakes(label_file.stem)
        is_stale = namesakes and namesakes != self.namesakes(name_inside)
        beside = [photo for photo in namesakes if photo.parent == label_file.parent]
        if len(beside) == 1:
            return beside[0]
        name = label_file.stem if is_stale or not name_inside else name_inside
        return self.photo_named(name, label_file, str(label_file))

    def leave_out(self, photo: Path, reason: str) -> None:
        self.problems.append(f"{photo}: {reason}, so it is left out")
        self.left_out.add(photo)

    def labelled(
        self,
        photo: Path,
        marks: Sequence[Mark],
        label_file: Path,
        stated_wh: tuple[float, float] | None = None,
        *,
        in_pixels: bool = True,
    ) -> LabelledPhoto:
        if len(marks) > MOST_LABELS_PER_PHOTO:
            raise InputError(
                f"{photo}: over the limit of {MOST_LABELS_PER_PHOTO} labels in a photo"
            )
        wanted = [(n, mark) for mark in marks if (n := self.names.label(mark.name)) is not None]
        self.problems += [
            f"{mark.where}: the box has no width or no height, so it is left out"
            for _, mark in wanted
            if is_empty(mark.box)
        ]
        drawn = [(label, mark) for label, mark in wanted if not is_empty(mark.box)]
        if wanted and not drawn:
            self.leave_out(photo, "its hand has no box")
        hands = [(label, mark.box) for label, mark in drawn if not mark.is_ignored]
        if len(distinct := dict.fromkeys(hands)) < len(hands):
            self.problems.append(f"{photo}: a box is labelled twice")
        return LabelledPhoto(
            photo,
            tuple(label for label, _ in distinct),
            tuple(box for _, box in distinct),
            in_pixels,
            ignored_xyxy=tuple(mark.box for _, mark in drawn if mark.is_ignored),
            label_file=label_file,
            stated_wh=stated_wh,
        )
