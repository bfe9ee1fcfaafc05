"""Readies the model card's archives: python -m tools.prepare_data ARCHIVES WEIGHTS OUT

It calls HaGRID's thumb-and-index sign scissors, and boxes the whole photos of `people-train.zip`
with the given weights. Those boxes are model-labelled.
"""

import argparse
import shutil
from pathlib import Path

import numpy as np

from janken.cli.weights import load_detector
from janken.hands import CLASSES
from janken.vision.boxes import areas, centres_xy, sizes_wh
from janken.vision.detection import boxes_of
from janken.vision.detector import CascadeDetector
from janken.vision.photos import read_photo

SCISSORS = CLASSES.index("scissors")


def relabel_thumb_and_index(label_file: Path) -> None:
    """The sign is the highest hand in its photo. Any other hand is resting."""
    rows = sorted(map(str.split, label_file.read_text().splitlines()), key=lambda r: float(r[2]))
    rows[0][0] = str(SCISSORS)
    label_file.write_text("".join(" ".join(row) + "\n" for row in rows))


def box_whole_photo(photo: Path, detector: CascadeDetector, into: Path) -> None:
    """Unless the hand is in doubt: there is none, or a second one about as large."""
    picture = read_photo(photo)
    boxes = boxes_of(detector.detect(picture)) / (picture.shape[1::-1] * 2)
    boxes = boxes[np.argsort(-areas(boxes))]
    if len(boxes) == 1 or (len(boxes) > 1 and areas(boxes[1]) < areas(boxes[0]) / 3):
        name = "-".join(photo.with_suffix("").parts[-3:])
        row = [CLASSES.index(photo.parent.name), *centres_xy(boxes[0]), *sizes_wh(boxes[0])]
        shutil.copy(photo, into / "images" / f"{name}.jpg")
        (into / "labels" / f"{name}.txt").write_text(" ".join(map(str, row)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("archives", "weights", "out"):
        parser.add_argument(name, type=Path)
    arguments = parser.parse_args()
    out = arguments.out
    for name in ("scenes-hagrid", "scenes-janken", "crops", "cutouts", "people-train"):
        shutil.unpack_archive(arguments.archives / f"{name}.zip", out / name)
    for label_file in (out / "scenes-hagrid").rglob("*_thumb_index*.txt"):
        relabel_thumb_and_index(label_file)
    boxed, detector = out / "people-boxed", load_detector(arguments.weights)
    for folder in ("images", "labels"):
        (boxed / folder).mkdir(parents=True, exist_ok=True)
    (boxed / "data.yaml").write_text(f"names: [{', '.join(CLASSES)}]\n")
    for photo in sorted((out / "people-train").rglob("*.jpg")):
        box_whole_photo(photo, detector, boxed)
    shutil.rmtree(out / "people-train")


if __name__ == "__main__":
    main()
