import json
import os
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
import torch
from sklearn.cluster import KMeans

from janken.paths import TRAINABLE_WEIGHTS
from janken.training import loop
from janken.training.foreign import OUR_NAMES
from janken.training.model import Model
from janken.training.nets.darknet import Darknet53Yolo
from tests.helpers import ROOT, write_yolo_set

SMALL = ("--no-pretrained", "--size", "64x64", "--batch", 3)


@pytest.fixture
def data(tmp_path):
    return write_yolo_set(tmp_path / "data")


def checkpoint(name, stage="yolo"):
    return torch.load(f"{name}-run/{stage}.checkpoint")


def test_a_short_run_learns_and_leaves_what_a_person_wants_to_see(janken, data):
    status, out, _ = janken(
        "train",
        data,
        *SMALL,
        "--no-augment",
        "--epochs",
        30,
        "--lr",
        0.01,
        "--out",
        "a.safetensors",
    )
    totals = [row["box"] + row["objectness"] for row in checkpoint("a")["losses"]]
    assert status == 0
    assert np.mean(totals[-5:]) < 0.6 * np.mean(totals[:5])
    assert "its own training photos" in out[0]
    assert {"losses.png", "confusion.png", "detections.jpg", "figures.json"} <= {
        file.name for file in Path("a-run").iterdir()
    }


def test_an_interrupted_run_resumes_to_the_same_weights(janken, refuses, data, monkeypatch):
    words = ("train", data, "--arch", "tiny", *SMALL, "--epochs", 3, "--loss", "classic")
    janken(*words, "--out", "whole.safetensors")
    learn = loop.Trainer._learn

    def interrupted(trainer, *arguments):
        if trainer.step == 3:
            raise KeyboardInterrupt
        return learn(trainer, *arguments)

    with monkeypatch.context() as patch:
        patch.setattr(loop.Trainer, "_learn", interrupted)
        assert janken(*words, "--out", "cut.safetensors")[0] == 130
    refuses([*words, "--seed", 1, "--out", "cut.safetensors"], "other data or settings")
    assert "resuming yolo from step 3" in janken(*words, "--out", "cut.safetensors")[2]
    assert Path("cut.safetensors").read_bytes() == Path("whole.safetensors").read_bytes()
    refuses([*words, "--out", "cut.safetensors"], "already exists", "--more")


def test_a_run_carried_on_mines_only_for_the_epochs_left(janken, data, monkeypatch):
    minings = []
    monkeypatch.setattr("janken.training.recipe.Schedule.mine_every", 1)
    monkeypatch.setattr(
        "janken.training.run.with_hard_negatives", lambda corpus, _: minings.append(1) or corpus
    )
    words = ("train", data, *SMALL, "--out", "a.safetensors", "--epochs")
    janken(*words, 2)
    assert janken(*words, 3, "--more")[0] == 0
    assert len(minings) == checkpoint("a", "look")["step"] == 3


@pytest.mark.parametrize("arch", ["tiny", "vgg16", "darknet53"])
def test_each_network_trains_exports_and_plays(janken, data, arch, monkeypatch):
    monkeypatch.setattr("janken.training.quantising.CALIBRATION_PICTURES", 4)
    assert (
        janken("train", data, "--arch", arch, *SMALL, "--epochs", 1, "--out", "a.safetensors")[0]
        == 0
    )
    _, out, _ = janken("export", "a.safetensors", "--int8", "--data", data)
    assert [line.split()[0] for line in out] == ["float", "int8", "Wrote"]
    source = data / "images" / "rock0.jpg"
    _, (line,), _ = janken(
        "--headless", "--source", source, "--rounds", 1, "--weights", "a.int8.onnx"
    )
    assert json.loads(line)["round"] == 1
    assert janken("detect", source, "--explain", "--weights", "a.int8.onnx")[0] == 0
    assert Path("rock0-explained.jpg").exists()


def test_two_processes_share_the_steps(data):
    launcher = [sys.executable, "-m", "torch.distributed.run", "--nproc-per-node=2"]
    local = ["--master-addr=127.0.0.1", "--master-port=29517"]
    words = ["train", data, *map(str, SMALL), "--epochs", "2", "--out", "a.safetensors"]
    subprocess.run([*launcher, *local, ROOT / "main.py", *words], check=True, timeout=240)
    assert checkpoint("a")["step"] == 2
    assert Model.load(Path("a.safetensors")).spec.input_wh == (64, 64)


