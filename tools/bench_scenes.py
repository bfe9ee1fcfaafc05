"""Times each scene in a small and a large case: python -m tools.bench_scenes

The large case has a 3840x2160 window and 100,000 matches and drills on record. Drawing is timed
off screen; `bench_window` times the real window.
"""

import os
import sqlite3
import statistics
import tempfile
import time
from contextlib import closing
from pathlib import Path

os.environ |= {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}

import pygame

from janken.cli.weights import load_detector
from janken.engine.session import Choices, Session
from janken.paths import PLAYABLE_WEIGHTS
from janken.storage.history import History
from janken.storage.lessons import TaughtHand
from janken.ui.canvas import Canvas
from janken.ui.context import Context, Route
from janken.ui.game import Game
from janken.ui.sound import Sounds
from janken.ui.window import open_window
from janken.vision.capture.demo import DemoPlayer
from janken.vision.capture.pipeline import Pipeline

CASES = {"small": ((1280, 720), 10), "large": ((3840, 2160), 100_000)}
VISITS: tuple[tuple[Route, str], ...] = (
    ("title", "match"),
    ("settings", "match"),
    ("play", "match"),
    ("play", "duel"),
    ("play", "drill"),
    ("summary", "drill"),
    ("stats", "match"),
    ("teach", "match"),
    ("lesson", "match"),
)
FRAMES = 90


def history(home: Path, count: int) -> History:
    history = History(home)
    history.remember("sound", "on")
    match = (0, "learner", 3, 0, '[["rock", "scissors"], ["paper", "rock"], ["paper", "rock"]]')
    with closing(sqlite3.connect(home / "janken.sqlite")) as database, database:
        database.executemany("INSERT INTO matches VALUES (?, ?, ?, ?, ?)", [match] * count)
        drills = [(0, "normal", 1 + n % 15, 15, 0.5 + n % 97 / 100) for n in range(count)]
        database.executemany("INSERT INTO drills VALUES (?, ?, ?, ?, ?)", drills)
    return history


def visit(context: Context, route: Route, canvas: Canvas) -> str:
    started = time.perf_counter()
    game, times = Game(context, route, debug=False), []
    for _ in range(FRAMES):
        game.step([], canvas)
        game.draw(canvas)
        times.append(1e3 * (time.perf_counter() - started))
        time.sleep(1 / 60)
        started = time.perf_counter()
    opening, *rest = times
    mean, worst = statistics.fmean(rest), max(rest)
    return f"opens in {opening:5.1f} ms, then {mean:4.1f} a frame, at worst {worst:4.1f}"


def main() -> None:
    detector = load_detector(PLAYABLE_WEIGHTS)
    for case, (size, count) in CASES.items():
        with open_window(), tempfile.TemporaryDirectory() as home:
            stores = history(Path(home), count), TaughtHand(Path(home))
            session, pipeline = Session(Choices(), 0), Pipeline(DemoPlayer(0), detector)
            context = Context(session, *stores, pipeline, Sounds(True), "en", lambda _: detector)
            canvas = Canvas(pygame.Surface(size))
            with closing(context):
                for route, session.choices.mode in VISITS:
                    context.finished = session.new_contest() if route == "summary" else None
                    name = session.choices.mode if route == "play" else route
                    print(f"{case} {name:9}{visit(context, route, canvas)}", flush=True)


if __name__ == "__main__":
    main()
