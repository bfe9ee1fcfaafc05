"""Whole rounds through the detector and referee: python -m tools.bench_rounds [DATA] [--rendered N]

Each labelled photo with one throw makes a clip: a fist from the same slice through the chant, and
then the photo, with shake and noise. A file's name up to its first "_" is its slice.
"""

import argparse
import itertools
import json
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator

from janken.cli.weights import load_detector
from janken.datasets.opening import open_data, thinned
from janken.datasets.records import LabelledPhoto
from janken.engine.loop import Engine
from janken.game.chant import CHANTS, beats_from
from janken.game.modes.base import Choices
from janken.game.pace import BEAT_SECONDS
from janken.hands import HANDS, Hand
from janken.paths import PLAYABLE_WEIGHTS
from janken.training.data.camera_effects import add_noise
from janken.vision.arrays import Picture
from janken.vision.capture.demo import swing
from janken.vision.compositing import lay_over
from janken.vision.detector import CascadeDetector
from janken.vision.photos import read_photo
from janken.vision.tracker import Tracker
from tools.pick_photos import slice_of

FPS = 30
CHANT = beats_from(0, CHANTS["janken"].full, BEAT_SECONDS["normal"])
BEATS, PON = [beat.at for beat in CHANT], CHANT[-1].at
FILMED_FROM = PON - 1.2
THROWN_BETWEEN = (-0.15, 0.35)  # seconds from "pon"
SHAKE_PIXELS, NOISE = 3, 5
EXPOSURE = 1 / 40

type Film = Callable[[float], Picture]
type Trial = tuple[str, Hand, Film]


def shifted(picture: Picture, x: float, y: float) -> Picture:
    size = (picture.shape[1], picture.shape[0])
    return cv2.warpAffine(
        picture, np.array([[1, 0, x], [0, 1, y]]), size, borderMode=cv2.BORDER_REPLICATE
    )


def photo_film(rng: Generator, fist: Picture, throw: Picture) -> Film:
    fist, thrown_at = (
        cv2.resize(fist, (throw.shape[1], throw.shape[0])),
        PON + rng.uniform(*THROWN_BETWEEN),
    )
    return lambda now: shifted(fist if now < thrown_at else throw, *rng.normal(0, SHAKE_PIXELS, 2))


def photo_trials(rng: Generator, photos: list[LabelledPhoto], most: int) -> Iterator[Trial]:
    slices = defaultdict(list)
    for photo in photos:
        if len(photo.labels) == 1 and photo.labels[0] < len(HANDS):
            slices[slice_of(photo)].append(photo)
    for name, members in slices.items():
        fists = [photo for photo in members if HANDS[photo.labels[0]] is Hand.ROCK]
        for photo in thinned(members, most) if fists else ():
            fist = photo if photo in fists else fists[rng.integers(len(fists))]
            yield (
                name,
                HANDS[photo.labels[0]],
                photo_film(rng, read_photo(fist.path), read_photo(photo.path)),
            )


def rendered_film(rng: Generator, room: Picture, opening: list[Picture]) -> Film:
    thrown_at, seconds = PON + rng.uniform(*THROWN_BETWEEN), rng.uniform(0.08, 0.22)
    height = rng.uniform(40, 120)

    def film(now: float) -> Picture:
        arm = opening[round(np.clip((now - thrown_at) / seconds, 0, 1) * (len(opening) - 1))]
        lift, before = (height * swing(BEATS, at) for at in (now, now - EXPOSURE))
        arm = cv2.blur(shifted(arm, 0, 30 - lift), (1, 1 + round(abs(lift - before))))
        return lay_over(room, arm)

    return film


def rendered_openings(
    rng: Generator, angles: Sequence[str]
) -> Iterator[tuple[Hand, list[Picture], float]]:
    """Players without end: each one's throw, the fist opening into it, and the fist's pixels."""
    from janken.training.render.poses import random_pose
    from janken.training.render.renderer import Renderer
    from janken.training.render.rig import load_rigs
    from janken.training.render.staging import random_appearance, random_view

    rigs = load_rigs()
    renderer = Renderer(480, rigs[0])
    for hand in itertools.cycle(HANDS):
        rig, looks = rigs[rng.integers(len(rigs))], random_appearance(rng)
        view = random_view(rng, rng.choice(angles))
        fist, throw = random_pose(rng, rig, "rock"), random_pose(rng, rig, hand)
        poses, fill = (
            [fist.towards(throw, share) for share in np.linspace(0, 1, 5)],
            rng.uniform(0.25, 0.5),
        )
        shots = [renderer.draw(rig, pose, view, looks, fill, fit=False) for pose in poses]
        yield hand, [shot.picture for shot in shots], float(np.ptp(shots[0].hand_xy, axis=0).max())


def rendered_trials(rng: Generator, rooms: list[Path], count: int) -> Iterator[Trial]:
    players = rendered_openings(rng, ["face-on", "thumb up", "head-on", "edge-on"])
    for hand, opening, _ in itertools.islice(players, count):
        room = cv2.resize(read_photo(rooms[rng.integers(len(rooms))]), (480, 480))
        yield "rendered", hand, rendered_film(rng, room, opening)


def judge(rng: Generator, detector: CascadeDetector, film: Film, hand: Hand) -> str:
    tracker, engine = Tracker(detector), Engine(Choices(), round_limit=1, is_headless=True)
    engine.start(0)
    engine.tick(0)
    now = FILMED_FROM
    while not engine.is_finished:
        engine.see(tracker.read(add_noise(rng, film(now), NOISE), now))
        engine.tick(now)
        now += 1 / FPS
    if not engine.record or not (locked := engine.record.player):
        return "void"
    return "right" if locked is hand else "wrong: the fist" if locked is Hand.ROCK else "wrong"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "data", type=Path, help="its photos with no hand are the rendered players' rooms"
    )
    parser.add_argument("--weights", type=Path, default=PLAYABLE_WEIGHTS)
    parser.add_argument(
        "--photos", type=int, default=1000, help="at most this many from each slice"
    )
    parser.add_argument("--rendered", type=int, default=0, metavar="N")
    arguments = parser.parse_args()
    rng, detector = np.random.default_rng(0), load_detector(arguments.weights)
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    with open_data([arguments.data], {}) as (data,):
        rooms = [photo.path for photo in data.photos if not photo.labels]
        for name, hand, film in photo_trials(rng, data.photos, arguments.photos):
            outcome = judge(rng, detector, film, hand)
            counts[name][outcome] += 1
            counts["all photos"][outcome] += 1
        for name, hand, film in rendered_trials(rng, rooms, arguments.rendered):
            counts[name][judge(rng, detector, film, hand)] += 1
    for name, count in counts.items():
        shares = {
            outcome: round(100 * n / count.total(), 1) for outcome, n in sorted(count.items())
        }
        print(f"{name:12} {count.total():4} rounds", json.dumps(shares))


if __name__ == "__main__":
    main()
