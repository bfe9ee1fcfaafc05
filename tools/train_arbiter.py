"""Trains the arbiter: python -m tools.train_arbiter DATA... --weights FILE --steps N --out FILE

Repeat the command to carry a stopped run on. Its checkpoint lies beside the `--out` file.
"""

from pathlib import Path

import torch

from janken.training.arbitrating import arbiter_stage, save_as_int8
from janken.training.hardware import find_hardware
from janken.training.loop import Trainer
from janken.training.model import Model
from janken.training.nets.arbiter import ArbiterNet
from janken.training.recipe import Arbiter, Augment, Mix
from tools.square_training import mined_corpus, parser_for, train


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("--start", type=Path, help="another run's checkpoint; default: DINOv2")
    parser.add_argument("--more-rooms", action="store_true", help="among its squares")
    arguments = parser.parse_args()
    hardware, fast = find_hardware(), Model.load(arguments.weights)
    for knob, value in Arbiter.augment.items():
        setattr(Augment, knob, value)
    for knob, value in Arbiter.with_more_rooms.items() if arguments.more_rooms else ():
        setattr(Mix, knob, value)
    torch.manual_seed(arguments.seed)
    arbiter = ArbiterNet(len(fast.spec.classes), Arbiter.side, pretrained=not arguments.start)
    with mined_corpus(arguments, fast) as corpus:
        stage = arbiter_stage(arbiter, fast.spec, corpus)
        if arguments.start:
            stage.net.load_state_dict(torch.load(arguments.start, "cpu")["average"])
        trainer = Trainer(stage, hardware, arguments.seed, stage.learning_rate)
        train(trainer, arguments)
    save_as_int8(stage.net, arguments.out)


if __name__ == "__main__":
    main()
