"""COCO JSON."""

import json
from pathlib import Path
from typing import Any

from janken.datasets.reading import Folder, box_from_xywh, read_text
from janken.datasets.records import Box, LabelledPhoto
from janken.errors import InputError


def _photos_in(file: Path, coco: dict[str, Any], folder: Folder) -> list[LabelledPhoto]:
    where = str(file)
    try:
        names = {category["id"]: str(category["name"]) for category in coco["categories"]}
        paths = {
            image["id"]: folder.photo_named(str(image["file_name"]), file, where)
            for image in coco["images"]
        }
        hands: dict[Any, list[tuple[str, Box]]] = {image: [] for image in paths}
        for number, note in enumerate(coco["annotations"], 1):
            where = f"{file}: annotation {number}"
            hands[note["image_id"]].append(
                (names[note["category_id"]], box_from_xywh(note["bbox"], where))
            )
    except KeyError as error:
        raise InputError(f"{where}: the key or id {error} is missing") from error
    except TypeError as error:
        raise InputError(f"{where}: not laid out as COCO is: {error}") from error
    return [folder.labelled(path, hands[image], in_pixels=True) for image, path in paths.items()]


def read_coco(folder: Folder) -> list[LabelledPhoto]:
    photos = []
    for file in folder.with_suffix(".json"):
        try:
            content = json.loads(read_text(file))
        except (ValueError, RecursionError) as error:
            raise InputError(f"{file}:{getattr(error, 'lineno', 1)}: not valid JSON") from error
        if isinstance(content, dict) and "annotations" in content:
            photos += _photos_in(file, content, folder)
    return photos
