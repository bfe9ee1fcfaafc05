"""Copies of one photo, which must not be on both sides of a split."""

import random
import re
from collections.abc import Hashable, Sequence

from janken.datasets.records import LabelledPhoto

ROBOFLOW_COPY = re.compile(r"(.+?)(_(jpe?g|png|webp|bmp))?\.rf\.\w+.*", re.IGNORECASE)
COPY_MARK = re.compile(
    r"^aug(mented)?[_-]?\d*[_-]"
    r"|([ _-]+(aug|augmented|copy|flip|flipped|hflip|vflip|mirror|rot|rotated)[ _-]?\(?\d*\)?)+$",
    re.IGNORECASE,
)


def _marks(photo: LabelledPhoto) -> list[Hashable]:
    """Photos that share any of these are copies."""
    roboflow = ROBOFLOW_COPY.fullmatch(photo.path.stem)
    origin = (
        roboflow[1] if roboflow else photo.path.with_name("_" + COPY_MARK.sub("", photo.path.stem))
    )
    return [origin, (photo.digest or photo.path,)]


def families(photos: Sequence[LabelledPhoto]) -> list[list[LabelledPhoto]]:
    """Each photo with its copies, in the order of their first members."""
    parents: dict[Hashable, Hashable] = {}

    def root(mark: Hashable) -> Hashable:
        while (parent := parents.setdefault(mark, mark)) != mark:
            parents[mark] = parents[parent]
            mark = parent
        return mark

    marks = [_marks(photo) for photo in photos]
    for origin, content in marks:
        parents[root(origin)] = root(content)
    found: dict[Hashable, list[LabelledPhoto]] = {}
    for photo, (origin, _) in zip(photos, marks, strict=True):
        found.setdefault(root(origin), []).append(photo)
    return list(found.values())


def leaks(training: Sequence[LabelledPhoto], held_out: Sequence[LabelledPhoto]) -> list[str]:
    learnt = {mark: p.path for p in (training if held_out else ()) for mark in _marks(p)}
    return [
        f"{photo.path}: is held out, but {copy} is a copy of it for training"
        for photo in held_out
        if (copy := next((learnt[mark] for mark in _marks(photo) if mark in learnt), None))
    ]


def pick_held_out(
    photos: Sequence[LabelledPhoto], share: float, seed: int, *, with_copies: bool = True
) -> list[LabelledPhoto]:
    groups = families(photos) if with_copies else [[photo] for photo in photos]
    count = round(share * len(groups)) or int(with_copies and share > 0 and len(groups) > 1)
    return [photo for group in random.Random(seed).sample(groups, count) for photo in group]
