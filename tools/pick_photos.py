"""Six photos of each hand from one slice, as a YOLO set: python -m tools.pick_photos DATA SLICE OUT

A file's name up to its first "_" is its slice.
"""

import argparse
import shutil
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from janken.datasets.opening import open_data
from janken.datasets.records import LabelledPhoto
from janken.hands import CLASSES, HANDS
from janken.vision.boxes import centres_xy, sizes_wh
from janken.vision.detector import LONGEST_SIDE

PER_HAND = 6


def slice_of(photo: LabelledPhoto) -> str:
    return photo.path.name.split("_")[0] if photo.has_boxes else photo.path.parents[1].name


def six_of_each(photos: Sequence[LabelledPhoto], name: str, seed: int = 0) -> list[LabelledPhoto]:
    rng, picked = np.random.default_rng(seed), []
    for label in range(len(HANDS)):
        members = [
            photo for photo in photos if slice_of(photo) == name and photo.labels == (label,)
        ]
        picked += [members[i] for i in rng.choice(len(members), PER_HAND, replace=False)]
    return picked


def write_yolo_set(photos: Sequence[LabelledPhoto], folder: Path) -> None:
    folder.mkdir(parents=True)
    (folder / "classes.txt").write_text("\n".join(CLASSES))
    for photo in photos:
        picture, boxes = photo.read(LONGEST_SIDE)
        boxes /= picture.shape[1::-1] * 2
        rows = [
            " ".join(map(str, [label, *centres_xy(box), *sizes_wh(box)]))
            for label, box in zip(photo.labels, boxes, strict=True)
        ]
        Path(shutil.copy(photo.path, folder)).with_suffix(".txt").write_text("\n".join(rows))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("slice")
    parser.add_argument("out", type=Path)
    arguments = parser.parse_args()
    with open_data([arguments.data], {}) as (data,):
        write_yolo_set(six_of_each(data.photos, arguments.slice), arguments.out)


if __name__ == "__main__":
    main()
