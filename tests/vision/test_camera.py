import os
import sys
import threading
import time
from contextlib import closing, contextmanager
from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from janken.cli.options import BACKENDS
from janken.errors import InputError
from janken.vision.capture import camera, devices
from janken.vision.capture.camera import Camera, CameraState, list_cameras
from janken.vision.capture.devices import Request
from janken.vision.capture.pipeline import Pipeline, Rate
from janken.vision.capture.sources import Frame
from tests.fake_camera import FakeWebcam
from tests.helpers import run_python, wait_until

SYSTEMS = ("v4l2", "dshow", "msmf", "avfoundation")
TWO = {0: "Built-in", 1: "Desk"}


def reader(read=lambda picture, captured_at: captured_at, wanted_fps=0):
    return SimpleNamespace(read=read, warm_up=lambda: None, wanted_fps=wanted_fps)


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(camera, "STARTING_SECONDS", (0.5,))
    monkeypatch.setattr(camera, "FROZEN_SECONDS", 0.5)
    monkeypatch.setattr(camera, "RETRY_SECONDS", 0.2)


@pytest.fixture(autouse=True)
def patient(monkeypatch):
    """So that a busy test machine does not pass for a faulty camera."""
    monkeypatch.setattr(camera, "STARTING_SECONDS", (60,))
    monkeypatch.setattr(camera, "FROZEN_SECONDS", 60)


@contextmanager
def watched(webcam, state="live", **options):
    with closing(Pipeline(webcam.camera(**options), reader())) as pipeline:
        reaches(pipeline, state)
        yield pipeline


def reaches(pipeline, state):
    wait_until(lambda: pipeline.error or pipeline.state == state)
    assert pipeline.error is None


def shows_camera(pipeline, index):
    wait_until(lambda: pipeline.frame.picture[-1, -1, 0] == 100 + index)


@pytest.mark.parametrize(
    ("system", "kind", "fourcc"),
    [
        ("v4l2", "V4L2", "MJPG"),
        ("dshow", "DirectShow", "MJPG"),
        ("avfoundation", "AVFoundation", "YUYV"),
    ],
)
def test_one_back_end_lists_it_and_starts_it_once(system, kind, fourcc):
    webcam = FakeWebcam(backend=system)
    with watched(webcam) as pipeline:
        assert pipeline.source.name == "Built-in"
        wait_until(lambda: webcam.held == 1)
    wait_until(lambda: webcam.held == 0)
    assert webcam.calls == [
        ["list", devices.BACKENDS[system]],
        ["start", 0, kind, [640, 480], fourcc],
    ]


def test_the_command_line_offers_every_back_end():
    assert {"auto", *devices.BACKENDS} == set(BACKENDS)


def test_a_back_end_that_is_not_there_is_named():
    with pytest.raises(InputError, match="no camera back end 'msmf'"):
        next(FakeWebcam().camera(backend="msmf").frames())


@pytest.mark.parametrize(
    ("system", "fault", "state"),
    [
        *((system, "gone", "missing") for system in SYSTEMS),
        *((system, "stalled", "frozen") for system in SYSTEMS),
        ("v4l2", "hung", "frozen"),
        ("v4l2", "crashing", "frozen"),
        ("v4l2", "frozen", "frozen"),
        ("v4l2", "black", "black"),
    ],
)
def test_it_names_a_fault_and_recovers(impatient, system, fault, state):
    webcam = FakeWebcam(backend=system)
    with watched(webcam) as pipeline:
        webcam.mode = fault
        reaches(pipeline, state)
        webcam.mode = "live"
        count = pipeline.camera_rate.total
        wait_until(lambda: pipeline.state == "live" and pipeline.camera_rate.total > count + 2)
        wait_until(lambda: webcam.held == 1)
    assert ["double free"] not in webcam.calls


