"""Six photos of each hand from one slice, as a YOLO set: python -m tools.pick_photos DATA SLICE OUT

A file's name up to its first "_" is its slice.
"""

import argparse
import shutil
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from app.hands import HANDS
from app.training.readers.datasets import open_data
from app.training.readers.records import LabelledPhoto
from app.vision.boxes import centres_xy, sizes_wh
from app.vision.photos import read_photo

PER_HAND = 6


def slice_of(photo: LabelledPhoto) -> str:
    return photo.path.name.split("_")[0]


def six_of_each(photos: Sequence[LabelledPhoto], name: str, seed: int = 0) -> list[LabelledPhoto]:
    rng, picked = np.random.default_rng(seed), []
    for label in range(len(HANDS)):
        members = [
            photo for photo in photos if slice_of(photo) == name and photo.labels == (label,)
        ]
        picked += [members[i] for i in rng.choice(len(members), PER_HAND, replace=False)]
    return picked


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("slice")
    parser.add_argument("out", type=Path)
    arguments = parser.parse_args()
    arguments.out.mkdir(parents=True)
    (arguments.out / "classes.txt").write_text("\n".join(HANDS))
    with open_data([arguments.data], {}) as (data,):
        for photo in six_of_each(data.photos, arguments.slice):
            picture = read_photo(photo.path)
            box = photo.boxes_in(picture)[0] / (picture.shape[1::-1] * 2)
            row = " ".join(map(str, [*photo.labels, *centres_xy(box), *sizes_wh(box)]))
            Path(shutil.copy(photo.path, arguments.out)).with_suffix(".txt").write_text(row)


if __name__ == "__main__":
    main()
