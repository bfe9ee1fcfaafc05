"""Trains the shipped networks on a GPU: python -m tools.retrain STEP FOLDER ...

`prepare` decodes, mines and renders into FOLDER. Then `yolo` and `readers` may run side by side.
Each holds all the pictures in memory, and saves its networks in FOLDER.
"""

import argparse
import pickle
import sys
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from dataclasses import replace
from functools import partial
from multiprocessing import get_context
from pathlib import Path

import torch
from safetensors.torch import load_file, save_file
from torch import Tensor, nn
from tqdm import tqdm

from janken.datasets.opening import open_data
from janken.parallel import cores
from janken.training.data.corpus import Corpus, Hands, load_corpus
from janken.training.data.mining import with_hard_negatives
from janken.training.data.rendered import rendered_hands
from janken.training.data.squares import Squares
from janken.training.data.store import hold_in_memory
from janken.training.distilling import PLACED, Students, students_loss, with_answers
from janken.training.export import playable
from janken.training.hardware import Hardware, find_hardware
from janken.training.loop import Trainer, fresh_batches
from janken.training.losses import iou_loss, refiner_loss
from janken.training.model import Model, OnPictures
from janken.training.nets.arbiter import ArbiterNet
from janken.training.recipe import ARBITER, TEACHER, OnGpu
from janken.training.replay import Pair, Replay, boxes_by_picture, varied_scenes, varied_squares
from janken.training.stages import Stage, scene_batch, square_batch
from janken.vision.detector import CascadeDetector

FRESH_SCENES, FRESH_SQUARES = 96, 384  # in a batch


def prepare(folder: Path, data: list[Path], model: Model) -> None:
    (folder / "photos.bin").unlink(missing_ok=True)
    with open_data(data, {}) as sets:
        corpus = load_corpus([one.photos for one in sets], [], folder)
    if not (mined := folder / "mined.pickle").exists():
        scenes = with_hard_negatives(corpus, CascadeDetector(playable(model))).scenes
        mined.write_bytes(pickle.dumps([scene.hard_negatives for scene in scenes]))
    pairs = zip(corpus.scenes, pickle.loads(mined.read_bytes()), strict=True)
    corpus.scenes = [replace(scene, hard_negatives=boxes) for scene, boxes in pairs]
    (folder / "corpus.pickle").write_bytes(pickle.dumps(corpus))


def render(folder: Path, count: int) -> Hands:
    with ProcessPoolExecutor(cores(), get_context("spawn")) as pool:
        return Hands([rendered_hands(folder / "rendered", count, pool.map)])


