"""YOLO text labels, as Roboflow, Ultralytics, CVAT, Label Studio and Darknet lay them out."""

import math
import os
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from janken.datasets import yolo_rows
from janken.datasets.reading import Folder, Mark, numbers
from janken.datasets.records import LabelledPhoto
from janken.datasets.splits import side_named
from janken.datasets.text import folded, read_text
from janken.errors import InputError

NAME_LISTS = ("classes.txt", "_darknet.labels")
PHOTO_FOLDERS = ("images", "jpegimages")
KEYPOINT_VOTE = 0.8  # one polygon may look like keypoints by chance, but not this share of them


@dataclass(frozen=True)
class NameList:
    file: Path
    names: dict[int, str]
    keypoint_columns: int = 0


def _list_in_yaml(file: Path, settings: dict[str, Any]) -> NameList:
    names, shape = settings.get("names", []), settings.get("kpt_shape")
    numbered = dict(enumerate(names)) if isinstance(names, list) else names
    if not isinstance(numbered, dict) or not all(
        str(number).isdecimal() and isinstance(name, str) for number, name in numbered.items()
    ):
        raise InputError(f"{file}: `names` must be a list, or map numbers to names")
    columns = math.prod(numbers(shape, f"{file}: kpt_shape")) if shape else 0
    return NameList(file, {int(number): name for number, name in numbered.items()}, int(columns))


def _name_lists(folder: Folder) -> list[NameList]:
    lists = [_list_in_yaml(file, settings) for file, settings in folder.yamls.items()]
    for file in folder.files:
        if file.name.lower() in NAME_LISTS or file.suffix.lower() == ".names":
            lines = filter(None, map(str.strip, read_text(file).splitlines()))
            lists.append(NameList(file, dict(enumerate(lines))))
    if not (lists := [found for found in lists if found.names]):
        raise InputError(
            f"{folder.root}: no class names; add a data.yaml or classes.txt that lists them"
        )
    return lists


def _lists_for(place: Path, lists: list[NameList]) -> list[NameList]:
    """Those that could speak for the label files in a folder: all above it, and the nearest."""
    above = {place, *place.parents}
    nearness = {found.file: len(above & set(found.file.parents)) for found in lists}
    nearest = [found for found in lists if nearness[found.file] == max(nearness.values())]
    return nearest + [found for found in lists if found.file.parent in above]


def _name(number: float, lists: list[NameList], folder: Folder, where: str) -> str:
    said = [(found.file, found.names[int(number)]) for found in lists if number in found.names]
    if not said:
        most = max(len(found.names) for found in lists)
        raise InputError(f"{where}: there is no class {number:g}; the list has {most} names")
    (file, name), *others = said
    for other_file, other in others:
        if other != name and folder.names.meaning(other) != folder.names.meaning(name):
            raise InputError(
                f"{file} and {other_file} disagree: class {number:g} is {name!r} in one and "
                f"{other!r} in the other; keep only the list that the labels were drawn with"
            )
    return name


def _label_file(photo: Path, texts: dict[str, list[Path]]) -> Path | None:
    parts = photo.with_suffix(".txt").parts
    places = [parts] + [
        (*parts[:i], "labels", *parts[i + 1 :])
        for i in reversed(range(len(parts) - 1))
        if parts[i].lower() in PHOTO_FOLDERS
    ]
    places.append((*parts[:-1], "labels", parts[-1]))  # where predictions are saved
    for place in (Path(*place) for place in places):
        if found := texts.get(folded(os.fspath(place))):
            return place if place in found else found[0]
    return None


def _check_columns(rows: Iterable[tuple[str, list[float], int]], folder: Folder) -> None:
    polygons, predictions = [], []
    for where, values, keypoint_columns in rows:
        if yolo_rows.has_confidence(values):
            predictions.append(where)
        elif not yolo_rows.starts_with_box(values, keypoint_columns):
            polygons.append((where, values))
    if len({len(values) for _, values in polygons}) == 1:
        votes = sum(yolo_rows.could_be_keypoints(values) for _, values in polygons)
        if votes >= KEYPOINT_VOTE * len(polygons):
            where, values = polygons[0]
            raise InputError(
                f"{where}: the {1 + len(values)} columns look like a box and keypoints, not a "
                f"polygon; if so, put `kpt_shape: [{len(values) // 2 - 2}, 2]` in data.yaml"
            )
    if predictions:
        folder.problems.append(
            f"{predictions[0]}: column 6 is taken for a confidence and not used; "
            f"rows like it ({len(predictions)}) are a model's predictions"
        )


def _name_orphans(used: set[Path], folder: Folder) -> None:
    places = {file.parent for file in used}
    for file in folder.with_suffix(".txt"):
        is_among_labels = file.parent in places or "labels" in file.parts[-3:]
        is_other = file.name.lower() in NAME_LISTS or side_named(file.stem)
        is_prose = file.stem.lower().startswith(("readme", "licen"))
        if is_among_labels and file not in used and not (is_other or is_prose):
            folder.problems.append(f"{file}: has no photo")


def read_yolo(folder: Folder) -> list[LabelledPhoto]:
    """A photo among labelled ones that has no label file comes back with no hand and no file."""
    texts: dict[str, list[Path]] = {}
    for text in folder.with_suffix(".txt"):
        texts.setdefault(folded(os.fspath(text)), []).append(text)
    files = {photo: file for photo in folder.photos if (file := _label_file(photo, texts))}
    if not files:
        return []
    lists, labelled_places = _name_lists(folder), {photo.parent for photo in files}
    lists_of = {place: _lists_for(place, lists) for place in {f.parent for f in files.values()}}
    photos, rows = [], []
    for photo in folder.photos:
        if file := files.get(photo):
            marks, nearby = [], lists_of[file.parent]
            columns = max(found.keypoint_columns for found in nearby)
            for count, line in enumerate(read_text(file).splitlines(), 1):
                if line.strip():
                    where = f"{file}:{count}"
                    number, *values = numbers(line.split(), where)
                    name = _name(number, nearby, folder, where)
                    marks.append(Mark(name, yolo_rows.box_in_row(values, columns, where), where))
                    rows.append((where, values, columns))
            photos.append(folder.labelled(photo, marks, file, in_pixels=False))
        elif photo.parent in labelled_places:
            photos.append(LabelledPhoto(photo, (), ()))
    _check_columns(rows, folder)
    _name_orphans(set(files.values()), folder)
    return photos
