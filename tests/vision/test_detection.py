from dataclasses import replace

import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from janken.game.support import without_supports
from janken.hands import Hand
from janken.vision.boxes import nms, overlaps
from janken.vision.detection import UNIFORM, Detection
from janken.vision.detector import CascadeDetector
from janken.vision.framing import Square, as_batch, cut_square, letterbox
from janken.vision.tracker import Tracker
from tests.helpers import DEMO_HAND, demo_picture, empty_room


def test_no_boxes():
    assert nms(np.zeros((0, 4)), np.zeros(0)) == []


def test_a_box_inside_another_is_the_same_hand():
    boxes = np.array([[0, 0, 100, 100], [10, 10, 30, 30], [90, 0, 190, 100]])
    assert nms(boxes, np.array([0.9, 0.8, 0.95])) == [2, 0]


@given(st.integers(1, 3000), st.integers(1, 1000))
def test_any_frame_letterboxes_onto_the_grid(width, height):
    small, to_frame = letterbox(np.zeros((height, width, 3), np.uint8), (256, 192))
    assert small.shape[0] % 32 == small.shape[1] % 32 == 0
    assert small.size <= 3 * 256 * 192 * 1.5
    rows, columns = np.nonzero(small[..., 0] == 0)
    assert np.allclose(
        np.array([columns.max() + 1, rows.max() + 1]) * to_frame[:2], (width, height)
    )


def test_a_square_is_cut_where_asked_and_padded_past_the_edge():
    frame = np.arange(48, dtype=np.uint8).reshape(4, 4, 3)
    square = cut_square(frame, Square(3, 2, 4), 4)
    assert (square[:, :3] == frame[:, 1:]).all()
    assert (square[:, 3] == 114).all()


def test_networks_get_rgb():
    assert as_batch([np.full((1, 1, 3), (1, 2, 3), np.uint8)]).ravel().tolist() == [3, 2, 1]


def test_an_empty_room(detector):
    assert detector.detect(empty_room()) == []


@pytest.mark.parametrize("hand", Hand)
@pytest.mark.parametrize("scale", [0.5, 1, 3])
def test_one_hand_gets_one_box(detector, hand, scale):
    (found,) = detector.detect(cv2.resize(demo_picture(hand), None, fx=scale, fy=scale))
    assert found.label == hand
    assert overlaps(found.box_xyxy[None], np.array([DEMO_HAND]) * scale)[1] > 0.8


def test_a_grey_camera(detector):
    grey = cv2.cvtColor(
        cv2.cvtColor(demo_picture("scissors"), cv2.COLOR_BGR2GRAY), cv2.COLOR_GRAY2BGR
    )
    assert [found.label for found in detector.detect(grey)] == ["scissors"]


def test_a_moving_hand_keeps_its_track_and_its_change_of_shape_shows_at_once(detector):
    reader, shapes = Tracker(detector), ["rock"] * 4 + ["paper"] * 4 + ["scissors"] * 4
    seen = [
        reader.read(np.roll(demo_picture(shape), -15 * n, axis=1), n / 30).hands
        for n, shape in enumerate(shapes)
    ]
    assert [(hand.track, hand.label) for (hand,) in seen] == [(1, shape) for shape in shapes]
    assert reader.read(empty_room(), 0.5).hands == ()


@pytest.mark.parametrize("before", [1, 2, 3, 6, 7])
def test_a_new_hand_is_found_within_200_ms(detector, before):
    reader, one = Tracker(detector), demo_picture("paper")
    two = np.hstack([one[:, :319:-1], one[:, 320:]])
    seen = [reader.read(picture, n / 30) for n, picture in enumerate([one] * before + [two] * 6)]
    assert len(seen[-1].hands) == 2


def test_every_frame_is_looked_at_even_if_nothing_changed(detector):
    calls = []

    def counted(batch):
        calls.append(batch)
        return detector.networks.refiner(batch)

    reader = Tracker(CascadeDetector(replace(detector.networks, refiner=counted)))
    for n in range(6):
        calls.clear()
        reader.read(demo_picture("rock"), n / 30)
        assert calls


def test_a_camera_that_changes_size(detector):
    reader, picture = Tracker(detector), demo_picture("paper")
    (before,) = reader.read(picture, 0).hands
    (after,) = reader.read(cv2.resize(picture, (1280, 960)), 0.1).hands
    assert (after.track, after.label) == (before.track, "paper")


@pytest.mark.parametrize(("lead", "label"), [(0.1, "other"), (2, "paper")])
def test_a_hand_between_two_shapes_is_named_neither(detector, lead, label):
    def torn(batch):
        return [np.array([[-9, lead, 0, -9, -9]]), detector.networks.refiner(batch)[1]]

    judge = CascadeDetector(replace(detector.networks, refiner=torn))
    proposal = Detection(np.array(DEMO_HAND, float), UNIFORM, 1, 1)
    assert [hand.label for hand in judge.confirm(demo_picture("paper"), [proposal])] == [label]


def found(box, probs):
    return Detection(np.array(box, float), probs, 1, 1)


@pytest.mark.parametrize(("lower", "label"), [([0, 1, 0, 0], "other"), ([0, 0, 1, 0], "scissors")])
def test_only_a_palm_under_a_throw_is_no_throw(lower, label):
    fist, under = found([100, 100, 200, 190], [1, 0, 0, 0]), found([80, 185, 260, 240], lower)
    beside = found([300, 185, 480, 240], [0, 1, 0, 0])
    assert [hand.label for hand in without_supports([fist, under, beside])] == [
        "rock",
        label,
        "paper",
    ]


def test_video_and_a_photo_get_the_same_label(detector):
    """Here only the YOLO's vote makes it scissors, and the YOLO does not see every frame."""

    def torn(batch):
        return [np.array([[-9, -9, 0, 0.2, -9]]), *detector.networks.refiner(batch)[1:]]

    networks = replace(detector.networks, refiner=torn)
    judge, picture = CascadeDetector(networks), demo_picture("scissors")
    tracker = Tracker(judge)
    assert [hand.label for hand in judge.detect(picture)] == ["scissors"]
    assert {hand.label for n in range(12) for hand in tracker.read(picture, n / 30).hands} == {
        "scissors"
    }


def test_small_hands_are_found_for_a_group(detector):
    picture, tracker = cv2.resize(empty_room(), (1280, 720)), Tracker(detector, far=True)
    assert not any(tracker.read(picture, n / 30).hands for n in range(3))
    for place in range(8):
        small = cv2.resize(
            demo_picture(list(Hand)[place % 3])[:, 320:],
            None,
            fx=0.3,
            fy=0.3,
            interpolation=cv2.INTER_AREA,
        )
        picture[500 : 500 + len(small), 150 * place + 40 :][:, : small.shape[1]] = small
    hands = sorted(tracker.read(picture, 0.2).hands, key=lambda hand: hand.centre)
    assert [hand.label for hand in hands] == [list(Hand)[place % 3] for place in range(8)]
