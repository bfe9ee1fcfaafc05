"""What 18 photos teach, with throwaway weights: python -m tools.bench_teaching DATA PLAYER...

A player is a slice (a file's name up to "_") or a folder of class folders. The photos are given as
a player gives them: by class, without boxes. Others are a sample of everyone else in DATA.
"""

import argparse
import shutil
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from janken.cli.weights import load_detector
from janken.datasets.evaluation import evaluate_each
from janken.datasets.opening import open_data
from janken.datasets.records import LabelledPhoto, thinned
from janken.hands import HANDS
from janken.paths import PLAYABLE_WEIGHTS
from janken.vision.networks import Networks, networks_from
from janken.vision.teaching.lesson import teach
from tools.pick_photos import six_of_each, slice_of

OTHERS = 200


def compare(rivals: Sequence[Networks], photos: Sequence[LabelledPhoto]) -> list[float]:
    """The percent of throws misread, or of empty rooms in which a throw is seen."""
    marks = [
        [
            not right
            for reading in result.readings
            for right in reading.throws_right
            or [all(hand.label == "other" for hand in reading.found)]
        ]
        for result in evaluate_each(rivals, photos)
    ]
    return [round(100 * float(np.mean(errors)), 1) for errors in marks]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("players", nargs="+")
    parser.add_argument("--seed", type=int, default=0, help="which 18")
    arguments = parser.parse_args()
    shipped = load_detector(PLAYABLE_WEIGHTS)
    with open_data([arguments.data], {}) as (data,):
        throws = [p for p in data.photos if set(p.labels) & {*range(len(HANDS))}]
        for player in arguments.players:
            picked = six_of_each(data.photos, player, arguments.seed)
            with tempfile.TemporaryDirectory() as lesson:
                for number, photo in enumerate(picked):
                    (folder := Path(lesson, HANDS[photo.labels[0]])).mkdir(exist_ok=True)
                    shutil.copy(photo.path, folder / f"{number:02}{photo.path.suffix}")
                started = time.monotonic()
                weights, _ = teach(shipped, shipped, Path(lesson), is_guided=False)
            print(f"{player}: {time.monotonic() - started:.1f} s; errors before and after:", end="")
            groups = {
                "own": [p for p in throws if slice_of(p) == player and p not in picked],
                "others": thinned([p for p in throws if slice_of(p) != player], OTHERS),
                "empty": [photo for photo in data.photos if not photo.labels],
            }
            rivals = shipped.networks, networks_from(weights, PLAYABLE_WEIGHTS)
            print(
                *(f" {name} {compare(rivals, photos)}" for name, photos in groups.items() if photos)
            )


if __name__ == "__main__":
    main()
