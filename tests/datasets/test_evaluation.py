import json
from dataclasses import replace
from pathlib import Path

import onnx
import pytest

from janken.datasets.comparison import paired_interval
from janken.datasets.evaluation import evaluate
from janken.datasets.opening import open_data
from janken.datasets.outputs import note_trained_on
from janken.paths import PLAYABLE_WEIGHTS
from janken.vision.photos import read_photo
from tests.datasets.cases import HANDS, NAMES, build, jpeg, yolo
from tests.helpers import run_python

YOLO = yolo() | {"data.yaml": NAMES}


@pytest.fixture
def blind():
    """The shipped weights, with a threshold that nothing reaches."""
    model = onnx.load(PLAYABLE_WEIGHTS)
    entry = next(entry for entry in model.metadata_props if entry.key == "janken")
    entry.value = json.dumps(json.loads(entry.value) | {"threshold": 1.5})
    onnx.save(model, "blind.onnx")
    return "blind.onnx"


def test_two_weights_side_by_side(janken, blind):
    build({f"{hand}/{n}.jpg": jpeg(hand) for hand in HANDS for n in range(3)})
    words = ("eval", "set", "--weights", blind, "--weights", PLAYABLE_WEIGHTS)
    first, second = map(json.loads, janken(*words, "--json", "--out", "both")[1])
    assert (first["weights"], first["right"], second["right"]) == (blind, 0, 100)
    assert second["against"] == {
        "weights": blind,
        "difference": 100,
        "interval": [47.8, 100],
        "gained": 9,
        "lost": 0,
        "is_beyond_chance": True,
    }
    assert json.loads(Path("both/2-janken/figures.json").read_text())["right"] == 100
    assert len(read_photo(Path("both/disagreements.jpg"))) > 3 * 240
    _, out, _ = janken(*words)
    assert out[0].startswith(" " * 17 + blind)
    assert out[2].split() == ["right", "%", "0.0", "100.0"]
    assert out[-1].endswith("they disagree: 9")


def test_three_photos_prove_nothing_and_the_interval_narrows():
    assert paired_interval(3, 0, 3)[0] < 0
    assert paired_interval(300, 100, 10_000) == pytest.approx((0.0161, 0.0239), abs=1e-4)


def test_eval_keeps_to_the_photos_that_a_run_held_out(janken, blind):
    with open_data([build(YOLO)], {}) as (data,):
        note_trained_on(Path("blind.safetensors"), data.photos[:2])
    words = ("eval", "set", "--weights", blind)
    held, every = (json.loads(janken(*words, "--json", *more)[1][0]) for more in ([], ["--all"]))
    assert (held["photos"], held["trained_on"], every["photos"], every["trained_on"]) == (
        1,
        0,
        3,
        2,
    )
    assert "held out of training" in held["measured"]
    assert "trained on 2 of these" in janken(*words, "--all")[1][-1]


def test_the_yolo_sees_each_photo_once(detector):
    calls, networks = [], detector.networks
    counted = replace(networks, yolo=lambda batch: calls.append(1) or networks.yolo(batch))
    with open_data([build(YOLO)], {}) as (data,):
        assert evaluate(counted, data.photos).figures()["map50"] == 100
    assert len(calls) == 3


def test_data_and_eval_need_only_the_plain_install():
    build(YOLO)
    done = run_python(
        "sys.modules |= dict.fromkeys(['torch', 'onnx', 'matplotlib', 'sklearn', 'scipy'])\n"
        "from janken.cli import main\n"
        "sys.exit(main(['data', 'set']) or main(['eval', 'set', '--out', 'report']))"
    )
    assert (done.returncode, done.stderr) == (0, "")
    assert Path("report/confusion.png").exists()
