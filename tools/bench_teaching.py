"""What 18 photos teach, with throwaway weights: python -m tools.bench_teaching DATA SLICE

The photos are given as a player gives them: by class, without boxes.
"""

import argparse
import shutil
import tempfile
import time
from pathlib import Path

from janken.cli.weights import load_detector
from janken.datasets.evaluation import evaluate
from janken.datasets.opening import open_data
from janken.hands import HANDS
from janken.paths import PLAYABLE_WEIGHTS, TRAINABLE_WEIGHTS
from janken.training.teaching import teach
from janken.vision.networks import networks_from
from janken.weights import load_model
from tools.pick_photos import six_of_each, slice_of


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("slice")
    parser.add_argument("--seed", type=int, default=0, help="which 18")
    arguments = parser.parse_args()
    shipped = load_detector(PLAYABLE_WEIGHTS)
    with open_data([arguments.data], {}) as (data,), tempfile.TemporaryDirectory() as lesson:
        picked = six_of_each(data.photos, arguments.slice, arguments.seed)
        for number, photo in enumerate(picked):
            (folder := Path(lesson, HANDS[photo.labels[0]])).mkdir(exist_ok=True)
            shutil.copy(photo.path, folder / f"{number:02}{photo.path.suffix}")
        started = time.monotonic()
        weights, verdict = teach(
            load_model(TRAINABLE_WEIGHTS), shipped, Path(lesson), False, lambda _: None
        )
        print(f"{time.monotonic() - started:.0f} s; {verdict}")
        taught = networks_from(weights, Path(lesson))
        throws = [
            p for p in data.photos if p not in picked and set(p.labels) & {*range(len(HANDS))}
        ]
        for name in sorted(set(map(slice_of, throws))):
            photos = [photo for photo in throws if slice_of(photo) == name]
            before, after = (
                evaluate(n, photos).figures()["right"] for n in (shipped.networks, taught)
            )
            print(f"{name:12}{len(photos):4} photos: {before}% right before, {after}% after")


if __name__ == "__main__":
    main()