def test_fine_tuning_keeps_what_it_knew(janken, data):
    janken(
        "train",
        data,
        "--weights",
        TRAINABLE_WEIGHTS,
        "--epochs",
        1,
        "--batch",
        3,
        "--out",
        "a.safetensors",
    )
    _, (line,), _ = janken("eval", data, "--weights", "a.safetensors", "--json")
    assert json.loads(line)["right"] == 100


def test_fine_tuning_says_where_it_began(janken, tmp_path):
    for part in ("train", "valid"):
        write_yolo_set(tmp_path / "set" / part)
    words = ("train", "set", "--weights", TRAINABLE_WEIGHTS, "--batch", 3, "--epochs")
    before, after, *_ = janken(*words, 1)[1]
    assert before.startswith("Before, on held-out photos. 6 photos: 100.0% right")
    assert after.startswith("On held-out photos. 6 photos")
    model = Model.load(TRAINABLE_WEIGHTS)
    model.spec = replace(model.spec, threshold=0.67)  # which is no reason to start over
    model.save(Path("eager.safetensors"))
    assert janken(*words, 2, "--more", "--weights", "eager.safetensors")[0] == 0


def test_eval_counts_a_wrong_class(janken, tmp_path):
    swapped = write_yolo_set(tmp_path / "swapped", names="[rock, scissors, paper]")
    figures = json.loads(janken("eval", swapped, "--json")[1][0])
    assert (figures["right"], figures["wrong"]) == (33.3, 66.7)
    assert figures["classes"]["rock"] == {"labelled": 2, "precision": 100, "recall": 100}
    assert figures["confusion"][1] == [0, 0, 2, 0, 0]


def test_data_counts_and_names_problems(janken, data):
    (data / "labels" / "rock0.txt").unlink()
    (data / "images" / "paper0.jpg").write_text("broken")
    status, (line,), _ = janken("data", data, "--json", "--out", "sheet.png")
    facts = json.loads(line)
    assert (status, facts["boxes"]) == (1, {"rock": 1, "paper": 2, "scissors": 2, "other": 0})
    assert [Path(problem.split(": ")[0]).name for problem in facts["problems"]] == [
        "paper0.jpg",
        "rock0.jpg",
    ]
    assert Path("sheet.png").exists()


def test_import_keeps_the_tensors_the_class_order_and_the_anchors(janken):
    theirs, state = Darknet53Yolo(24, False).state_dict(), {}
    for name, tensor in theirs.items():
        module, ours = next(pair for pair in OUR_NAMES.items() if name.startswith(f"{pair[1]}."))
        state[name.replace(ours, module, 1)] = tensor
    torch.save(dict(sorted(state.items())), "model.pth")
    sizes = np.random.default_rng(0).integers(100, 300, (18, 2))
    Path("bbox.csv").write_text(
        "name, bbox\n" + "".join(f'r{w},"[5,5,{w},{h}]"\n' for w, h in sizes)
    )
    assert janken("import", "model.pth")[0] == 0
    model = Model.load(Path("model.safetensors"))
    centres = KMeans(9, init="random", n_init=10, random_state=0).fit(sizes).cluster_centers_
    assert np.allclose(
        np.reshape(model.spec.anchors, (9, 2)), sorted(centres, key=lambda c: -c.prod())
    )
    assert model.spec.classes == ("rock", "scissors", "paper")
    assert all(
        torch.equal(theirs[name], tensor) for name, tensor in model.yolo.net.state_dict().items()
    )


class Sly:
    def __reduce__(self):
        return os.mkdir, ("ran",)


def test_import_never_runs_code(refuses):
    torch.save({"a": Sly()}, "sly.pth")
    refuses(["import", "sly.pth", "--anchors", "9,9 " * 9], "sly.pth", "not plain tensors")
    assert not Path("ran").exists()


def test_import_reads_a_checkpoint_from_a_gpu_and_names_a_misfit(refuses, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(torch.serialization, "location_tag", lambda storage: "cuda:0")
        torch.save({"a.weight": torch.zeros(1)}, "gpu.pth")
    refuses(["import", "gpu.pth", "--anchors", "9,9 " * 9], "not those of the Darknet-53")


def test_a_long_run_ends_halfway_back_to_before_it_cooled(janken, data, monkeypatch):
    monkeypatch.setattr(loop.Schedule, "long_run_steps", 10)
    janken("train", data, "--arch", "tiny", *SMALL, "--epochs", 10, "--out", "a.safetensors")
    before, last, shipped = (
        checkpoint("a")[part]["net.heads.0.weight"] for part in ("before", "net", "average")
    )
    assert not torch.allclose(before, last)
    assert torch.allclose(shipped, (before + last) / 2, atol=1e-6)
