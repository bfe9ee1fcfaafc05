"""Trains the arbiter: python -m tools.train_arbiter DATA... --weights FAST.safetensors --out FILE

Repeat the command to carry a stopped run on.
"""

import argparse
import tempfile
from functools import partial
from pathlib import Path

import torch
from numpy.random import Generator
from onnxruntime.quantization import quantize_dynamic
from tqdm import tqdm

from janken.datasets.opening import open_data
from janken.training.data.corpus import load_corpus
from janken.training.data.mining import with_hard_negatives
from janken.training.data.rendered import rendered_hands
from janken.training.data.squares import Square, Squares
from janken.training.export import graph_of, playable
from janken.training.hardware import find_hardware
from janken.training.loop import Trainer
from janken.training.losses import refiner_loss
from janken.training.model import Model, OnPictures
from janken.training.nets.arbiter import ArbiterNet
from janken.training.recipe import Arbiter, Augment
from janken.training.stages import Stage, square_batch
from janken.vision.decoding import softmax
from janken.vision.detector import CascadeDetector
from janken.vision.framing import as_batch
from janken.vision.networks import Network


def doubtful_square(squares: Squares, refiner: Network, rng: Generator) -> Square:
    """The less sure the refiner is of the right answer, the likelier a square is to be kept."""
    while True:
        square = squares.draw(rng)
        right = softmax(refiner(as_batch([square.picture]))[0][0])[square.label]
        if rng.random() < Arbiter.easy_square_chance + min(0.6, max(0.0, 0.93 - right)):
            return square


def save_as_int8(net: OnPictures, side: int, file: Path) -> None:
    """With seven bits, as in `export --int8`. It needs no calibration."""
    graph = graph_of(net, side, ["classes"], any_size=False)
    quantize_dynamic(graph, file, ["MatMul"], per_channel=True, reduce_range=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, nargs="+")
    parser.add_argument("--weights", type=Path, required=True, help="whose doubts it learns")
    parser.add_argument("--rendered", type=int, required=True)
    parser.add_argument("--steps", type=int, required=True)
    parser.add_argument("--until", type=int, help="stop at this step of the schedule")
    parser.add_argument("--out", type=Path, required=True)
    arguments = parser.parse_args()
    folder = arguments.out.with_name(f"{arguments.out.stem}-run")
    rendered = rendered_hands(folder / "rendered", arguments.rendered)
    hardware, networks = find_hardware(), playable(Model.load(arguments.weights))
    spec = networks.spec
    assert spec.refiner and networks.refiner
    Augment.swing_blur_chance *= Arbiter.blur_share
    Augment.shake_blur_chance *= Arbiter.blur_share
    torch.manual_seed(0)
    arbiter = ArbiterNet(len(spec.classes), spec.refiner.side, pretrained=True)
    net = OnPictures(arbiter, spec)
    with open_data(arguments.data, {}) as sets, tempfile.TemporaryDirectory(dir=folder) as scratch:
        corpus = load_corpus([data.photos for data in sets], rendered, Path(scratch))
        squares = Squares(with_hard_negatives(corpus, CascadeDetector(networks)), spec.refiner)
        draw = partial(doubtful_square, squares, networks.refiner)
        batches = partial(square_batch, draw, Arbiter.batch)
        stage = Stage("arbiter", net, batches, refiner_loss, 1, Arbiter.rate, arbiter.rate_scale)
        trainer = Trainer(stage, hardware, 0, stage.learning_rate)
        if (checkpoint := folder / "arbiter.checkpoint").exists():
            trainer.resume(checkpoint)
        rows = trainer.run(arguments.steps, checkpoint, arguments.until)
        for row in (bar := tqdm(rows, total=arguments.steps, initial=trainer.step, mininterval=30)):
            bar.set_postfix(row, refresh=False)
    save_as_int8(net, spec.refiner.side, arguments.out)


if __name__ == "__main__":
    main()