class Retraining:
    def __init__(self, folder: Path, rendered: int, hardware: Hardware, seed: int) -> None:
        self._folder, self._hardware, self._seed = folder, hardware, seed
        self._corpus: Corpus = pickle.loads((folder / "corpus.pickle").read_bytes())
        self._corpus.rendered = render(folder, rendered)
        hold_in_memory(folder.rglob("*.bin"))

    def _fit(
        self,
        stage: Stage,
        seconds: float,
        kept: int,
        prepare: Callable[[Tensor, Tensor], Pair],
        draw: Callable[[Replay], Pair],
    ) -> None:
        self._seed += 1000  # each stage has pictures of its own
        trainer = Trainer(stage, self._hardware, self._seed, stage.learning_rate)
        fresh = fresh_batches(stage, self._hardware, self._seed, range(sys.maxsize))
        with closing(Replay(fresh, kept, prepare)) as replay:
            steps = trainer.run_for(seconds, partial(draw, replay))
            for gone, losses in (bar := tqdm(steps, stage.name, mininterval=20)):
                bar.set_postfix({"gone": gone, "fresh": replay.added} | losses, refresh=False)

    def _save(self, name: str, net: nn.Module) -> None:
        tensors = {key: value.cpu().contiguous() for key, value in net.state_dict().items()}
        save_file(tensors, self._folder / f"{name}.safetensors")

    def _on_device(self, pictures: Tensor, targets: Tensor) -> Pair:
        return pictures.to(self._hardware.device), targets.to(self._hardware.device)

    def yolo(self, model: Model, seconds: float) -> None:
        scenes = partial(scene_batch, self._corpus, model.spec, FRESH_SCENES, True, sides=1)
        self._fit(
            Stage(
                "yolo", model.yolo, scenes, partial(iou_loss, spec=model.spec), 1, OnGpu.yolo_rate
            ),
            seconds,
            OnGpu.scenes_kept,
            lambda pictures, rows: self._on_device(pictures, boxes_by_picture(len(pictures), rows)),
            lambda replay: varied_scenes(*replay.draw(OnGpu.yolo_batch)),
        )
        self._save("yolo", model.yolo)

    def readers(
        self, model: Model, arbiter_file: Path | None, teacher_seconds: float, seconds: float
    ) -> None:
        spec = model.spec
        assert spec.refiner and model.refiner
        squares = partial(square_batch, Squares(self._corpus, spec.refiner), FRESH_SQUARES)
        large = ArbiterNet(len(spec.classes), TEACHER, pretrained=True)
        teacher = OnPictures(large, spec)
        self._fit(
            Stage("teacher", teacher, squares, refiner_loss, 1, TEACHER.rate, large.rate_scale),
            teacher_seconds,
            OnGpu.squares_kept,
            self._on_device,
            lambda replay: varied_squares(*replay.draw(TEACHER.batch), PLACED),
        )
        self._save("teacher", teacher.eval())

        def taught(pictures: Tensor, targets: Tensor) -> Pair:
            pictures, targets = self._on_device(pictures, targets)
            return pictures, with_answers(teacher, pictures, targets)

        arbiter = ArbiterNet(len(spec.classes), ARBITER, pretrained=not arbiter_file)
        both = Students(model.refiner, arbiter, spec, large.features)
        if arbiter_file:
            both.arbiter.load_state_dict(load_file(arbiter_file))
        self._fit(
            Stage("students", both, squares, students_loss, 1, OnGpu.refiner_rate, both.rate_scale),
            seconds,
            OnGpu.squares_kept,
            taught,
            lambda replay: varied_squares(*replay.draw(OnGpu.refiner_batch), PLACED),
        )
        self._save("refiner", both.refiner)
        self._save("arbiter", both.arbiter)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("step", choices=["prepare", "render", "yolo", "readers"])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--weights", type=Path, help="the .safetensors to start from")
    parser.add_argument("--arbiter", type=Path, help="an earlier run's; default: DINOv2")
    parser.add_argument("--data", type=Path, nargs="+")
    parser.add_argument("--rendered", type=int, default=50_000)
    parser.add_argument("--seconds", type=float, default=600)
    parser.add_argument("--teacher-seconds", type=float, default=200)
    parser.add_argument("--seed", type=int, default=0)
    return parser.parse_args()


def main() -> None:
    arguments = parse_arguments()
    (folder := arguments.folder).mkdir(parents=True, exist_ok=True)
    if arguments.step == "render":
        render(folder, arguments.rendered)
        return
    model = Model.load(arguments.weights)
    if arguments.step == "prepare":
        prepare(folder, arguments.data, model)
        return
    torch.manual_seed(arguments.seed)
    torch.backends.cudnn.benchmark = True
    for name, part in model.named_modules():
        if name.endswith("trunk.stages"):  # a GPU can afford the layers that a CPU leaves alone
            part.requires_grad_(True)
    run = Retraining(folder, arguments.rendered, find_hardware(), arguments.seed)
    if arguments.step == "yolo":
        run.yolo(model, arguments.seconds)
    else:
        run.readers(model, arguments.arbiter, arguments.teacher_seconds, arguments.seconds)


if __name__ == "__main__":
    main()
