"""What a run starts from, what it says first, and what it leaves behind."""

import json
import shutil
import signal
import sys
from pathlib import Path

import numpy as np
import pytest
import torch

from janken.datasets.boxing import with_model_boxes
from janken.datasets.opening import open_data
from janken.datasets.scratch import PREFIX
from janken.paths import TRAINABLE_WEIGHTS
from janken.training import loop
from janken.training.data.corpus import load_corpus
from janken.training.hardware import Hardware
from janken.training.model import Model
from janken.training.run import Run
from janken.vision.framing import GREY
from janken.vision.photos import write_photo
from tests.datasets.cases import BOXES, HANDS, NAMES, build, coco, jpeg, photos, yolo
from tests.helpers import empty_room, write_yolo_set

SMALL = ("--no-pretrained", "--size", "64x64", "--out", "a.safetensors")
TINY = (*SMALL, "--arch", "tiny", "--batch", 3)
YOLO = yolo() | {"data.yaml": NAMES}


def test_a_run_folder_of_the_first_format_resumes(janken, refuses):
    """Its run.json was written for this command by the version that stored repr() strings."""
    data = write_yolo_set(Path("data"), 17)
    words = ("train", data, *SMALL, "--loss", "classic", "--batch", 24, "--epochs")
    janken(*words, 1, "--hold-out", 0)
    shutil.copy(Path(__file__).with_name("run-format-1.json"), "a-run/run.json")
    refuses([*words, 2, "--more", "--seed", 1], "other data or settings (seed)")
    for _ in ("migrated", "as it was migrated"):
        status, _, err = janken(*words, 2, "--more")
        assert (status, err[0][:23]) == (0, "resuming yolo from step")
    record = json.loads(Path("a-run/run.json").read_text())
    assert (record["format"], record["model"]["input_wh"]) == (2, [64, 64])
    assert record["options"]["classic"]["box"] == 0.1
    Path("a-run/run.json").write_text("{")
    refuses([*words, 3, "--more"], "run.json", "damaged", "--force")


def test_other_starting_weights_do_not_resume(janken, refuses, monkeypatch):
    monkeypatch.setattr(Run, "train", lambda *_: Path("a-run/yolo.checkpoint").touch())
    other = Model.load(TRAINABLE_WEIGHTS)
    next(other.parameters()).data += 0.001
    other.save(Path("other.safetensors"))
    words = ("train", build(YOLO), "--out", "a.safetensors", "--weights")
    assert janken(*words, TRAINABLE_WEIGHTS)[0] == 0
    refuses([*words, "other.safetensors", "--more"], "--weights that it started from")


def test_workers_that_load_for_a_gpu_train_the_same_weights(janken, monkeypatch):
    def trained(workers):
        monkeypatch.setattr(Hardware, "loader_workers", workers)
        assert janken("train", data, *TINY, "--epochs", 1, "--force")[0] == 0
        return next(Model.load(Path("a.safetensors")).parameters())

    data = write_yolo_set(Path("data"), 3)
    assert torch.equal(trained(0), trained(2))


def test_a_damaged_held_out_photo_is_found_before_the_start(refuses):
    files = yolo("train/", hands=HANDS[:2]) | yolo("valid/", hands=HANDS[2:]) | {"data.yaml": NAMES}
    build(files | {"valid/scissors.jpg": jpeg("scissors")[:2000]})
    refuses(["train", "set", *TINY], "scissors.jpg: cut short")
    assert not Path("a-run").exists()


def test_whole_photos_are_boxed_and_held_out_figures_are_plotted(janken):
    files = {f"me/{hand}/{n}.jpg": jpeg(hand, quality=70 + n) for hand in HANDS for n in range(17)}
    write_photo(build(files | {"loose.jpg": jpeg("rock")}) / "me/rock/room.jpg", empty_room())
    status, out, err = janken("train", "set", *TINY, "--batch", 24, "--epochs", 2)
    assert status == 0
    assert "loose.jpg" in err[1] and "room.jpg" in err[2]
    assert "boxed 46 of 47 whole photos with the shipped model" in out[0]
    steps = [row["step"] for row in json.loads(Path("a-run/held-out.json").read_text())["yolo"]]
    assert steps == [2, 4]
    _, (line,), _ = janken("eval", "set", "--weights", "a.safetensors", "--json")
    assert (json.loads(line)["photos"], json.loads(line)["trained_on"]) == (5, 0)


def test_model_labelled_boxes_lie_on_the_hand_and_keep_the_folders_class():
    with open_data([build({"rock/1.jpg": jpeg("rock"), "rock/2.jpg": jpeg("paper")})], {}) as (
        data,
    ):
        boxed = with_model_boxes(data.photos)
    assert [photo.labels for photo in boxed] == [(0,), (0,)]
    for photo, hand in zip(boxed, ("rock", "paper"), strict=True):
        assert photo.read(320)[1][0] == pytest.approx(BOXES[hand], abs=12)


def test_a_crowd_is_not_learnt_as_background(tmp_path):
    files = photos(hands=["rock"]) | {"a.json": coco(["rock"], rock={"iscrowd": 1})}
    with open_data([build(files)], {}) as (data,):
        (scene,) = load_corpus([data.photos], [], tmp_path).scenes
    x1, y1, x2, y2 = BOXES["rock"]
    assert np.all(scene.stored.read()[y1:y2, x1:x2] == GREY)


@pytest.mark.skipif(sys.platform == "win32", reason="it has no such signals")
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_a_stopped_run_saves_its_step_and_leaves_no_photos(janken, monkeypatch, name):
    number = signal.Signals[name]
    for leftover in ("a-run/.photos-old", f"killed-run/{PREFIX}1"):
        build({"photos.bin": "x"}, leftover)
    monkeypatch.setattr(loop.Trainer, "_learn", lambda *_: signal.raise_signal(number))
    before = signal.signal(number, signal.SIG_DFL)  # under nohup it would stay ignored
    status = janken("train", build(YOLO), *TINY)[0]
    assert (status, signal.signal(number, before)) == (128 + number, signal.SIG_DFL)
    assert sorted(file.name for file in Path().glob("*-run/*")) == ["run.json", "yolo.checkpoint"]


def test_a_device_that_is_not_there(refuses, monkeypatch):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: False)
    refuses(["train", "set", *TINY, "--device", "cuda"], "--device cuda", "finds only")


def test_on_apples_gpu_batch_norm_gets_contiguous_input():
    net, seen = torch.nn.Sequential(torch.nn.Conv2d(3, 4, 3), torch.nn.BatchNorm2d(4)), []
    Hardware(torch.device("mps"), False).lay_out(net)
    net[1].register_forward_hook(lambda _, inputs, __: seen.append(inputs[0].is_contiguous()))
    net(torch.rand(2, 8, 8, 3).permute(0, 3, 1, 2))
    assert seen == [True]
