"""Trains the arbiter: python -m tools.train_arbiter DATA... --weights FILE --steps N --out FILE

Repeat the command to carry a stopped run on. Its checkpoint lies beside the `--out` file.
"""

import argparse
from pathlib import Path

import torch
from tqdm import tqdm

from janken.datasets.opening import open_data
from janken.datasets.scratch import scratch_folder
from janken.training.arbitrating import arbiter_stage, save_as_int8
from janken.training.data.corpus import load_corpus
from janken.training.data.mining import with_hard_negatives
from janken.training.data.rendered import rendered_hands
from janken.training.export import playable
from janken.training.hardware import find_hardware
from janken.training.loop import Trainer
from janken.training.model import Model
from janken.training.nets.arbiter import ArbiterNet
from janken.training.recipe import Arbiter, Augment, Mix
from janken.vision.detector import CascadeDetector


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, nargs="+")
    parser.add_argument("--weights", type=Path, required=True, help="whose false alarms it learns")
    parser.add_argument("--rendered", type=int, default=24_000)
    parser.add_argument("--start", type=Path, help="another run's checkpoint; default: DINOv2")
    parser.add_argument("--more-rooms", action="store_true", help="among its squares")
    parser.add_argument("--steps", type=int, required=True)
    parser.add_argument("--until", type=int, help="stop at this step of the schedule")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--out", type=Path, required=True)
    return parser.parse_args()


def main() -> None:
    arguments = parse_arguments()
    hardware, fast = find_hardware(), Model.load(arguments.weights)
    folder, checkpoint = arguments.out.parent, arguments.out.with_suffix(".checkpoint")
    for knob, value in Arbiter.augment.items():
        setattr(Augment, knob, value)
    for knob, value in Arbiter.with_more_rooms.items() if arguments.more_rooms else ():
        setattr(Mix, knob, value)
    torch.manual_seed(arguments.seed)
    arbiter = ArbiterNet(len(fast.spec.classes), Arbiter.side, pretrained=not arguments.start)
    rendered = rendered_hands(folder / "rendered", arguments.rendered)
    with open_data(arguments.data, {}) as sets, scratch_folder(folder) as scratch:
        corpus = load_corpus([data.photos for data in sets], rendered, scratch)
        corpus = with_hard_negatives(corpus, CascadeDetector(playable(fast)))
        stage = arbiter_stage(arbiter, fast.spec, corpus)
        if arguments.start:
            stage.net.load_state_dict(torch.load(arguments.start, "cpu")["average"])
        trainer = Trainer(stage, hardware, arguments.seed, stage.learning_rate)
        if checkpoint.exists():
            trainer.resume(checkpoint)
        rows = trainer.run(arguments.steps, checkpoint, arguments.until)
        for row in (bar := tqdm(rows, total=arguments.steps, initial=trainer.step, mininterval=30)):
            bar.set_postfix(row, refresh=False)
    save_as_int8(stage.net, arguments.out)


if __name__ == "__main__":
    main()
