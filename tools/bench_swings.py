"""Players who set their own pace: python -m tools.bench_swings ROOMS [--group] [--clips DIR]

Rendered players face the camera, before the photos of ROOMS that show no hand, and swing as
`tools.swings` draws. With `--clips`, about half of a group are real: the one-player clips that
DIR/throws.tsv lists, shrunk and set side by side so that they throw together.
"""

import argparse
import csv
import json
import random
import statistics
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import cv2
import numpy as np

from janken.cli.weights import load_detector
from janken.datasets.opening import open_data
from janken.engine.events import BeatEvent, ResultEvent
from janken.engine.headless import play_observations
from janken.engine.loop import Engine
from janken.game.modes.base import Choices
from janken.hands import Hand
from janken.paths import PLAYABLE_WEIGHTS
from janken.training.data.camera_effects import add_noise, motion_blur
from janken.vision.arrays import Picture
from janken.vision.capture.sources import Clip
from janken.vision.compositing import lay_over
from janken.vision.detector import CascadeDetector
from janken.vision.photos import read_photo
from janken.vision.tracker import Tracker
from tools.bench_rounds import NOISE, rendered_openings
from tools.swings import Swing, random_swing

HEARD_WITHIN = 0.08

type Actor = Callable[[Picture, float], None]  # draws a player into the frame at a time


@dataclass
class Trial:
    room: Picture
    actors: list[Actor]
    throws: list[Hand]  # as the camera sees them, left to right
    swing: Swing
    fps: int


def rendered_actor(
    swing: Swing,
    opening: list[Picture],
    x: float,
    y: float,
    scale: float,
    size: float,
    exposure: float,
) -> Actor:
    small = [
        cv2.resize(arm, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA) for arm in opening
    ]
    reach = size * np.array(swing.stroke[:2])

    def act(frame: Picture, now: float) -> None:
        arm, lift = small[round(swing.opened(now) * (len(small) - 1))], swing.lift(now)
        dx, dy = reach * (lift - swing.lift(now - exposure))
        arm = motion_blur(arm, np.hypot(dx, dy), np.degrees(np.arctan2(dy, dx)))
        zoom = np.exp(lift * swing.stroke[2])
        corner = (x, y) + reach * lift - zoom * len(arm) / 2
        left, top = corner.clip(0).astype(int)
        place = frame[top : top + round(1.2 * len(arm)), left : left + round(1.2 * len(arm))]
        if place.size:
            matrix = np.column_stack([zoom * np.eye(2), corner - (left, top)])
            place[:] = lay_over(place, cv2.warpAffine(arm, matrix, place.shape[1::-1]))

    return act


