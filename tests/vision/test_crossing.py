import cv2
import numpy as np
import pytest

from janken.vision.capture.demo import _arm
from janken.vision.compositing import lay_over
from janken.vision.tracker import Tracker
from tests.helpers import empty_room


def two_arms(shapes, reach, drop):
    picture = empty_room()
    for player, (x, y) in enumerate([(400 - reach, 100), (40 + reach, 100 + drop)]):
        place = np.array([[1.0, 0, x], [0, 1, y]])
        arm = cv2.warpAffine(_arm(player, shapes[player], 0.6), place, (640, 480))
        picture = lay_over(picture, arm)
    return picture


@pytest.mark.parametrize("drop", [-40, 0, 20, 40])
@pytest.mark.parametrize("frames", [18, 27])
def test_fists_keep_their_tracks_when_one_passes_behind_the_other(detector, drop, frames):
    tracker = Tracker(detector)
    reaches = 250 * np.sin(np.linspace(0, np.pi / 2, frames)) ** 2
    film = [two_arms(["rock"] * 2, reach, drop) for reach in reaches]
    film += [two_arms(["paper-4", "scissors-4"], 250, drop)] * 8
    first, *_, last = (tracker.read(picture, n / 30).hands for n, picture in enumerate(film))
    left, right = sorted(first, key=lambda hand: hand.centre)
    assert {hand.track: hand.label for hand in last} == {
        right.track: "paper",
        left.track: "scissors",
    }