@pytest.mark.parametrize(
    ("system", "fault", "state"),
    [
        ("v4l2", "busy", "busy"),
        ("dshow", "busy", "busy"),
        ("msmf", "busy", "busy"),
        ("v4l2", "forbidden", "missing"),
        ("avfoundation", "forbidden", "missing"),
    ],
)
def test_it_waits_for_a_camera_that_it_cannot_have(impatient, system, fault, state):
    webcam = FakeWebcam(fault, system)
    with watched(webcam, state) as pipeline:
        assert pipeline.frame is None
        webcam.mode = "live"
        reaches(pipeline, "live")


def test_an_open_that_never_returns_is_tried_again(monkeypatch):
    monkeypatch.setattr(camera, "OPENING_SECONDS", 0.1)
    stuck = Camera(0, command=[sys.executable, "-c", "input()"])
    with closing(Pipeline(stuck, reader())) as pipeline:
        reaches(pipeline, "missing")
        monkeypatch.setattr(camera, "OPENING_SECONDS", 60)
        webcam = FakeWebcam()
        stuck._command = webcam.command
        reaches(pipeline, "live")


@pytest.mark.parametrize("system", ["dshow", "avfoundation"])
def test_a_slow_starter_is_left_to_start(system):
    webcam = FakeWebcam(backend=system, waking_reads=5)
    with watched(webcam):
        assert len(webcam.started) == 1


def test_a_frozen_camera_stays_frozen_through_reconnecting(impatient):
    webcam = FakeWebcam("frozen")
    with watched(webcam, "frozen") as pipeline:
        wait_until(lambda: len(webcam.started) >= 3)
        assert (pipeline.state, pipeline.camera_rate.total) == (CameraState.FROZEN, 1)


def test_damaged_frames_are_skipped_in_silence(capfd):
    webcam = FakeWebcam("damaged")
    with watched(webcam) as pipeline:
        wait_until(lambda: pipeline.camera_rate.total > 20)
    assert (len(webcam.started), *capfd.readouterr()) == (1, "", "")


def test_it_works_with_whatever_comes():
    webcam = FakeWebcam("grey")
    with watched(webcam) as pipeline:
        assert pipeline.frame.picture.shape == (480, 640, 3)
        webcam.size_wh = (320, 180)
        wait_until(lambda: pipeline.frame.picture.shape == (180, 320, 3))


def test_asking_for_another_size_reopens_it_once():
    webcam = FakeWebcam(backend="dshow")
    with watched(webcam) as pipeline:
        pipeline.source.ask_for((1280, 720))
        wait_until(lambda: pipeline.frame.picture.shape == (720, 1280, 3))
        pipeline.source.ask_for((1280, 720))
        assert pipeline.state is CameraState.LIVE
    assert [start[2:] for start in webcam.started] == [[[640, 480], "MJPG"], [[1280, 720], "MJPG"]]


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_reader_that_idles_gets_fewer_frames_with_no_reopening(system):
    webcam, times = FakeWebcam(backend=system), []

    def comes_to(wanted_fps, gap_is_right):
        pipeline.reader = reader(lambda _, at: times.append(at), wanted_fps)
        times.clear()
        wait_until(lambda: len(times) > 4 and gap_is_right(np.median(np.diff(times[-4:]))))

    with watched(webcam) as pipeline:
        comes_to(4, lambda gap: gap > 0.22)
        comes_to(0, lambda gap: gap < 0.15)
    assert len(webcam.started) == 1


def test_switching_does_not_wait_for_a_read_that_hangs():
    webcam = FakeWebcam(names=TWO)
    with watched(webcam) as pipeline:
        webcam.mode = "hung"
        pipeline.source.switch_to(1)
        shows_camera(pipeline, 1)
        assert (pipeline.source.index, pipeline.source.name) == (1, "Desk")
        wait_until(lambda: webcam.held == 1)


