"""Holds labels against their photos, so that every fault shows before any work starts."""

import hashlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import numpy as np
from tqdm import tqdm

from janken.datasets.boxing import shows_hand
from janken.datasets.reading import Folder
from janken.datasets.records import LabelledPhoto, as_boxes
from janken.errors import InputError
from janken.parallel import map_in_order
from janken.vision.arrays import Floats
from janken.vision.boxes import clip_to, overlaps, sizes_wh
from janken.vision.photos import verify_photo

SAME_SHAPE = 0.01  # how far two aspect ratios may differ, after rounding to whole pixels
SAME_BOX_IOU = 0.8  # formats round differently
# For each EXIF orientation that swaps the sides: which upright axes then run backwards.
BACKWARDS_XY = {5: (False, False), 6: (True, False), 7: (True, True), 8: (False, True)}


@dataclass(frozen=True, slots=True)
class Survey:
    size_wh: tuple[int, int]  # upright
    orientation: int
    has_mask: bool
    digest: str


def _survey(path: Path) -> Survey | InputError:
    try:
        size_wh, orientation, has_mask = verify_photo(path)
    except InputError as error:
        return error
    return Survey(
        size_wh, orientation, has_mask, hashlib.sha256(path.read_bytes()).hexdigest()[:16]
    )


def survey_all(paths: Iterable[Path]) -> tuple[dict[Path, Survey], dict[Path, str]]:
    """Decodes every photo. Gives what it found, and what is wrong with the rest."""
    distinct = list(dict.fromkeys(paths))
    bar = tqdm(map_in_order(_survey, distinct), "checking", len(distinct), False, disable=None)
    found = dict(zip(distinct, bar, strict=True))
    surveys = {path: survey for path, survey in found.items() if isinstance(survey, Survey)}
    return surveys, {path: str(error) for path, error in found.items() if path not in surveys}


def _turned(shares_xyxy: Floats, orientation: int) -> Floats:
    corners = shares_xyxy.reshape(-1, 2, 2)[..., ::-1]
    return np.sort(np.where(BACKWARDS_XY[orientation], 1 - corners, corners), 1).reshape(-1, 4)


def placed(photo: LabelledPhoto, survey: Survey, folder: Folder) -> LabelledPhoto:
    """With its boxes on the upright photo as it is now, whatever size they were drawn at."""
    (width, height), stated = survey.size_wh, photo.stated_wh or survey.size_wh
    ignored = np.reshape(photo.ignored_xyxy, (-1, 4)) / (stated * 2)
    if stated != survey.size_wh and (photo.labels or photo.ignored_xyxy):
        boxes = np.reshape(photo.boxes_xyxy, (-1, 4)) / (stated * 2)
        mismatch = (
            f"{photo.path}: is {width}x{height}, but {photo.label_file} says "
            f"{stated[0]:g}x{stated[1]:g}"
        )
        if abs(stated[0] / stated[1] * height / width - 1) < SAME_SHAPE:
            folder.problems.append(f"{mismatch}, so its boxes are scaled to fit")
        elif stated == (height, width) and survey.orientation in BACKWARDS_XY:
            boxes, ignored = (_turned(xyxy, survey.orientation) for xyxy in (boxes, ignored))
        else:
            raise InputError(f"{mismatch}, so its boxes cannot be placed")
        photo = replace(photo, boxes_xyxy=as_boxes(boxes), in_pixels=False)
    if (sizes_wh(photo.shares(survey.size_wh)) <= 0).any():
        raise InputError(f"{photo.path}: a labelled box lies outside this {width}x{height} photo")
    return replace(photo, ignored_xyxy=as_boxes(clip_to(ignored, (1, 1))), digest=survey.digest)


def _agree(one: LabelledPhoto, other: LabelledPhoto, size_wh: tuple[int, int]) -> bool:
    """Formats without ignored boxes drop them or keep them as hands, and either is fine."""
    for a, b in ((one, other), (other, one)):
        boxes, ignored = a.shares(size_wh), np.reshape(b.ignored_xyxy, (-1, 4))
        is_same = overlaps(boxes, b.shares(size_wh))[0] > SAME_BOX_IOU
        is_same &= np.equal.outer(a.labels, b.labels)
        if not (is_same.any(1) | (overlaps(boxes, ignored)[0] > SAME_BOX_IOU).any(1)).all():
            return False
    return True


def each_once(
    photos: Sequence[LabelledPhoto], surveys: Mapping[Path, Survey], folder: Folder
) -> list[LabelledPhoto]:
    """A photo may be in several label files, or be reached again through a link."""
    real, kept = cache(Path.resolve), dict[Path, LabelledPhoto]()
    for photo in photos:
        key = real(photo.path.parent) / photo.path.name
        first = kept.setdefault(key, photo)
        if first is not photo and not _agree(first, photo, surveys[photo.path].size_wh):
            one, other = (p.label_file or p.path.parent for p in (first, photo))
            raise InputError(
                f"{photo.path}: {one} and {other} label it differently; remove the wrong one"
            )
        if photo.ignored_xyxy and not first.ignored_xyxy:
            kept[key] = photo
    used = {photo.path for photo in photos}
    for path in folder.photos:
        if not (path in used or path in folder.left_out or real(path.parent) / path.name in kept):
            folder.leave_out(path, "no label file or class folder covers it")
    return list(kept.values())


def without_forgotten_hands(photos: Sequence[LabelledPhoto], folder: Folder) -> list[LabelledPhoto]:
    """In YOLO, no label file means no hand, but as often it means that nobody drew one yet."""
    bare = [photo for photo in photos if photo.has_boxes and not photo.label_file]
    for photo, has_hand in zip(bare, map_in_order(shows_hand, bare), strict=True):
        if has_hand:
            folder.leave_out(photo.path, "has no label file, but the shipped model sees a hand")
        else:
            folder.problems.append(
                f"{photo.path}: has no label file, so it counts as showing no hand"
            )
    return [photo for photo in photos if photo.path not in folder.left_out]
