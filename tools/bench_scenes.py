"""Times each scene in a small and a large case: python -m tools.bench_scenes

The large case has a 3840x2160 window and 100,000 matches and drills on record. Drawing is timed
off screen; `bench_window` times the real window.
"""

import json
import os
import sqlite3
import statistics
import tempfile
import time
from contextlib import closing
from pathlib import Path

import pygame

from janken.cli.weights import load_detector
from janken.paths import PLAYABLE_WEIGHTS
from janken.storage.history import History
from janken.ui.canvas import Canvas
from janken.ui.context import Context, Route
from janken.ui.game import Game
from janken.ui.window import open_window
from tools.stage import hand, staged, wound, wound_pipelines

CASES = {"small": ((1280, 720), 10), "large": ((3840, 2160), 100_000)}
VISITS: tuple[tuple[Route, str], ...] = (
    ("practice", "match"),
    ("title", "match"),
    ("settings", "match"),
    *(("play", mode) for mode in ("duel", "drill", "group", "king", "match")),
    ("summary", "match"),
    ("stats", "match"),
    ("lesson", "match"),
)
FRAMES = 90


def fill_history(home: Path, count: int) -> None:
    History(home).remember("welcomed", "yes")
    match = json.dumps(
        {"opponent": "learner", "wins": 3, "losses": 0, "rounds": [["rock", "scissors"]] * 3}
    )
    drill = json.dumps({"pace": "normal", "correct": 12, "asked": 15, "reaction": 0.7})
    with closing(sqlite3.connect(home / "janken.sqlite")) as database, database:
        rows = [(0, 1, "match", match), (0, 1, "drill", drill)] * count
        database.executemany("INSERT INTO games VALUES (?, ?, ?, ?)", rows)


def visit(context: Context, route: Route, canvas: Canvas) -> str:
    started = time.perf_counter()
    game, times = Game(context, route), []
    for _ in range(FRAMES):
        wound(context).wind(1 / 60, [hand("other")])
        game.step([], canvas)
        game.draw(canvas)
        times.append(1e3 * (time.perf_counter() - started))
        started = time.perf_counter()
    game.scene.leave()
    opening, *rest = times
    mean, worst = statistics.fmean(rest), max(rest)
    return f"opens in {opening:5.1f} ms, then {mean:4.1f} a frame, at worst {worst:4.1f}"


def main() -> None:
    os.environ |= {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
    detector = load_detector(PLAYABLE_WEIGHTS)
    for case, (size, count) in CASES.items():
        with open_window(), wound_pipelines, tempfile.TemporaryDirectory() as home:
            fill_history(Path(home), count)
            context, canvas = staged(Path(home), detector), Canvas(pygame.Surface(size))
            for route, context.engine.choices.mode in VISITS:
                name = context.engine.choices.mode if route == "play" else route
                print(f"{case} {name:9}{visit(context, route, canvas)}", flush=True)


if __name__ == "__main__":
    main()