def test_a_frame_in_flight_does_not_undo_a_switch():
    webcam = FakeWebcam()
    source, stop = webcam.camera(), threading.Event()
    frames = source.watch(time.perf_counter, stop)
    next(frames)
    source.switch_to(5)
    states = set()

    def look():
        wait_until(lambda: states.add(source.state) or source.state == "missing")
        stop.set()

    time.sleep(0.1)  # more frames of the old camera arrive
    threading.Thread(target=look).start()
    assert list(frames) == []
    assert CameraState.LIVE not in states


def test_it_follows_its_camera_to_another_number_and_takes_no_other():
    webcam = FakeWebcam(names={0: "Built-in", 1: "Desk"}, faulty=1)
    with watched(webcam, index=0, name="Desk") as pipeline:
        shows_camera(pipeline, 1)
        webcam.names = {0: "Built-in"}
        reaches(pipeline, "missing")
        webcam.names = {0: "Built-in", 2: "Desk"}
        shows_camera(pipeline, 2)
        assert pipeline.source.index == 2
    assert [index for index, *_ in webcam.started] == [1, 2]


@pytest.mark.parametrize(
    ("wanted", "names", "chosen"),
    [
        (Request(3), TWO, 3),
        (Request(0, name="Lent out"), TWO, 0),
        (Request(1, name="Twin"), {0: "Twin", 1: "Twin"}, 1),
        (Request(0, name="Desk", passed_over=["Built-in"]), {0: "Built-in"}, None),
        (Request(0, name="Desk", passed_over=["Built-in"]), {0: "Built-in", 1: "Spare"}, 1),
    ],
)
def test_which_camera_is_meant(wanted, names, chosen):
    assert wanted.choose(names) == chosen


def test_cameras_are_listed_in_order(janken, monkeypatch):
    found = [SimpleNamespace(index=index, name=f"Cam {index}") for index in (10, 0, 2)]
    lister = SimpleNamespace(enumerate_cameras=lambda api: found)
    monkeypatch.setitem(sys.modules, "cv2_enumerate_cameras", lister)
    assert janken("cameras") == (0, ["0 Cam 0", "2 Cam 2", "10 Cam 10"], [])


def test_windows_on_arm_has_cameras_by_number(monkeypatch):
    monkeypatch.setitem(sys.modules, "cv2_enumerate_cameras", None)
    webcam = FakeWebcam(backend="dshow", names=None).install(monkeypatch)
    assert list_cameras() == {0: "Camera 0", 1: "Camera 1"}
    with watched(webcam, index=1) as pipeline:
        shows_camera(pipeline, 1)


def test_the_installed_opencv_has_this_systems_back_ends():
    present = {n for n, api in devices.BACKENDS.items() if cv2.videoio_registry.hasBackend(api)}
    systems = {"win32": {"dshow", "msmf"}, "darwin": {"avfoundation"}, "linux": {"v4l2"}}
    assert present == systems[sys.platform]


def test_with_no_window_a_slow_reader_gets_the_newest_frame(monkeypatch):
    arrivals, deliver = [], camera.DriverProcess._deliver

    def noted(driver, report):
        deliver(driver, report)
        arrivals.append(report)

    monkeypatch.setattr(camera.DriverProcess, "_deliver", noted)
    webcam = FakeWebcam()
    with closing(webcam.camera().frames()) as frames:
        assert next(frames).captured_at == 0
        wanted = len(arrivals) + 5
        wait_until(lambda: len(arrivals) > wanted)
        picture = next(frames).picture
        assert any(picture is report.get("picture") for report in arrivals[wanted:])
    wait_until(lambda: webcam.held == 0)


@pytest.mark.parametrize(
    ("system", "fault", "message"),
    [
        ("v4l2", "gone", "does not open; it is missing"),
        ("dshow", "busy", "does not open; another program"),
        ("v4l2", "frozen", "sends no new frames"),
        ("v4l2", "hung", "sends no new frames"),
    ],
)
def test_with_no_window_a_lasting_fault_is_an_error(impatient, system, fault, message):
    with pytest.raises(InputError, match=f"camera 0: {message}"):
        list(FakeWebcam(fault, system).camera().frames())


