"""YOLO text labels, as Roboflow, Ultralytics, Label Studio and Darknet lay them out."""

from pathlib import Path

import yaml

from janken.datasets.reading import Folder, checked_box, numbers, read_text
from janken.datasets.records import Box, LabelledPhoto
from janken.errors import InputError

NAME_LISTS = ("classes.txt", "obj.names", "_darknet.labels")
OVERHANG = 0.5  # a box may reach this far outside the photo before it must be in other units


def names_in(file: Path) -> dict[int, str]:
    if file.name.lower() in NAME_LISTS:
        return dict(enumerate(filter(None, map(str.strip, read_text(file).splitlines()))))
    try:
        settings = yaml.load(read_text(file), yaml.BaseLoader)  # all text: a class may be "no"
    except (yaml.YAMLError, RecursionError) as error:
        mark = getattr(error, "problem_mark", None)
        raise InputError(f"{file}:{mark.line + 1 if mark else 1}: not valid YAML") from error
    names = settings.get("names", []) if isinstance(settings, dict) else []
    numbered = dict(enumerate(names)) if isinstance(names, list) else names
    if not isinstance(numbered, dict) or not all(
        str(number).isdecimal() and isinstance(name, str) for number, name in numbered.items()
    ):
        raise InputError(f"{file}: `names` must be a list, or map numbers to names")
    return {int(number): name for number, name in numbered.items()}


def _label_file(photo: Path, texts: set[Path]) -> Path | None:
    parts = photo.with_suffix(".txt").parts
    places = [Path(*parts)] + [
        Path(*parts[:i], labels, *parts[i + 1 :])
        for i in reversed(range(len(parts) - 1))
        if parts[i].lower() == "images"
        for labels in ("labels", "Labels")
    ]
    return next((place for place in places if place in texts), None)


def _row(line: str, names: dict[int, str], where: str) -> tuple[str, Box]:
    number, *values = numbers(line.split(), where)
    if number not in names:
        raise InputError(f"{where}: there is no class {number:g}; the list has {len(names)} names")
    if len(values) == 4:
        x, y, width, height = values
        box = checked_box(x - width / 2, y - height / 2, x + width / 2, y + height / 2, where)
    elif len(values) >= 6 and len(values) % 2 == 0:
        xs, ys = values[::2], values[1::2]
        box = checked_box(min(xs), min(ys), max(xs), max(ys), where)
    else:
        raise InputError(f"{where}: a row is a class and four numbers, or a class and a polygon")
    if min(box) < -OVERHANG or max(box) > 1 + OVERHANG:
        raise InputError(f"{where}: YOLO numbers are shares of the photo, from 0 to 1")
    return names[int(number)], box


def read_yolo(folder: Folder) -> list[LabelledPhoto]:
    """The paths in `data.yaml` are not used: exports often get them wrong."""
    texts = set(folder.with_suffix(".txt"))
    label_files = {photo: _label_file(photo, texts) for photo in folder.photos}
    if not any(label_files.values()):
        return []
    lists = folder.with_suffix(".yaml", ".yml") + [
        f for f in folder.files if f.name.lower() in NAME_LISTS
    ]
    named = {file: names for file in lists if (names := names_in(file))}
    if not named:
        raise InputError(
            f"{folder.root}: no class names; add a data.yaml or classes.txt that lists them"
        )
    photos = []
    for photo, file in label_files.items():
        if file is None:
            folder.problems.append(f"{photo}: has no label file, so it counts as showing no hand")
        nearest = max(
            named, key=lambda listed: len(set(listed.parents) & set((file or photo).parents))
        )
        lines = enumerate(read_text(file).splitlines() if file else (), 1)
        hands = [_row(line, named[nearest], f"{file}:{n}") for n, line in lines if line.strip()]
        photos.append(folder.labelled(photo, hands, in_pixels=False))
    orphans = {file for file in texts if "labels" in file.parts[-3:]} - {
        *label_files.values(),
        *named,
    }
    folder.problems += [f"{file}: has no photo" for file in sorted(orphans)]
    return photos
