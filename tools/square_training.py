"""What the tools that train one network on squares have in common."""

import argparse
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tqdm import tqdm

from janken.datasets.opening import open_data
from janken.datasets.scratch import scratch_folder
from janken.training.data.corpus import Corpus, load_corpus
from janken.training.data.mining import with_hard_negatives
from janken.training.data.rendered import rendered_hands
from janken.training.export import playable
from janken.training.loop import Trainer
from janken.training.model import Model
from janken.vision.detector import CascadeDetector


def parser_for(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("data", type=Path, nargs="+")
    parser.add_argument("--weights", type=Path, required=True, help="of the fast networks")
    parser.add_argument("--rendered", type=int, default=24_000)
    parser.add_argument("--steps", type=int, required=True)
    parser.add_argument("--until", type=int, help="stop at this step of the schedule")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--out", type=Path, required=True, help="its folder holds the run")
    return parser


@contextmanager
def mined_corpus(arguments: argparse.Namespace, model: Model) -> Iterator[Corpus]:
    """With the model's false alarms as its examples of "no hand"."""
    folder = arguments.out.parent
    rendered = rendered_hands(folder / "rendered", arguments.rendered)
    with open_data(arguments.data, {}) as sets, scratch_folder(folder) as scratch:
        corpus = load_corpus([data.photos for data in sets], rendered, scratch)
        yield with_hard_negatives(corpus, CascadeDetector(playable(model)))


def train(trainer: Trainer, arguments: argparse.Namespace) -> None:
    """Carries a stopped run on."""
    steps, checkpoint = arguments.steps, arguments.out.with_suffix(".checkpoint")
    if checkpoint.exists():
        trainer.resume(checkpoint)
    rows = trainer.run(steps, checkpoint, arguments.until)
    for row in (bar := tqdm(rows, total=steps, initial=trainer.step, mininterval=30)):
        bar.set_postfix(row, refresh=False)
