import subprocess

import pytest

import janken as library
from tests.helpers import ROOT, demo_picture

# What release 0.2.0 made of the demo's paper.
SCORE, BOX = 0.9664, [373.7, 154.1, 591.6, 412.6]


@pytest.mark.parametrize("name", ["janken.onnx", "janken.safetensors"])
def test_weights_of_format_1_open_whole(name, tmp_path):
    if name.endswith(".safetensors"):
        pytest.importorskip("torch")
    try:
        shown = subprocess.check_output(["git", "show", f"f540487:models/{name}"], cwd=ROOT)
    except (OSError, subprocess.CalledProcessError):
        pytest.skip("needs the project's git history")
    (tmp_path / name).write_bytes(shown)
    (hand,) = library.Detector(name).detect(demo_picture("paper"))
    assert (hand.label, hand.score) == ("paper", pytest.approx(SCORE, abs=0.02))
    assert hand.box == pytest.approx(BOX, abs=3)
