"""What the arbiter trains on, and how it is saved."""

from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
from onnxruntime.quantization import quantize_dynamic
from torch import nn

from janken.hands import CLASSES
from janken.training.data.corpus import Corpus, Hands
from janken.training.data.squares import Squares
from janken.training.data.store import Example
from janken.training.export import graph_of
from janken.training.losses import refiner_loss
from janken.training.model import OnPictures
from janken.training.nets.arbiter import ArbiterNet
from janken.training.recipe import Arbiter
from janken.training.stages import Stage, square_batch
from janken.vision.spec import ModelSpec

INDEX_KNUCKLE, INDEX_TIP, MIDDLE_KNUCKLE, MIDDLE_TIP, LITTLE_KNUCKLE = 5, 8, 9, 12, 17


def shows_its_shape(render: Example) -> bool:
    if CLASSES[render.labels[0]] != "scissors" or render.joints is None:
        return True
    joints = render.joints / np.ptp(render.outlines[0], axis=0).max()
    starts = [INDEX_TIP, INDEX_KNUCKLE, INDEX_KNUCKLE, MIDDLE_KNUCKLE]
    ends = [MIDDLE_TIP, LITTLE_KNUCKLE, INDEX_TIP, MIDDLE_TIP]
    gap, knuckles, index, middle = np.linalg.norm(joints[starts] - joints[ends], axis=1)
    has_two_blades = middle > 0.7 * index
    return bool(gap > Arbiter.least_gap and (has_two_blades or knuckles > Arbiter.least_knuckles))


def arbiter_stage(arbiter: ArbiterNet, spec: ModelSpec, corpus: Corpus) -> Stage:
    assert spec.refiner
    clear = Hands([[*filter(shows_its_shape, corpus.rendered.examples)]])
    squares = Squares(replace(corpus, rendered=clear), replace(spec.refiner, side=Arbiter.side))
    batches, net = partial(square_batch, squares, Arbiter.batch), OnPictures(arbiter, spec)
    return Stage("arbiter", net, batches, refiner_loss, 1, Arbiter.rate, arbiter.rate_scale)


def save_as_int8(net: nn.Module, file: Path) -> None:
    """With seven bits, as in `export --int8`. It needs no calibration."""
    graph = graph_of(net, Arbiter.side, ["classes"], any_size=False)
    quantize_dynamic(graph, file, ["MatMul"], per_channel=True, reduce_range=True)
