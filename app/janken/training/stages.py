"""What each network of a model trains on, and by which loss."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np
from numpy.random import Generator
from torch import Tensor, nn

from janken.errors import InputError
from janken.hands import CLASSES
from janken.training.data.corpus import Corpus
from janken.training.data.scenes import training_scene, whole_photos
from janken.training.data.squares import Squares
from janken.training.losses import ClassicWeights, classic_loss, iou_loss, refiner_loss
from janken.training.model import Model
from janken.training.nets.catalogue import ARCHITECTURES
from janken.training.nets.mobile import JOINTS
from janken.training.recipe import Schedule
from janken.vision.arrays import Floats, Picture
from janken.vision.boxes import centres_xy, sizes_wh
from janken.vision.framing import GRID, as_batch
from janken.vision.spec import ModelSpec

type Batch = tuple[Picture, Floats]


@dataclass(frozen=True)
class Stage:
    name: str
    net: nn.Module
    make_batch: Callable[[Generator], Batch]
    loss: Callable[[list[Tensor], Tensor], dict[str, Tensor]]
    steps_per_epoch: int
    learning_rate: float
    rate_scale: Callable[[str], float] = lambda _: 1.0  # by a parameter's name


def _scene_batch(
    corpus: Corpus, spec: ModelSpec, size: int, augments: bool, rng: Generator
) -> Batch:
    short_side = min(spec.input_wh)
    side = max(2 * GRID, short_side - GRID * int(rng.integers(2)))  # a smaller view trains faster
    if augments:
        views = [training_scene(rng, corpus, side, smallest=short_side / 13) for _ in range(size)]
    else:
        picks = rng.integers(len(corpus.scenes), size=size)
        views = whole_photos([corpus.scenes[pick] for pick in picks], spec.input_wh)
    targets = [
        [number, spec.classes.index(CLASSES[label]), *centres_xy(box), *sizes_wh(box)]
        for number, view in enumerate(views)
        for box, label in zip(view.boxes, view.labels, strict=True)
        if CLASSES[label] in spec.classes
    ]
    return as_batch([view.picture for view in views]), np.array(targets, np.float32).reshape(-1, 6)


def square_batch(squares: Squares, size: int, rng: Generator) -> Batch:
    drawn = [squares.draw(rng) for _ in range(size)]
    targets = np.full((size, 5 + 2 * JOINTS), np.nan, np.float32)
    for row, square in zip(targets, drawn, strict=True):
        row[0] = square.label
        if square.box is not None:
            row[1:5] = square.box / len(square.picture) - 0.5
        if square.joints is not None:
            row[5:] = square.joints.ravel() / len(square.picture) - 0.5
    return as_batch([square.picture for square in drawn]), targets


def yolo_stage(
    model: Model, corpus: Corpus, batch: int, classic: ClassicWeights | None, augments: bool = True
) -> Stage:
    if not augments and not corpus.scenes:
        raise InputError("--no-augment needs whole photos with boxes")
    spec = model.spec
    # A picture holds several pasted hands, so they count for less towards an epoch.
    pictures = len(corpus.scenes) + (len(corpus.rendered) + len(corpus.cutouts)) / 4
    return Stage(
        "yolo",
        model.yolo,
        partial(_scene_batch, corpus, spec, batch, augments),
        partial(classic_loss, spec=spec, weights=classic)
        if classic
        else partial(iou_loss, spec=spec),
        math.ceil(pictures / batch),
        ARCHITECTURES[spec.arch].learning_rate,
    )


def refiner_stage(model: Model, corpus: Corpus, batch: int) -> Stage:
    assert model.refiner and model.spec.refiner
    hands = sum(map(len, (corpus.scene_hands, corpus.crops, corpus.cutouts, corpus.rendered)))
    make_batch = partial(square_batch, Squares(corpus, model.spec.refiner), batch)
    return Stage(
        "look",
        model.refiner,
        make_batch,
        refiner_loss,
        math.ceil(hands / batch),
        Schedule.refiner_rate,
    )
