import sys
from pathlib import Path

import pytest

from janken.cli import doctor
from janken.vision.capture import camera, pipeline
from tests.fake_camera import FakeWebcam
from tests.helpers import ROOT


@pytest.fixture
def findings(janken, monkeypatch):
    """Rates and times are the test machine's, so the limits on them are lifted."""
    monkeypatch.setattr(doctor, "MEASURING_SECONDS", 0.1)
    monkeypatch.setattr(doctor, "SLOW_DETECTOR_MS", float("inf"))
    monkeypatch.setattr(pipeline, "SLOW_RATE", 0)
    monkeypatch.setattr(camera, "camera_names", lambda _: {0: "Hanako’s iPhone Camera"})

    def run(mode):
        FakeWebcam(mode).install(monkeypatch)
        status, out, err = janken("doctor")
        assert err == []
        return status, {line[:12].strip(): line[13:] for line in out}

    return run


def test_it_reports_what_is_delivered_and_nothing_private(findings, tmp_path):
    status, found = findings("live")
    assert (status, found["advice"]) == (0, "nothing is wrong")
    assert (found["picture"], found["brightness"]) == ("camera 0: 640x480 MJPG", "100 of 255")
    assert {"system", "cv2", "onnxruntime", "frame rate", "detector", "audio"} <= found.keys()
    for private in ("Hanako", ROOT, Path.home(), sys.prefix):
        assert not any(str(private) in finding for finding in found.values())
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("mode", "advice"),
    [("gone", "plug in a camera"), ("busy", "close the program"), ("black", "lens cover")],
)
def test_it_advises_on_a_fault(findings, mode, advice):
    status, found = findings(mode)
    assert status == 1
    assert advice in found["advice"]


def test_a_slow_camera_needs_light(findings, monkeypatch):
    monkeypatch.setattr(pipeline, "SLOW_RATE", float("inf"))
    assert "add light" in findings("live")[1]["advice"]


def test_it_goes_on_past_a_library_that_does_not_load(findings, monkeypatch):
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    monkeypatch.delitem(sys.modules, "janken.vision.networks", raising=False)
    _, found = findings("live")
    assert "onnxruntime is missing" in found["advice"]
    assert "audio" in found
    assert "detector" not in found


@pytest.mark.parametrize(
    ("name", "shown"),
    [("花子のiPhoneのカメラ", "iPhone"), ("Ann's Pixel 8", "Pixel 8"), ("HD Webcam", "HD Webcam")],
)
def test_a_cameras_owner_is_left_out(name, shown):
    assert doctor.without_owner(name) == shown
