"""Random skin, clothes, light and viewpoint. Colours are linear RGB."""

from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from janken.training.render.rig import Array, X, Y, Z, turn, unit

# Backs of hands, from the palest to the darkest.
SKIN_TONES = (
    np.array([[244, 208, 190], [226, 176, 146], [196, 140, 104], [140, 92, 64], [72, 48, 40]]) / 255
) ** 2.2
PALE_PALM = (np.array([222, 166, 142]) / 255) ** 2.2
NO_SLEEVE = -9.0
EITHER_WAY = ("face-on", "edge-on", "head-on", "from behind", "at the lens")


@dataclass(frozen=True)
class View:
    rotation: Array  # hand to camera, which looks down -z
    distance: float
    left_handed: bool
    plumpness: float = 0.0


@dataclass(frozen=True)
class Appearance:
    """Each field is the uniform of the same name in `skin.frag`."""

    skin: Array
    palm: Array
    nail: Array
    cloth: Array
    trinket: Array
    cuff: float  # where the sleeve ends, along the arm
    watch: float
    ring: float  # on which digit
    tattoo: float
    stripes: float
    wrinkles: float
    gloss: float
    grain_seed: Array
    key_direction: Array
    key: Array
    fill_direction: Array
    fill: Array
    rim_direction: Array
    rim: Array
    ambient: Array


def _angles(rng: Generator, angle: str) -> tuple[float, float, float]:
    """Heading in the picture (0 is up), pitch towards the camera, and roll (0 shows the palm)."""
    heading = rng.choice([0, 80, 180], p=[0.36, 0.6, 0.04]) + rng.normal(0, 27)
    face_on = rng.choice([0, 180]) + rng.normal(0, 32)
    match angle:
        case "face-on":
            return heading, rng.normal(5, 22), face_on
        case "edge-on":
            return heading, rng.normal(5, 22), rng.choice([-90, 90]) + rng.normal(0, 20)
        case "head-on":
            return (
                heading,
                rng.uniform(32, 88),
                rng.choice([face_on, rng.uniform(0, 360)], p=[0.3, 0.7]),
            )
        case "from behind":
            return heading, rng.uniform(-68, -28), rng.choice([face_on, rng.uniform(0, 360)])
        case "at the lens":
            return heading, rng.uniform(35, 80), rng.choice([face_on, rng.uniform(0, 360)])
        case "thumb up":
            return tuple(rng.normal([88, 10, 0], [9, 22, 24]))
        case "palm down":
            return tuple(rng.normal([86, 10, -90], [10, 20, 14]))
        case _:  # palm up
            return tuple(rng.normal([90, 12, 82], [7, 18, 12]))


def random_view(rng: Generator, angle: str) -> View:
    heading, pitch, roll = _angles(rng, angle)
    rotation = turn(Z, heading * (rng.choice([-1, 1]) if angle in EITHER_WAY else 1))
    rotation = rotation @ turn(X, pitch) @ turn(Y, roll)
    distance = rng.uniform(1.7, 2.6) if angle == "at the lens" else 2.0 * 7 ** rng.random() ** 1.2
    return View(rotation, distance, bool(rng.random() < 0.5), rng.uniform(-0.006, 0.022))


def _tint(rng: Generator, strength: float) -> Array:
    warmth, green = rng.normal(0, strength), rng.normal(0, strength / 3)
    return np.exp(np.array([warmth, green, -warmth]))


def random_appearance(rng: Generator) -> Appearance:
    tone = (len(SKIN_TONES) - 1) * rng.random() ** 0.8  # real photos of dark skin are scarce
    skin = np.array([np.interp(tone, range(len(SKIN_TONES)), channel) for channel in SKIN_TONES.T])
    skin = skin ** rng.uniform(0.85, 1.05) * np.exp(rng.normal(0, 0.04, 3))
    palm = skin + (np.maximum(PALE_PALM, skin) - skin) * rng.uniform(0.15, 0.6)
    painted = rng.random() < 0.12
    backlit = rng.random() < 0.25
    key_direction = rng.normal([0, 0.45, -0.5 if backlit else 0.6], [0.8, 0.55, 0.45])
    return Appearance(
        skin=skin,
        palm=palm,
        nail=rng.random(3) ** 3 if painted else palm * [1.15, 1.1, 1.2] + 0.03,
        cloth=rng.random() ** 3 * 0.8 * np.exp(rng.normal(0, rng.choice([0.08, 0.7]), 3)) + 0.005,
        trinket=rng.choice([0.02, 0.7]) * _tint(rng, 0.4),
        cuff=-0.05 - rng.exponential(0.45) if rng.random() < 0.42 else NO_SLEEVE,
        watch=rng.uniform(0.03, 0.14) * (rng.random() < 0.2),
        ring=float(rng.choice([-9, 1, 2, 3], p=[0.75, 0.05, 0.05, 0.15])),
        tattoo=float(rng.random() < 0.08),
        stripes=rng.uniform(6, 40) * (rng.random() < 0.3),
        wrinkles=rng.uniform(0.35, 1.5),
        gloss=0.01 * 28 ** rng.random() ** 0.7,
        grain_seed=rng.uniform(0, 50, 3),
        key_direction=unit(key_direction),
        key=rng.uniform(0.1, 2.0 if backlit else 1.2) * _tint(rng, 0.16),
        fill_direction=unit(rng.normal([0, 0, 0.8], 0.6)),
        fill=0.4 * rng.random() ** 1.5 * _tint(rng, 0.3),
        rim_direction=unit(rng.normal([0, 0.2, -0.8], [0.8, 0.5, 0.2])),
        rim=rng.uniform(0, 1.6 if backlit else 0.3) * _tint(rng, 0.15),
        ambient=(0.03 + 0.57 * rng.random() ** 1.3) * _tint(rng, 0.1),
    )
