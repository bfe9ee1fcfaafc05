"""COCO JSON."""

from pathlib import Path
from typing import Any

from janken.datasets.reading import Folder, Mark, box_from_xywh, is_set, stated_size
from janken.datasets.records import LabelledPhoto
from janken.errors import InputError


def _photos_in(file: Path, coco: dict[str, Any], folder: Folder) -> list[LabelledPhoto]:
    where = str(file)
    try:
        names = {category["id"]: str(category["name"]) for category in coco["categories"]}
        images = {image["id"]: image for image in coco["images"]}
        if len(images) < len(coco["images"]):
            raise InputError(f"{file}: two images have the same id, so a box could be in either")
        paths = {
            key: folder.photo_named(str(image["file_name"]), file, where)
            for key, image in images.items()
        }
        marks: dict[Any, list[Mark]] = {key: [] for key in images}
        for number, note in enumerate(coco["annotations"], 1):
            where = f"{file}: annotation {number}"
            box = box_from_xywh(note["bbox"] or (0, 0, 0, 0), where)
            is_ignored = is_set(note.get("iscrowd")) or is_set(note.get("ignore"))
            marks[note["image_id"]].append(Mark(names[note["category_id"]], box, where, is_ignored))
    except KeyError as error:
        raise InputError(f"{where}: the key or id {error} is missing") from error
    except TypeError as error:
        raise InputError(f"{where}: not laid out as COCO is: {error}") from error
    sizes = {key: stated_size(i.get("width"), i.get("height")) for key, i in images.items()}
    return [folder.labelled(path, marks[key], file, sizes[key]) for key, path in paths.items()]


def read_coco(folder: Folder) -> list[LabelledPhoto]:
    files = {file: content for file, content in folder.jsons.items() if "annotations" in content}
    return [photo for file, coco in files.items() for photo in _photos_in(file, coco, folder)]
