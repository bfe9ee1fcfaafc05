"""Fits a lesson's correction: a softmax regression on the refiner's features, in numpy."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from janken.paths import ASSETS
from janken.vision.arrays import Floats, Integers
from janken.vision.decoding import sigmoid, softmax
from janken.vision.teaching.correction import Correction

REHEARSAL_FILE = ASSETS / "rehearsal.npz"
STEPS, RATE = 150, 0.004
# The player's squares get no help from the refiner where it is right, and its mistakes on them are
# magnified. So the lesson wins on throws harder than its photos, and against the other networks.
HANDICAP = 2.0
REHEARSAL_WEIGHT, STRAY_WEIGHT = 3.0, 0.5  # beside the 1 of the player's hands
UNFAMILIAR_WEIGHT = 3.0
FAMILIAR_PRIOR = -6.0  # the logit that a square is this player's hand, before any learning
DECAY = 0.05


@dataclass(frozen=True)
class Readings:
    """What the refiner made of some squares."""

    features: Floats  # (n, 960)
    logits: Floats  # (n, classes + 1)

    def save(self, file: Path) -> None:
        roots = np.sqrt(self.features)  # they are never negative, and mostly small
        step = roots.max() / 255
        levels = np.rint(roots / step).astype(np.uint8)
        np.savez_compressed(file, levels=levels, step=step, logits=self.logits.astype(np.float16))

    @staticmethod
    def load(file: Path) -> Readings:
        with np.load(file) as stored:
            features = (stored["levels"] * stored["step"].astype(np.float32)) ** 2
            return Readings(features, stored["logits"].astype(np.float32))


def fit(own: Readings, labels: Integers, rehearsal: Readings) -> Correction:
    """The player's squares learn their labels, and the rehearsed ones keep their answers."""
    classes = own.logits.shape[1]
    mean, spread = rehearsal.features.mean(0), rehearsal.features.std(0)
    spread += spread.mean()
    features = np.vstack([own.features, rehearsal.features])
    inputs = np.column_stack([(features - mean) / spread, np.ones(len(features), np.float32)])
    lead = own.logits - np.take_along_axis(own.logits, labels[:, None], 1)
    handicap = HANDICAP * lead.clip(0)
    own_logits = np.where((labels < classes - 1)[:, None], handicap, own.logits)
    logits = np.vstack([own_logits, rehearsal.logits]).astype(np.float32)
    wanted = np.vstack([np.eye(classes, dtype=np.float32)[labels], softmax(rehearsal.logits)])
    is_own_hand = np.pad(labels < classes - 1, (0, len(rehearsal.logits)))
    shares = np.full(len(features), REHEARSAL_WEIGHT / len(rehearsal.logits), np.float32)
    hands = is_own_hand.sum()
    shares[: len(labels)] = np.where(is_own_hand[: len(labels)], 1, STRAY_WEIGHT) / hands
    familiar_shares = np.where(is_own_hand, 1 / hands, UNFAMILIAR_WEIGHT / (len(features) - hands))

    weights = np.zeros((inputs.shape[1], classes + 1), np.float32)
    momentum, scale = np.zeros_like(weights), np.zeros_like(weights)
    for step in range(1, STEPS + 1):  # Adam
        change = inputs @ weights
        class_errors = (softmax(logits + change[:, :-1]) - wanted) * shares[:, None]
        familiar_errors = (sigmoid(change[:, -1] + FAMILIAR_PRIOR) - is_own_hand) * familiar_shares
        errors = np.column_stack([class_errors, familiar_errors]).astype(np.float32)
        gradient = inputs.T @ errors + DECAY * weights
        momentum, scale = 0.9 * momentum + 0.1 * gradient, 0.99 * scale + 0.01 * gradient**2
        weights -= RATE * momentum / (1 - 0.9**step) / (np.sqrt(scale / (1 - 0.99**step)) + 1e-8)
    slopes = weights[:-1] / spread[:, None]
    bias = weights[-1] - mean @ slopes
    bias[-1] += FAMILIAR_PRIOR
    return Correction(slopes, bias)