def real_actor(clip: Path, formed_at: float, now_at: float, left: int, room: int) -> Actor:
    """The middle of the clip, at half its size."""
    frames = list(Clip(clip).frames())

    def act(frame: Picture, now: float) -> None:
        nearest = min(frames, key=lambda own: abs(own.captured_at - formed_at - now + now_at))
        small = cv2.resize(nearest.picture, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
        small = small[:, max(0, small.shape[1] - room) // 2 :][:, :room]
        top, start = (len(frame) - len(small)) // 2, left + (room - small.shape[1]) // 2
        frame[top : top + len(small), start : start + small.shape[1]] = small

    return act


def real_players(folder: Path | None) -> list[dict[str, str]]:
    if not folder:
        return []
    with (folder / "throws.tsv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    throws = Counter(row["clip"] for row in rows)
    return [row for row in rows if row["kind"] == "pumped" and throws[row["clip"]] == 1]


def trials(rooms: list[Path], is_group: bool, clips: Path | None, seed: int) -> Iterator[Trial]:
    rng, real = random.Random(seed), real_players(clips)
    players = rendered_openings(np.random.default_rng(seed), ["face-on", "thumb up", "head-on"])
    while True:
        count, (width, height) = (rng.randint(2, 6), (1280, 720)) if is_group else (1, (640, 480))
        lead = random_swing(rng, Hand.ROCK)
        if real:  # who pump twice, at about this pace
            lead = replace(lead, landings=(1.0, 1.6, 2.2), beat=0.6, pause=0)
        fps = 30 if is_group else rng.choice([10, 15, 20, 30, 30, 60])
        trial = Trial(cv2.resize(read_photo(rng.choice(rooms)), (width, height)), [], [], lead, fps)
        for place in range(count):
            room = width // count
            if clips and rng.random() < 0.5:
                row = rng.choice(real)
                hand, file = Hand(row["shape"]), clips / f"{row['clip']}.mp4"
                actor = real_actor(file, float(row["formed"]), lead.formed_at, place * room, room)
            else:
                hand, opening, fist = next(players)
                lag = rng.uniform(-0.06, 0.06) * is_group
                landings = tuple(at + lag for at in lead.landings)
                swing = replace(
                    lead, throw=hand, landings=landings, stroke=random_swing(rng, hand).stroke
                )
                size = width * (rng.uniform(0.03, 0.07) if is_group else rng.uniform(0.12, 0.25))
                x, y = room * (place + rng.uniform(0.4, 0.6)), height * rng.uniform(0.4, 0.7)
                actor = rendered_actor(
                    swing, opening, x, y, size / fist, size, rng.uniform(1 / 120, 1 / 30)
                )
            trial.actors.append(actor)
            trial.throws.append(hand)
        yield trial


def play(
    trial: Trial, detector: CascadeDetector, tempo: str, *, is_counted: bool
) -> tuple[ResultEvent | None, list[set[Hand]], list[float]]:
    """The round's result, what was read in each player's place, and when each word fell."""
    count, rng = len(trial.actors), np.random.default_rng(0)
    tracker = Tracker(detector, far=count > 1)

    def film(now: float) -> Picture:
        frame = trial.room.copy()
        for actor in trial.actors:
            actor(frame, now)
        return add_noise(rng, frame, NOISE)

    players = count if is_counted else None
    choices = Choices("group", tempo=tempo, players=players) if count > 1 else Choices(tempo=tempo)
    times = np.arange(0, trial.swing.formed_at + 1.6, 1 / trial.fps).tolist()
    engine = Engine(choices, round_limit=1, is_headless=True)
    events = list(play_observations(engine, (tracker.read(film(now), now) for now in times)))
    results = [event for event in events if isinstance(event, ResultEvent)]
    read: list[set[Hand]] = [set() for _ in trial.actors]
    height, width = trial.room.shape[:2]
    hands = engine.record.hands if engine.record else ()
    for seat, hand in zip(engine.mode.seats.all, hands, strict=False):
        if hand:
            read[min(count - 1, int(seat.home_x * height / width * count))].add(hand)
    words = [event.at for event in events if isinstance(event, BeatEvent)]
    return results[-1] if results else None, read, words


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rooms", type=Path)
    parser.add_argument("--group", action="store_true", help="two to six players, at 1280x720")
    parser.add_argument("--uncounted", action="store_true", help="as without --players")
    parser.add_argument("--clips", type=Path, metavar="DIR")
    parser.add_argument("--rounds", type=int, default=150)
    parser.add_argument("--tempo", default="follow")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--weights", type=Path, default=PLAYABLE_WEIGHTS)
    arguments = parser.parse_args()
    detector, counts, delays, heard = load_detector(arguments.weights), Counter[str](), [], []
    whole_rounds = 0
    with open_data([arguments.rooms], {}) as (data,):
        rooms = [photo.path for photo in data.photos if not photo.labels]
        drawn = trials(rooms, arguments.group, arguments.clips, arguments.seed)
        for _, trial in zip(range(arguments.rounds), drawn, strict=False):
            result, read, words = play(
                trial, detector, arguments.tempo, is_counted=not arguments.uncounted
            )
            said = result.more.get("players", [result.player]) if result else []
            whole_rounds += list(said) == trial.throws[::-1]
            for hand, got in zip(trial.throws, read, strict=True):
                counts["right" if got == {hand} else "wrong" if got else "missed"] += 1
            if result and result.locked_at:
                delays.append(result.locked_at - trial.swing.formed_at)
                heard += [
                    min(abs(at - landing) for at in words) <= HEARD_WITHIN
                    for landing in trial.swing.landings[2:]
                ]
    shares = {
        name: round(100 * counts[name] / counts.total(), 1) for name in ("right", "wrong", "missed")
    }
    shares["whole_rounds"] = round(100 * whole_rounds / arguments.rounds, 1)
    timing = {
        "median_delay": round(statistics.median(delays), 2),
        "words_on_time": round(100 * statistics.fmean(heard)),
    }
    print(json.dumps({"throws": counts.total()} | shares | timing))


if __name__ == "__main__":
    main()
