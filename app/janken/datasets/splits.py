"""Which photos a data set's author held out: by settings, by lists, or by names."""

import os
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from janken.datasets.reading import Folder, written_path
from janken.datasets.records import LabelledPhoto
from janken.datasets.text import folded, read_text

TRAIN, HELD_OUT, BOTH = "train", "held out", "both"
SIDE_OF_WORD = (
    dict.fromkeys(("train", "training", "学習", "訓練"), TRAIN)
    | dict.fromkeys(("val", "valid", "validate", "validation", "eval", "evaluation"), HELD_OUT)
    | dict.fromkeys(("test", "testing", "minival", "holdout", "検証", "テスト"), HELD_OUT)
    | {"trainval": BOTH}
)


def side_named(name: str) -> str | None:
    """As in `valid`, `instances_val2017`, `obj_Test_data` and `testSet`."""
    words = re.findall(r"[^\W\d_]+", folded(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name)))
    sides = {SIDE_OF_WORD.get(re.sub(r"(set|data)$", "", word)) for word in words} - {None}
    return BOTH if len(sides) > 1 else next(iter(sides), None)


@dataclass
class Split:
    """What one settings file, or one folder of lists or label files, states."""

    source: Path
    sides: dict[str, set[Path]] = field(default_factory=lambda: defaultdict(set))


def _located(written: str, settings: Path, base: str, folder: Folder) -> Path | None:
    """Exports name paths on another machine, so leading folders are dropped until one fits."""
    path = written_path(written)
    parts = path.parts[1:] if path.is_absolute() else path.parts
    starts = (settings.parent / written_path(base), settings.parent, folder.root)
    root = folder.root.absolute()
    for dropped in range(max(1, len(parts))):
        for start in starts:
            place = Path(os.path.normpath(start.absolute().joinpath(*parts[dropped:])))
            if place.is_relative_to(root) and os.path.exists(place):  # noqa: PTH110, never raises
                return folder.root / place.relative_to(root)
        rest = parts[dropped:]
        if 0 < len(rest) <= 2 and side_named(rest[0]) and not any(map(side_named, rest[1:])):
            break  # without `valid`, valid/images could as well be the other side
    return None


def _listed(file: Path, folder: Folder) -> set[Path]:
    found, missing = set(), []
    for count, line in enumerate(read_text(file).splitlines(), 1):
        # VOC's list for a class has 1, 0 or -1 after each name.
        name = line.strip() if folder.namesakes(line) else re.sub(r"\s+(-?1|0)\s*$", "", line)
        if folder.namesakes(name):
            found.add(folder.photo_named(name, file, f"{file}:{count}"))
        elif name.strip():
            missing.append(f"{file}:{count}: there is no photo named {name[:80]!r}")
    folder.problems += missing if found else missing[:1] or [f"{file}: lists no photo"]
    return found


def _settings(folder: Folder) -> Iterator[tuple[Path, dict[str, object]]]:
    yield from folder.yamls.items()
    for file in folder.with_suffix(".data"):  # Darknet's
        yield file, dict(re.findall(r"^\s*(\w+)\s*=\s*(.*)", read_text(file), re.MULTILINE))


def _by_settings(folder: Folder, lists_read: set[Path]) -> Iterator[Split]:
    for file, settings in _settings(folder):
        split, lost = Split(file), []
        for key, value in settings.items():
            side = SIDE_OF_WORD.get(key)
            for written in value if isinstance(value, list) else [value]:
                if not (side and written and isinstance(written, str)):
                    continue
                place = _located(written, file, str(settings.get("path", "")), folder)
                if place is None:
                    lost += [f"{file}: {key} names {written}, which is not there"] * (key != "test")
                elif place.is_dir():
                    split.sides[side] |= {p for p in folder.photos if p.is_relative_to(place)}
                elif place.suffix.lower() == ".txt":
                    split.sides[side] |= _listed(place, folder)
                    lists_read.add(place)
        if split.sides:  # else its paths are a template's, as in many exports
            folder.problems += lost
            yield split


def _by_lists(folder: Folder, taken: set[Path]) -> Iterator[Split]:
    splits: dict[Path, Split] = {}
    for file in folder.with_suffix(".txt"):
        side = side_named(file.stem)
        is_label = folder.namesakes(file.stem) or "labels" in file.parts[-3:-1]
        if side and file not in taken and not is_label and "readme" not in file.name.lower():
            split = splits.setdefault(file.parent, Split(file))
            split.sides[side] |= _listed(file, folder)
    yield from splits.values()


def _by_label_files(photos: Sequence[LabelledPhoto]) -> Iterator[Split]:
    """The name of a file that labels many photos, such as COCO's `instances_val.json`."""
    splits: dict[Path, Split] = {}
    for photo in photos:
        file = photo.label_file
        if file and photo.in_pixels and folded(photo.path.stem) not in folded(file.stem):
            split = splits.setdefault(file.parent, Split(file))
            split.sides[side_named(file.stem) or BOTH].add(photo.path)
    yield from splits.values()


def _by_folders(photos: Sequence[LabelledPhoto], root: Path) -> set[Path]:
    """The innermost name counts. A folder around the whole set counts only by its exact name."""
    shared = Path(os.path.commonpath([photo.path.parent.absolute() for photo in photos]))
    around_all = set(shared.parts)

    def side_of(place: Path) -> str | None:
        names = place.relative_to(root).parts if place.is_relative_to(root) else ()
        telling = [
            n
            for n in names
            if n not in around_all or folded(n).rstrip("0123456789") in SIDE_OF_WORD
        ]
        return next(filter(None, map(side_named, reversed(telling))), None)

    places = {
        photo: (photo.path.parent, (photo.label_file or photo.path).parent) for photo in photos
    }
    sides = {place: side_of(place) for place in {p for pair in places.values() for p in pair}}
    return {
        p.path for p, (own, labels) in places.items() if (sides[own] or sides[labels]) == HELD_OUT
    }


def held_out_paths(photos: Sequence[LabelledPhoto], folder: Folder) -> set[Path]:
    """`photos` has a photo once for each label file. One that a full split omits is left out."""
    lists_read: set[Path] = set()
    stated = [*_by_settings(folder, lists_read)]
    stated += _by_lists(folder, lists_read)
    by_name, held_out, training = _by_folders(photos, folder.root), set[Path](), set[Path]()
    covered, scopes = set[Path](), dict[Path, Path]()
    for split in [*stated, *_by_label_files(photos)]:
        train, held = split.sides[TRAIN], split.sides[HELD_OUT]
        covered |= train | held | split.sides[BOTH]
        if train and train <= held:  # the usual way to fill in `val` when there is no split
            held = held - train
        folder.problems += [
            f"{path}: {split.source} puts it on both sides of the split, so it is held out"
            for path in sorted(train & held)
        ]
        held_out |= held
        if train and held:
            training |= train
        if train and held and split in stated:
            scopes[split.source] = next(
                p for p in split.source.parents if min(held).is_relative_to(p)
            )
    held_out |= by_name - training
    omitted = {photo.path for photo in photos} - covered - held_out - folder.left_out
    for path in sorted(omitted):
        if source := next((s for s, scope in scopes.items() if path.is_relative_to(scope)), None):
            folder.leave_out(path, f"is on neither side of the split in {source}")
    return held_out
