"""A folder for each class, of whole photos, hands cut to their box, or cut-outs with a mask."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from janken.datasets.boxing import share_filled
from janken.datasets.checking import Survey
from janken.datasets.reading import Folder
from janken.datasets.records import WHOLE_PHOTO, LabelledPhoto, thinned
from janken.datasets.splits import side_named
from janken.parallel import map_in_order

SAMPLE = 12  # photos of a group, for the shipped model to look at
CROP_FILL = 0.7  # of a picture's area
SMALL_SIDE = 200  # no camera makes a smaller photo


def _class_folder(photo: Path, folder: Folder) -> Path | None:
    """The nearest one above: a class may be sorted further, by person or by day."""
    for place in photo.parents:
        name = place.name or place.resolve().name
        if folder.names.knows(name) or folder.names.is_no_hand_folder(name):
            return place if place.name else place.resolve()
        if place == folder.root:
            break
    return None


def read_class_folders(folder: Folder) -> list[LabelledPhoto]:
    """Every photo comes back as a whole one. Folders that name no class are noted in `names`."""
    photos, places = [], {photo.parent for photo in folder.photos}
    holds_folders = {above for place in places for above in place.parents}
    for photo in folder.photos:
        if (place := _class_folder(photo, folder)) is None:
            is_loose = photo.parent == folder.root or photo.parent in holds_folders
            if len(places) > 1 and not (is_loose or side_named(photo.parent.name)):
                folder.names.label(photo.parent.name)
        elif folder.names.is_no_hand_folder(place.name):
            photos.append(LabelledPhoto(photo, (), (), is_unboxed=True))
        elif (label := folder.names.label(place.name)) is None:
            folder.left_out.add(photo)  # as --map asked
        else:
            photos.append(LabelledPhoto(photo, (label,), (WHOLE_PHOTO,), is_unboxed=True))
    return photos


def _are_crops(photos: Sequence[LabelledPhoto], is_small: bool) -> bool:
    fills = [fill for fill in map_in_order(share_filled, thinned(photos, SAMPLE)) if fill]
    return bool(np.median(fills) >= CROP_FILL) if fills else is_small


def with_crops_marked(
    photos: Sequence[LabelledPhoto], surveys: Mapping[Path, Survey]
) -> list[LabelledPhoto]:
    """Pictures of one source and size are judged together, so one misreading changes nothing."""
    groups, crops = defaultdict(list), set()
    for photo in photos:
        survey = surveys[photo.path]
        if photo.labels and survey.has_mask:
            crops.add(photo.path)
        elif photo.labels:
            groups[photo.path.parent.parent, max(survey.size_wh) < SMALL_SIDE].append(photo)
    for (_, is_small), group in groups.items():
        if _are_crops(group, is_small):
            crops |= {photo.path for photo in group}
    return [
        replace(photo, is_one_hand=True, is_unboxed=False) if photo.path in crops else photo
        for photo in photos
    ]
