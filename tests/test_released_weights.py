import subprocess

import pytest

import janken as library
from tests.helpers import ROOT, demo_picture

# What the releases of formats 1 and 2 made of the demo's paper: the score and the box.
RELEASED = [
    ("f540487", "janken.onnx", 0.9664, [373.7, 154.1, 591.6, 412.6]),
    ("f540487", "janken.safetensors", 0.9664, [373.7, 154.1, 591.6, 412.6]),
    ("9013f13", "janken.onnx", 0.9665, [377.8, 146.7, 589.4, 416.5]),
    ("9013f13", "janken.safetensors", 0.9668, [377.5, 160.3, 586.0, 416.9]),
]


@pytest.mark.parametrize(("commit", "name", "score", "box"), RELEASED)
def test_released_weights_open_whole(commit, name, score, box, tmp_path):
    if name.endswith(".safetensors"):
        pytest.importorskip("torch")
    try:
        shown = subprocess.check_output(["git", "show", f"{commit}:models/{name}"], cwd=ROOT)
    except OSError, subprocess.CalledProcessError:
        pytest.skip("needs the project's git history")
    (tmp_path / name).write_bytes(shown)
    (hand,) = library.Detector(name).detect(demo_picture("paper"))
    assert (hand.label, hand.score) == ("paper", pytest.approx(score, abs=0.02))
    assert hand.box == pytest.approx(box, abs=3)
