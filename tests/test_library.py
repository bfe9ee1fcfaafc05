import json
import os
import re

import numpy as np
import pytest

import janken as library
from janken.vision.clip_writer import write_clip
from janken.vision.photos import write_photo
from tests.fake_camera import FakeWebcam
from tests.helpers import ROOT, demo_picture, run_python, wait_until

IMPORTS = """
import os, warnings, cv2, PIL.Image
def state():
    return {**os.environ}, [*warnings.filters], PIL.Image.MAX_IMAGE_PIXELS, cv2.getNumThreads()
before = state()
from janken import *
print(before == state(), "pygame" in sys.modules, "torch" in sys.modules)
"""


@pytest.fixture
def clip(tmp_path):
    write_clip(tmp_path / "round.mp4", map(demo_picture, ["rock"] * 25 + ["paper"] * 10), 10)
    return tmp_path / "round.mp4"


def test_importing_it_changes_no_other_library():
    plain = {
        name: value for name, value in os.environ.items() if not name.startswith(("ORT", "OPEN"))
    }
    assert run_python(IMPORTS, env=plain).stdout == "True False False\n"


def test_a_users_own_app_module_does_no_harm(tmp_path):
    (tmp_path / "app.py").write_text("raise SystemExit('mine')")
    assert run_python("import janken; print(janken.Hand('rock'))").stdout == "rock\n"


def test_a_path_an_array_and_the_command_give_the_same_hands(janken, tmp_path):
    write_photo(tmp_path / "a.png", picture := demo_picture("scissors"))
    detector, (line,) = library.Detector(), janken("detect", "a.png", "--json")[1]
    for given in (picture, "a.png", tmp_path / "a.png"):
        assert [vars(hand) for hand in detector.detect(given)] == json.loads(line)["detections"]
    assert [hand.label for hand in detector.detect(picture[:, ::-1])] == ["scissors"]


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: library.Detector().detect(None), "NoneType"),
        (lambda: library.Detector().detect(np.zeros((9, 9, 3))), "float64"),
        (lambda: library.Detector().detect("gone.jpg"), "gone.jpg"),
        (lambda: library.Detector("gone.onnx"), "gone.onnx"),
        (lambda: library.play("gone.mp4"), "gone.mp4"),
        (lambda: library.play(tempo="brisk"), "auto, follow"),
    ],
)
def test_bad_input_is_named_at_once(call, cause):
    with pytest.raises(library.InputError, match=cause):
        call()


def test_the_events_of_a_round_are_those_that_the_command_prints(janken, clip):
    events = list(library.play(clip, seed=1, rounds=1))
    chosen, *beats, result = events
    assert [event.kind for event in events] == ["chosen", *["beat"] * 6, "result"]
    assert (beats[-1].word, beats[-1].is_last, round(beats[-1].at, 3)) == ("pon", True, 2.4)
    assert (result.player, result.computer) == ("paper", chosen.computer)
    words = ("--headless", "--source", clip, "--seed", 1, "--rounds", 1)
    assert [*map(json.loads, janken(*words, "--events", "-")[1])] == [e.as_dict() for e in events]
    assert [*map(json.loads, janken(*words, "--log", "-")[1])] == [result.log_line()]


def test_leaving_the_loop_releases_the_camera(monkeypatch):
    webcam = FakeWebcam()
    monkeypatch.setattr("janken.engine.sources.Camera", lambda *_: webcam.camera())
    for event in library.play(0):
        if event.kind == "beat":
            wait_until(lambda: webcam.held == 1)
            break
    wait_until(lambda: webcam.held == 0)


def test_the_manuals_first_lines_work(tmp_path):
    write_photo(tmp_path / "hand.jpg", demo_picture("paper"))
    code = re.search(
        r"```python\n(.*?)```", (ROOT / "docs" / "library.md").read_text("utf-8"), re.S
    )
    assert run_python(code[1]).stdout.startswith("paper 0.")


def example(name, *words):
    code = f"import runpy; runpy.run_path({str(ROOT / 'examples' / name)!r}, run_name='__main__')"
    done = run_python(code, *words)
    assert done.returncode == 0, done.stderr
    return done.stdout.splitlines()


def test_the_live_detector_example(clip):
    assert [line.split()[0] for line in example("live_detector.py", clip)] == ["rock"] * 25 + [
        "paper"
    ] * 10


def test_the_robot_hand_example(clip):
    result, ready, *moves = example("robot_hand.py", "loop://", clip)
    assert result.startswith(f"you: paper, robot: {ready.removeprefix('ready ')}")
    assert moves == ["pump"] * 5 + ["throw"]
