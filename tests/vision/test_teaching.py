import json
from pathlib import Path

import numpy as np
import pytest

from janken import Detector
from janken.hands import Hand
from janken.storage.history import History
from janken.vision.photos import write_photo
from tests.helpers import demo_picture, empty_room, odd_player, run_python


def lesson(picture_of, folder="mine"):
    for hand in Hand:
        for number in range(4):
            write_photo(
                Path(folder, hand, f"{number}.png"), np.roll(picture_of(hand), -9 * number, 1)
            )
    return folder


def test_teaching_a_hand_that_it_misreads(janken, home):
    status, out, _ = janken("teach", "--photos", lesson(odd_player), "--json")
    assert (status, json.loads(out[-2])) == (0, {"progress": 1})
    assert json.loads(out[-1]) == {
        "held_back": 3,
        "right_before": 2,
        "right_after": 3,
        "is_better": True,
    }
    assert History(home).settings() == {"weights": "taught"}
    taught = Detector(home / "taught.onnx")
    assert [taught.detect(odd_player(hand))[0].label for hand in Hand] == list(Hand)
    assert taught.detect(empty_room()) == []
    janken("teach", "--reset")
    assert History(home).settings() == {"weights": "shipped"}


def test_it_needs_no_torch_and_out_leaves_the_game_as_it_is(home):
    blocked = "sys.modules |= dict.fromkeys(['torch', 'onnx', 'timm'])"
    code = f"{blocked}\nfrom janken.cli import main\nsys.exit(main(sys.argv[1:]))"
    done = run_python(code, "teach", "--photos", lesson(odd_player), "--out", "a.onnx")
    assert (done.returncode, Path("a.onnx").exists(), home.exists()) == (0, True, False)


@pytest.mark.parametrize(
    ("picture_of", "cause"),
    [
        (lambda hand: empty_room(), "no hand in the photos of rock"),
        (lambda hand: demo_picture("paper"), "rock and paper look the same"),
        (
            lambda hand: demo_picture(hand.replace("scissors", "rock")),
            "rock and scissors look the same",
        ),
    ],
)
def test_a_lesson_that_teaches_nothing_is_refused(refuses, home, picture_of, cause):
    refuses(["teach", "--photos", lesson(picture_of)], cause)
    assert not home.exists()


def test_a_guided_lesson_of_an_empty_room_is_refused(refuses, home):
    refuses(["teach", "--photos", lesson(lambda hand: empty_room(), home / "photos")], "no hand")
    assert [file.name for file in home.iterdir()] == ["photos"]


def test_deleting_photos_deletes_every_players(janken, home):
    for folder in ("photos", "player-2/photos"):
        write_photo(home / folder / "a" / "rock" / "0.jpg", empty_room())
    assert janken("teach", "--delete-photos")[1] == ["No photos are stored."]
    assert list(home.rglob("*.jpg")) == []
