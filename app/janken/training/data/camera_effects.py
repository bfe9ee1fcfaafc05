"""What rooms and webcams do to a picture."""

from functools import cache

import cv2
import numpy as np
from numpy.random import Generator

from janken.training.recipe import Augment
from janken.vision.arrays import Picture

_LEVELS = np.linspace(0, 1, 256, dtype=np.float32)[:, None]
_TO_GREY = np.tile([0.114, 0.587, 0.299], (3, 1))
_NOISE_SIDE = 256


def motion_blur(picture: Picture, length: float, degrees: float) -> Picture:
    side = int(length) | 1
    if side < 3:
        return picture
    reach = (side - 1) / 2 * np.array([np.cos(np.radians(degrees)), np.sin(np.radians(degrees))])
    start, end = (np.rint(side // 2 + sign * reach).astype(int).tolist() for sign in (-1, 1))
    kernel = cv2.line(np.zeros((side, side), np.float32), start, end, (1,))
    return cv2.filter2D(picture, -1, kernel / kernel.sum())


def _smooth_field(small: Picture, like: Picture) -> Picture:
    levels = (255 * small.clip(0, 1)).astype(np.uint8)
    return cv2.resize(levels, (like.shape[1], like.shape[0]), interpolation=cv2.INTER_LINEAR)


def _darken_skin(rng: Generator, picture: Picture) -> Picture:
    redness = cv2.transform(picture, np.tile([-2.0, -5, 7], (3, 1)))
    depth = rng.uniform(0.3, 0.68) * np.array([1.06, 1.04, 0.92, 0])
    shade = cv2.multiply(cv2.blur(redness, (3, 3)), depth)
    return cv2.subtract(picture, cv2.multiply(picture, shade, scale=1 / 255))


def _shade(rng: Generator, picture: Picture) -> Picture:
    light = rng.uniform(0.35, 1.15, (3, 3, 1)) * rng.normal(1, 0.05, (3, 3, 3))
    return cv2.multiply(picture, _smooth_field(light, picture), scale=1.15 / 255)


def _flare(rng: Generator, picture: Picture) -> Picture:
    """A veil of light from a window to one side."""
    grid = np.mgrid[-1:1:8j, -1:1:8j].T
    distance = ((grid - rng.uniform(-1.2, 1.2, 2)) ** 2 * rng.uniform(0.2, 3, 2)).sum(-1)
    veil = rng.uniform(0.25, 0.75) * np.exp(-distance)[..., None] * rng.normal(1, 0.08, 3)
    veil = _smooth_field(veil + rng.uniform(0, 0.15), picture)
    return cv2.add(picture, cv2.multiply(veil, ~picture, scale=1 / 255))


def _grade(rng: Generator, picture: Picture) -> Picture:
    saturation = 0 if rng.random() < 0.05 else np.exp(rng.normal(-0.03, 0.27))
    mixing = _TO_GREY + (np.eye(3) - _TO_GREY) * saturation
    cast = np.exp(rng.normal(0, rng.choice([0.04, 0.16], p=[0.75, 0.25]) * bool(saturation), 3))
    gain, gamma, lift = np.exp(rng.normal([-0.06, 0, 0], [0.17, 0.24, 0.025])) - [0, 0, 1]
    curve = (lift + _LEVELS**gamma * gain * cast).clip(0, 1)
    return cv2.LUT(cv2.transform(picture, mixing), (255 * curve[None]).astype(np.uint8))


def _coloured_light(rng: Generator, picture: Picture) -> Picture:
    gains = rng.uniform(*Augment.coloured_light_gains, 3)
    return cv2.transform(picture, np.diag(gains * rng.uniform(0.8, 1.25) / gains.max()))


@cache
def _noise(tiles: int) -> Picture:
    grain = np.random.default_rng(0).normal(0, 1, (_NOISE_SIDE, _NOISE_SIDE, 4))
    levels = 128 + 24 * (grain[..., :3] * 0.6 + grain[..., 3:]).clip(-5, 5)
    return np.tile(levels.astype(np.uint8), (tiles, tiles, 1))


def add_noise(rng: Generator, picture: Picture, sigma: float) -> Picture:
    height, width = picture.shape[:2]
    y, x = rng.integers(_NOISE_SIDE // 2, size=2)
    grain = _noise(max(height, width) // _NOISE_SIDE + 2)
    share = sigma / 28
    return cv2.addWeighted(picture, 1, grain[y : y + height, x : x + width], share, -127.5 * share)


def _sharpened(picture: Picture, amount: float, reach: int) -> Picture:
    return cv2.addWeighted(picture, 1 + amount, cv2.blur(picture, (reach, reach)), -amount, 0)


def _lens(rng: Generator, picture: Picture, softest: float) -> Picture:
    chance = rng.random()
    if chance < 0.18:
        return cv2.GaussianBlur(picture, (0, 0), rng.uniform(0.4, softest))
    if chance < 0.28:
        return motion_blur(picture, rng.uniform(3, 6.5 * softest), rng.uniform(0, 180))
    if chance < 0.46:
        return _sharpened(picture, rng.uniform(0.3, 1.3), 5)
    return picture


def _restyle(rng: Generator, picture: Picture) -> Picture:
    """Random filters change texture and keep shape, which is all that renders share with photos."""
    scatter = rng.normal(0, 0.35, (3, 3))
    mixing = np.eye(3) + scatter - scatter.mean(1, keepdims=True)  # shading stays as it was
    mean = np.array(cv2.mean(picture)[:3])
    shifted = cv2.transform(picture, np.column_stack([mixing, mean - mixing @ mean]))
    kernel = rng.normal(0, 0.22, (3, 3))
    kernel[1, 1] += 1 - kernel.sum()
    return cv2.filter2D(shifted, -1, kernel)


def _tone_map(rng: Generator, picture: Picture) -> Picture:
    """Phones raise local contrast, which brings out every crease and knuckle."""
    return _sharpened(picture, rng.uniform(0.4, 1.4), int(rng.integers(7, 25)))


def camera_effects(rng: Generator, picture: Picture, hand_size: float) -> Picture:
    """`hand_size`, in pixels, is the smallest hand's: no blur may leave it unreadable."""
    for effect, chance in (
        (_darken_skin, Augment.darker_skin_chance),
        (_shade, Augment.shade_chance),
        (_coloured_light, Augment.coloured_light_chance),
        (_grade, Augment.grade_chance),
        (_flare, Augment.flare_chance),
    ):
        if rng.random() < chance:
            picture = effect(rng, picture)
    if rng.random() < Augment.restyle_chance:
        picture = _restyle(rng, picture) if rng.random() < 0.6 else _tone_map(rng, picture)
    if rng.random() < Augment.shake_blur_chance:
        length = min(hand_size, 100) * rng.uniform(*Augment.shake_blur)
        picture = motion_blur(picture, length, rng.normal(90, 40))
    else:
        picture = _lens(rng, picture, softest=np.clip(hand_size / 60, 0.55, 1.6))
    if rng.random() < Augment.noise_chance:
        picture = add_noise(rng, picture, 0.5 + rng.exponential(2.2))
    if rng.random() < Augment.jpeg_chance:
        packed = cv2.imencode(
            ".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(25, 85))]
        )
        picture = np.asarray(cv2.imdecode(packed[1], cv2.IMREAD_COLOR))
    return picture
