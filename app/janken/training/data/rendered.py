"""The set of rendered hands. It is made in seeded shards, which a later run finds and reuses."""

from collections.abc import Iterable
from contextlib import closing
from dataclasses import replace
from functools import cache
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator
from tqdm import tqdm

from janken.hands import CLASSES
from janken.training.data.store import Example, StoredPicture, append_picture, outline_around
from janken.training.recipe import Renders
from janken.training.render.poses import random_pose
from janken.training.render.renderer import Renderer, Shot
from janken.training.render.rig import Rig, load_rigs
from janken.training.render.staging import NO_SLEEVE, random_appearance, random_view
from janken.vision.arrays import Picture

SHARD_SIZE = 500
HAND_PIXELS = 105
CANVAS = 256
# A flat hand runs into a bare forearm with no clear border. Whole arms cost more, so only every
# fifth shard has them, and it holds the angles at which they show.
WHOLE_ARM_CANVAS, WHOLE_ARM_EVERY = 448, 5
WHOLE_ARM_ANGLES = {"paper": ("palm down", "palm down", "palm down", "edge-on")}
SIDEWAYS = ("thumb up", "thumb up", "palm down", "face-on")
ANGLES = ("face-on", "edge-on", "head-on", "from behind", "thumb up", "palm down", "at the lens")
# People turn scissors so that the blades show, and often hold paper flat. Edge-on, `other` looks
# like a throw, and in this game it most likely is one.
ANGLE_SHARES = {
    "rock": (0.18, 0.13, 0.22, 0.11, 0.14, 0.1, 0.12),
    "paper": (0.08, 0.22, 0.17, 0.21, 0.02, 0.18, 0.12),
    "scissors": (0.24, 0.06, 0.25, 0.08, 0.21, 0.03, 0.13),
    "other": (1, 0, 0, 0, 0, 0, 0),
}
ON_A_PALM = {"thumb up": 0.45, "palm down": 0.22}  # many people throw onto their other hand


@cache
def _edge_fade(side: int) -> Picture:
    ramp = (np.minimum(np.arange(side), np.arange(side)[::-1]) / 20).clip(0, 1)
    return np.repeat(255 * np.outer(ramp, ramp)[..., None], 4, 2).astype(np.uint8)


def _blades_overlap(shot: Shot) -> bool:
    """Such scissors look like paper seen edge-on, which is the commoner sight."""
    index, middle = shot.joints_xy[[8, 12]]
    return bool(np.linalg.norm(index - middle) < 0.18 * HAND_PIXELS)


def _random_shot(rng: Generator, renderer: Renderer, rig: Rig, shape: str) -> Shot:
    angle = rng.choice(ANGLES, p=ANGLE_SHARES[shape])
    if is_whole_arm := renderer.side == WHOLE_ARM_CANVAS and shape != "other":
        angle = rng.choice(WHOLE_ARM_ANGLES.get(shape, SIDEWAYS))
    view, looks = random_view(rng, angle), random_appearance(rng)
    if is_whole_arm and rng.random() < 0.7:
        looks = replace(looks, cuff=NO_SLEEVE, watch=0)
    fill = HAND_PIXELS / renderer.side
    shot = renderer.draw(rig, random_pose(rng, rig, shape), view, looks, fill)
    if shape == "scissors" and _blades_overlap(shot) and rng.random() < 0.75:
        return _random_shot(rng, renderer, rig, shape)
    if is_whole_arm or rng.random() >= ON_A_PALM.get(angle, 0):
        return shot
    is_opposite = rng.random() < 0.25
    view = replace(random_view(rng, "palm up"), left_handed=view.left_handed != is_opposite)
    share = fill * rng.uniform(0.95, 1.2) * (1.4 if shape == "rock" else 1)
    palm = renderer.draw(rig, random_pose(rng, rig, "paper"), view, looks, share)
    drop = (
        np.quantile(shot.hand_xy[:, 1], 0.92) - np.median(palm.hand_xy[:, 1]) + rng.uniform(0, 16)
    )
    shift = np.array([[1, 0, rng.normal(0, 10)], [0, 1, drop]])
    under = cv2.warpAffine(palm.picture, shift, (renderer.side, renderer.side))
    return replace(
        shot, picture=(shot.picture + under * (~shot.picture[..., 3:] / 255)).astype(np.uint8)
    )


def _render_shard(renderer: Renderer, rigs: list[Rig], index: Path, seed: int, count: int) -> None:
    rng = np.random.default_rng(seed)
    pixels = index.with_suffix(".bin")
    pixels.unlink(missing_ok=True)
    rows = []
    for label in rng.choice(len(CLASSES), count, p=Renders.class_shares):
        shot = _random_shot(rng, renderer, rigs[rng.integers(len(rigs))], CLASSES[label])
        picture = cv2.multiply(shot.picture, _edge_fade(renderer.side), scale=1 / 255)
        x, y, width, height = cv2.boundingRect(picture[..., 3])
        stored = append_picture(pixels, picture[y : y + height, x : x + width])
        outline, joints = outline_around(shot.hand_xy - [x, y]), shot.joints_xy - [x, y]
        rows.append((stored.offset, stored.shape, label, outline, joints.astype(np.float32)))
    unfinished = index.with_suffix(".part.npz")
    np.savez(unfinished, *zip(*rows, strict=True))
    unfinished.replace(index)


def _read_shard(index: Path) -> Iterable[Example]:
    pixels = index.with_suffix(".bin")
    with np.load(index) as columns:
        for offset, shape, label, outline, joints in zip(*columns.values(), strict=True):
            stored = StoredPicture(pixels, int(offset), tuple(shape.tolist()))
            yield Example(stored, np.array([label]), outline[None], joints)


def rendered_hands(folder: Path, count: int) -> list[Example]:
    folder.mkdir(parents=True, exist_ok=True)
    sizes = [min(SHARD_SIZE, count - start) for start in range(0, count, SHARD_SIZE)]
    shards = [(folder / f"{seed}-{size}.npz", seed, size) for seed, size in enumerate(sizes)]
    if missing := [shard for shard in shards if not shard[0].exists()]:
        rigs = load_rigs()
        for index, seed, size in tqdm(missing, "rendering hands", unit="shard"):
            side = CANVAS if (seed + 1) % WHOLE_ARM_EVERY else WHOLE_ARM_CANVAS
            with closing(Renderer(side, rigs[0])) as renderer:
                _render_shard(renderer, rigs, index, seed, size)
    return [example for index, _, _ in shards for example in _read_shard(index)]
