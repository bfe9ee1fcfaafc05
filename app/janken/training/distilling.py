"""A refiner that reads a smaller square learns to answer as a larger one does."""

from dataclasses import replace
from functools import partial

import cv2
import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor
from torch.nn import functional

from janken.training.data.corpus import Corpus
from janken.training.data.squares import Squares
from janken.training.export import playable
from janken.training.losses import refiner_loss
from janken.training.model import Model
from janken.training.nets.mobile import JOINTS
from janken.training.recipe import Distilling
from janken.training.stages import Batch, Stage, square_batch
from janken.vision.networks import Network

LAYOUT = "refiner.net.layout.2.weight"  # the one layer whose size follows the square's
LAYOUT_CHANNELS = 32


def student_of(teacher: Model) -> Model:
    spec = teacher.spec
    assert spec.refiner
    student = Model(replace(spec, refiner=replace(spec.refiner, side=Distilling.side)))
    tensors = teacher.state_dict()
    old, new = (
        round((model.get_parameter(LAYOUT).shape[1] / LAYOUT_CHANNELS) ** 0.5)
        for model in (teacher, student)
    )
    grid = torch.unflatten(tensors[LAYOUT], 1, (LAYOUT_CHANNELS, old, old))
    tensors[LAYOUT] = functional.adaptive_avg_pool2d(grid, new).flatten(1) * (old / new) ** 2
    student.load_state_dict(tensors)
    return student


def _batch(squares: Squares, teacher: Network, rng: Generator) -> Batch:
    """Half the time the teacher sees the mirror image, so the student learns the mean of both."""
    pictures, targets = square_batch(squares.draw, Distilling.batch, rng)
    answers = []
    for picture in pictures:
        logits, _, features = teacher((cv2.flip(picture, 1) if rng.integers(2) else picture)[None])
        answers.append(np.concatenate([logits[0], features[0]]))
    small = [cv2.resize(picture, (Distilling.side,) * 2) for picture in pictures]
    return np.stack(small), np.hstack([targets, answers])


def _loss(outputs: list[Tensor], targets: Tensor) -> dict[str, Tensor]:
    logits, features = outputs[0].float(), outputs[2].float()
    truth, taught_logits, taught_features = targets.split_with_sizes(
        [5 + 2 * JOINTS, logits.shape[1], features.shape[1]], 1
    )
    heat, terms = Distilling.temperature, refiner_loss(outputs, truth)
    unlike = functional.kl_div(
        (logits / heat).log_softmax(1), (taught_logits / heat).softmax(1), reduction="batchmean"
    )
    feature_error = functional.mse_loss(features, taught_features) / taught_features.var()
    return terms | {
        "class": Distilling.label_weight * terms["class"],
        "answers": heat**2 * unlike,
        "features": Distilling.feature_weight * feature_error,
    }


def distilling_stage(teacher: Model, student: Model, corpus: Corpus) -> Stage:
    refiner = playable(teacher).refiner
    assert refiner and teacher.spec.refiner and student.refiner
    batches = partial(_batch, Squares(corpus, teacher.spec.refiner), refiner)
    return Stage("distilled", student.refiner, batches, _loss, 1, Distilling.rate)
