import json
from pathlib import Path

import numpy as np

from janken.hands import Hand
from janken.paths import PLAYABLE_WEIGHTS
from janken.storage.history import History
from janken.training import teaching
from janken.vision.photos import write_photo
from janken.vision.teaching.labelling import find_hand
from tests.helpers import demo_picture, empty_room


def test_a_hand_that_the_detector_misses_takes_the_frame_that_was_shown(detector):
    assert find_hand(detector, empty_room(), 0, is_guided=False) is None
    assert find_hand(detector, empty_room(), 0, is_guided=True).round().tolist() == [
        58,
        115,
        326,
        384,
    ]


def test_teaching_a_hand_that_it_misreads(janken, home, monkeypatch):
    monkeypatch.setattr(teaching, "STEPS", {"yolo": 2, "look": 40})
    shipped = PLAYABLE_WEIGHTS.read_bytes()
    # This player's scissors are what the shipped model takes for paper.
    looks = {
        Hand.ROCK: demo_picture("rock"),
        Hand.PAPER: demo_picture("rock")[::-1],
        Hand.SCISSORS: demo_picture("paper"),
    }
    for hand, picture in looks.items():
        for number in range(4):
            write_photo(Path("mine", hand, f"{number}.png"), np.roll(picture, 9 * number, 1))
    status, out, _ = janken("teach", "--photos", "mine", "--json")
    verdict = json.loads(out[-1])
    assert status == 0
    assert (verdict["right_before"], verdict["is_better"]) == (1, True)
    assert json.loads(out[-2]) == {"progress": 1}
    assert History(home).settings() == {"weights": "taught"}
    assert (home / "taught.onnx").read_bytes() != shipped == PLAYABLE_WEIGHTS.read_bytes()
    janken("teach", "--reset")
    assert History(home).settings() == {"weights": "shipped"}