def test_a_script_with_no_main_guard_runs_once_and_keeps_its_environment():
    code = """
import os
from janken.errors import InputError
from janken.vision.capture.camera import Camera
before = dict(os.environ)
try:
    next(Camera(99).frames())
except InputError as error:
    print(error, os.environ == before)
try:
    next(Camera(99, "none").frames())
except InputError as error:
    print(error)
"""
    result = run_python(code, env={k: v for k, v in os.environ.items() if k != "PYTHONPATH"})
    assert result.stderr == ""
    assert result.stdout.splitlines() == [
        "camera 99: does not open; it is missing or forbidden True",
        "this system has no camera back end 'none'",  # only a child that ran can say so
    ]


def test_a_game_that_is_killed_lets_go_of_even_a_hung_camera():
    webcam = FakeWebcam()
    code = f"""
import os, sqlite3, time
from janken.vision.capture.camera import Camera
frames = Camera(0, command={webcam.command!r}).frames()
next(frames)
with sqlite3.connect({webcam.command[-1]!r}, timeout=60) as world:
    world.execute("replace into world values ('mode', ?)", ['"hung"'])
time.sleep(0.2)
os._exit(7)
"""
    assert run_python(code).returncode == 7
    wait_until(lambda: webcam.held == 0)


def test_a_slow_reader_in_the_window_skips_to_the_newest_frame():
    counts = []

    def read(picture, captured_at):
        counts.append((captured_at, pipeline.frame.captured_at))
        wanted = pipeline.camera_rate.total + 5
        wait_until(lambda: pipeline.camera_rate.total >= wanted or len(counts) > 2)
        counts[-1] = (captured_at, pipeline.frame.captured_at)

    with watched(FakeWebcam()) as pipeline:
        pipeline.reader = reader(read)
        wait_until(lambda: len(counts) > 2)
    assert counts[1][0] >= counts[0][1] > counts[0][0]


def test_restart_brings_back_a_failed_reader():
    with watched(FakeWebcam()) as pipeline:
        pipeline.reader = reader(lambda *_: 1 / 0)
        wait_until(lambda: isinstance(pipeline.error, ZeroDivisionError))
        pipeline.reader = reader()
        pipeline.poll()
        pipeline.restart()
        assert pipeline.error is None
        wait_until(pipeline.poll)


def test_restart_brings_back_a_failed_recording_without_turning_time_back():
    def frames():
        yield from (Frame(np.zeros((2, 2, 3), np.uint8), at) for at in (0.0, 0.05))
        raise OSError("pulled out")

    with closing(Pipeline(SimpleNamespace(frames=frames), reader())) as pipeline:
        wait_until(lambda: pipeline.error)
        restarted_at = pipeline.now()
        pipeline.restart()
        wait_until(lambda: pipeline.error)
        assert pipeline.camera_rate.total == 4
        assert pipeline.frame.captured_at > restarted_at


@pytest.mark.parametrize(
    ("spells", "stays_low"),
    [
        ([(30, 10)], False),
        ([(14.98, 10)], False),
        ([(10, 2)], False),
        ([(10, 4)], True),
        ([(30, 5), (7.5, 7)], True),
        ([(7.5, 7), (30, 2)], False),
        ([(30, 5), (0.1, 10), (30, 0.2)], False),  # a reconnection
    ],
)
def test_a_rate_that_stays_under_15(spells, stays_low):
    rate, now = Rate(), 0.0
    for fps, seconds in spells:
        for _ in range(round(fps * seconds)):
            rate.count(now := now + 1 / fps)
    assert rate.stays_low is stays_low


def test_only_a_live_camera_is_slow(monkeypatch):
    monkeypatch.setattr(Rate, "stays_low", True)
    webcam = FakeWebcam()
    with watched(webcam) as pipeline:
        assert pipeline.is_slow
        webcam.mode = "gone"
        reaches(pipeline, "missing")
        assert not pipeline.is_slow
