"""What a lesson rehearses, so as not to forget other people: python -m tools.make_rehearsal DATA...

It stores the shipped refiner's features and answers, and no picture. Run it whenever the shipped
weights change.
"""

import sys
import tempfile
from pathlib import Path

import numpy as np

from janken.cli.weights import load_detector
from janken.datasets.opening import open_data
from janken.datasets.records import thinned
from janken.paths import PLAYABLE_WEIGHTS
from janken.training.data.corpus import load_corpus
from janken.training.data.practice import practice_hands
from janken.training.data.scenes import some_room
from janken.training.data.squares import Squares
from janken.vision.teaching.fitting import REHEARSAL_FILE
from janken.vision.teaching.labelling import FAINTEST_PROPOSAL
from janken.vision.teaching.lesson import read_squares

PHOTOS_PER_SET, TRAINING_SQUARES, PROPOSED_SQUARES = 400, 1000, 2000


def main(data: list[Path]) -> None:
    detector, rng = load_detector(PLAYABLE_WEIGHTS), np.random.default_rng(0)
    assert detector.spec.refiner
    with open_data(data, {}) as sets, tempfile.TemporaryDirectory() as scratch:
        archives = [thinned(one.photos, PHOTOS_PER_SET) for one in sets]
        corpus = load_corpus(archives, practice_hands(Path(scratch)), Path(scratch))
        training = Squares(corpus, detector.spec.refiner)
        squares = [training.draw(rng).picture for _ in range(TRAINING_SQUARES)]
        while len(squares) < TRAINING_SQUARES + PROPOSED_SQUARES:  # hands, and what passes for them
            room = some_room(rng, corpus, 320, (0.3, 1)).picture
            squares += [
                detector.square(room, p.box_xyxy)
                for p in detector.propose(room, FAINTEST_PROPOSAL)[:3]
            ]
    read_squares(detector, squares).save(REHEARSAL_FILE)


if __name__ == "__main__":
    main([*map(Path, sys.argv[1:])])
