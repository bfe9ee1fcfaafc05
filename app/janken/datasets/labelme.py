"""labelme: one JSON file for each photo."""

import math
from pathlib import Path
from typing import Any

from janken.datasets.reading import Folder, Mark, box_around, is_set, numbers, stated_size
from janken.datasets.records import LabelledPhoto
from janken.errors import InputError


def _mark(shape: dict[str, Any], where: str) -> Mark:
    """A shape with no area, such as a point or a line, gets an empty box."""
    kind = shape.get("shape_type") or "polygon"
    points = [numbers((x, y), where) for x, y in shape["points"]]
    if kind == "circle":
        (x, y), radius = points[0], math.dist(*points)
        points = [[x - radius, y - radius], [x + radius, y + radius]]
    elif kind in ("point", "points", "line", "linestrip") or not points:
        points = [[0, 0]]
    box = box_around([x for x, _ in points], [y for _, y in points])
    return Mark(str(shape["label"]), box, where, is_set(shape.get("difficult")))


def _photo_in(file: Path, content: dict[str, Any], folder: Folder) -> LabelledPhoto:
    try:
        marks = [_mark(s, f"{file}: shape {n}") for n, s in enumerate(content["shapes"], 1)]
    except KeyError as error:
        raise InputError(f"{file}: a shape has no {error}") from error
    except (TypeError, ValueError, AttributeError, IndexError) as error:
        raise InputError(f"{file}: not laid out as labelme does: {error}") from error
    photo = folder.photo_of(file, str(content.get("imagePath") or ""))
    flags = content.get("flags")
    if not marks and isinstance(flags, dict) and any(flags.values()):
        folder.leave_out(photo, "it has a flag but no shape")
    size_wh = stated_size(content.get("imageWidth"), content.get("imageHeight"))
    return folder.labelled(photo, marks, file, size_wh)


def read_labelme(folder: Folder) -> list[LabelledPhoto]:
    return [_photo_in(file, c, folder) for file, c in folder.jsons.items() if "shapes" in c]
