import itertools
from contextlib import closing
from dataclasses import replace
from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from janken.vision.capture.pipeline import Pipeline, Rate
from janken.vision.capture.rate_limit import RateLimit
from janken.vision.capture.sources import Frame
from janken.vision.detector import CascadeDetector
from janken.vision.tracker import Tracker
from tests.helpers import demo_picture, empty_room, wait_until

ROOM = cv2.resize(empty_room(), (1280, 720))


def with_small_fist():
    picture = ROOM.copy()
    small = cv2.resize(demo_picture("rock")[:, 320:], (96, 144), interpolation=cv2.INTER_AREA)
    picture[500:644, 340:436] = small
    return picture


@pytest.fixture
def sweeps():
    return []


@pytest.fixture
def counted(detector, sweeps):
    def yolo(batch):
        sweeps.append(batch.shape)
        return detector.networks.yolo(batch)

    return CascadeDetector(replace(detector.networks, yolo=yolo))


def test_a_still_room_is_not_searched_until_a_small_fist_comes(counted, sweeps):
    tracker, rng = Tracker(counted, far=True, idles=True), np.random.default_rng(0)
    grainy = [cv2.add(ROOM, rng.integers(0, 20, ROOM.shape, np.uint8)) for _ in range(3)]
    for n in range(15):
        tracker.read(grainy[n % 3], n / 5)
    assert sweeps
    sweeps.clear()
    for n in range(15, 30):
        tracker.read(grainy[n % 3], n / 5)
    assert (sweeps, tracker.wanted_fps) == ([], 5)
    seen = [tracker.read(with_small_fist(), 6 + n / 15) for n in range(10)]
    assert ([hand.label for hand in seen[-1].hands], tracker.wanted_fps) == (["rock"], 15)


def test_a_group_game_sweeps_a_still_room_seldom_and_a_first_fist_at_once(counted, sweeps):
    tracker = Tracker(counted, far=True)
    for n in range(92):
        tracker.read(ROOM, n / 30)
    assert 2 * 15 <= len(sweeps) <= 2 * 17
    assert [hand.label for hand in tracker.read(with_small_fist(), 92 / 30).hands] == ["rock"]


def test_a_game_takes_every_frame_however_still_the_room(counted, sweeps):
    tracker = Tracker(counted)
    for n in range(20):
        tracker.read(ROOM, n / 5)
    assert (len(sweeps), tracker.wanted_fps) == (20, 0)


@pytest.mark.parametrize(
    ("fps", "most_fps", "admitted"),
    [(30, 0, 300), (30, 15, 150), (30, 5, 50), (60, 15, 150), (15, 15, 150), (10, 15, 100)],
)
def test_the_limit_holds_on_a_camera_that_wavers(fps, most_fps, admitted):
    limit, rng = RateLimit(), np.random.default_rng(0)
    limit.most_fps = most_fps
    times = np.arange(10 * fps) / fps + rng.uniform(-0.002, 0.002, 10 * fps)
    assert sum(map(limit.admits, times)) == admitted


def test_a_recording_is_limited_too():
    def frames():
        return (Frame(ROOM, number / 30) for number in itertools.count())

    times = []
    reader = SimpleNamespace(read=lambda _, at: times.append(at), warm_up=list, wanted_fps=5)
    with closing(Pipeline(SimpleNamespace(frames=frames), reader)):
        wait_until(lambda: len(times) > 5)
    assert np.median(np.diff(times)) > 0.15


def test_a_camera_that_is_held_back_is_not_called_slow_then_or_after():
    rate, now = Rate(), 0.0
    for fps, seconds in (5, 20), (30, 5):
        for _ in range(fps * seconds):
            rate.count(now := now + 1 / fps, is_held_back=fps == 5)
            assert not rate.stays_low
