import os
import sys
import threading
import time
from contextlib import closing
from dataclasses import replace

import cv2
import pytest

from janken.cli.options import BACKENDS
from janken.errors import InputError
from janken.vision.capture import camera, pipeline
from janken.vision.capture.camera import CameraState
from janken.vision.capture.pipeline import Pipeline as ReaderPipeline
from janken.vision.detector import CascadeDetector
from janken.vision.tracker import Tracker
from tests.fake_camera import FakeWebcam
from tests.helpers import wait_until


@pytest.fixture(autouse=True)
def impatient(monkeypatch):
    for name in ("RETRY_SECONDS", "FROZEN_SECONDS", "BLACK_SECONDS"):
        monkeypatch.setattr(camera, name, 0.05)
    monkeypatch.setattr(pipeline, "STALLED_SECONDS", 0.5)
    monkeypatch.setattr(sys, "platform", "linux")


def Pipeline(source, detector):
    return ReaderPipeline(source, Tracker(detector))


def reaches(watching, state):
    wait_until(lambda: watching.state is state)


def test_it_asks_for_mjpg_and_lets_go_on_closing(detector):
    webcam = FakeWebcam()
    with closing(Pipeline(webcam.camera(backend="dshow"), detector)) as watching:
        wait_until(watching.poll)
    wait_until(lambda: webcam.held == 0)
    assert webcam.opened[0][1] == cv2.CAP_DSHOW
    assert webcam.asked[cv2.CAP_PROP_FOURCC] == cv2.VideoWriter.fourcc(*"MJPG")
    assert (webcam.asked[cv2.CAP_PROP_FRAME_WIDTH], webcam.asked[cv2.CAP_PROP_FRAME_HEIGHT]) == (
        640,
        480,
    )
    assert tuple(camera.BACKENDS) == BACKENDS


def test_a_slow_camera_holds_nothing_up(detector):
    webcam = FakeWebcam()
    webcam.may_open.clear()
    with closing(Pipeline(webcam.camera(), detector)) as watching:
        assert (watching.poll(), watching.state) == ([], CameraState.OPENING)
        webcam.may_open.set()
        reaches(watching, CameraState.LIVE)
    assert os.environ["OPENCV_VIDEOIO_MSMF_ENABLE_HW_TRANSFORMS"] == "0"


@pytest.mark.parametrize(
    ("fault", "state"),
    [("gone", "missing"), ("frozen", "frozen"), ("hung", "frozen"), ("black", "black")],
)
def test_it_names_a_fault_and_recovers(detector, fault, state):
    webcam = FakeWebcam()
    with closing(Pipeline(webcam.camera(), detector)) as watching:
        reaches(watching, CameraState.LIVE)
        webcam.mode = fault
        reaches(watching, CameraState(state))
        webcam.mode = "live"
        reaches(watching, CameraState.LIVE)
        assert (watching.error, webcam.held) == (None, 1)


def test_a_frozen_camera_stays_frozen_through_reconnecting(detector):
    webcam = FakeWebcam("frozen")
    with closing(Pipeline(webcam.camera(), detector)) as watching:
        wait_until(lambda: len(webcam.opened) >= 4)
        assert (watching.state, watching.camera_rate.total) == (CameraState.FROZEN, 1)


def test_it_works_with_whatever_comes(detector):
    webcam = FakeWebcam("grey")
    with closing(Pipeline(webcam.camera(), detector)) as watching:
        wait_until(watching.poll)
        webcam.size = (720, 1280)
        wait_until(lambda: any(seen.frame_width == 16 / 9 for seen in watching.poll()))
        assert watching.frame.picture.shape == (720, 1280, 3)


def test_macos_opens_on_the_main_thread_and_tries_again(detector, monkeypatch):
    monkeypatch.setattr(sys, "platform", "darwin")
    webcam = FakeWebcam("gone")
    with closing(Pipeline(webcam.camera(), detector)) as watching:
        wait_until(lambda: watching.poll() or len(webcam.opened) > 1)
        webcam.mode = "live"
        wait_until(watching.poll)
    assert {thread for *_, thread in webcam.opened} == {threading.main_thread()}


def test_switching_cameras(detector):
    webcam = FakeWebcam()
    with closing(Pipeline(webcam.camera(), detector)) as watching:
        reaches(watching, CameraState.LIVE)
        watching.source.switch_to(2)
        wait_until(lambda: webcam.opened[-1][0] == 2 and webcam.held == 1)


def test_a_slow_network_reads_only_the_newest_frame(detector):
    webcam = FakeWebcam()

    def slow(batch):
        wanted = webcam.reads + 10
        while webcam.reads < wanted and webcam.held:
            time.sleep(0.001)
        return detector.networks.yolo(batch)

    with closing(
        Pipeline(webcam.camera(), CascadeDetector(replace(detector.networks, yolo=slow)))
    ) as watching:
        wait_until(lambda: watching.detector_rate.total >= 4)
        seen = watching.poll()
    assert seen[3].captured_at - seen[2].captured_at > 8 * 0.005


def test_with_no_window_a_lost_camera_is_an_error():
    with pytest.raises(InputError, match="camera 0: does not open"):
        next(FakeWebcam("gone").camera().frames())
    with pytest.raises(InputError, match="camera 0: sends no new frames"):
        list(FakeWebcam("frozen").camera().frames())


def test_an_error_in_a_worker_is_kept_for_the_screen(detector):
    broken = CascadeDetector(replace(detector.networks, yolo=lambda batch: 1 / 0))
    with closing(Pipeline(FakeWebcam().camera(), broken)) as watching:
        wait_until(lambda: isinstance(watching.error, ZeroDivisionError))
