"""A folder for each class, of hands cut to their box or cut out with an alpha mask."""

from dataclasses import replace

from janken.datasets.reading import Folder
from janken.datasets.records import LabelledPhoto


def read_class_folders(folder: Folder) -> list[LabelledPhoto]:
    if not any(folder.names.knows(photo.parent.name) for photo in folder.photos):
        return []
    whole = (0.0, 0.0, 1.0, 1.0)
    found = [folder.labelled(p, [(p.parent.name, whole)], in_pixels=False) for p in folder.photos]
    return [replace(photo, is_one_hand=True) for photo in found if photo.labels]
