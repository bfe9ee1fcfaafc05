"""History and threads over many rounds: python -m tools.soak [ROUNDS]

The real scenes, drawing, sound, learner and history run on a clock that is wound forward. Each
frame of that clock takes the real detector's latest reading of the demo, from the real threads.
"""

import os
import sys
import tempfile
import threading
from dataclasses import replace
from pathlib import Path

os.environ |= {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}

from janken.cli.weights import load_detector
from janken.engine.session import Choices, Session
from janken.hands import HANDS, Observation
from janken.paths import PLAYABLE_WEIGHTS
from janken.storage.history import History
from janken.storage.lessons import TaughtHand
from janken.ui.canvas import Canvas
from janken.ui.context import Context
from janken.ui.game import Game
from janken.ui.scenes.summary import SummaryScene
from janken.ui.sound import Sounds
from janken.ui.window import open_window
from janken.vision.capture.demo import DemoPlayer
from janken.vision.capture.pipeline import Pipeline

STEP_SECONDS = 0.1
DRAW_EVERY = 29  # steps


class WoundPipeline(Pipeline):
    wound = 0.0
    latest = Observation(0, ())

    def poll(self) -> list[Observation]:
        self.latest = [self.latest, *super().poll()][-1]
        self.wound += STEP_SECONDS
        return [replace(self.latest, captured_at=self.now())]

    def now(self) -> float:
        return (
            self.wound if threading.current_thread() is threading.main_thread() else super().now()
        )


def report(rounds: int) -> None:
    megabytes = int(Path("/proc/self/statm").read_text().split()[1]) * 4096 / 2**20
    threads = len(list(Path("/proc/self/task").iterdir()))
    print(f"round {rounds}: {megabytes:.1f} MB, {threads} threads")


def main(rounds: int) -> None:
    detector, demo, session = (
        load_detector(PLAYABLE_WEIGHTS),
        DemoPlayer(0),
        Session(Choices(), 0, rounds),
    )
    with open_window() as window, tempfile.TemporaryDirectory() as home:
        stores = History(Path(home)), TaughtHand(Path(home))
        context = Context(
            session, *stores, WoundPipeline(demo, detector), Sounds(True), "en", lambda _: detector
        )
        game, canvas = Game(context, "play", debug=True), Canvas(window.get_surface())
        steps, reported = 0, 0
        while not game.is_finished:
            game.step([], canvas)
            steps += 1
            if steps % DRAW_EVERY == 0:
                game.draw(canvas)
            if isinstance(game.scene, SummaryScene):
                demo.answer(HANDS[session.rounds // 50 % 3], -10)
                context.go("play")
            if session.rounds > reported and session.rounds % (rounds // 10) == 0:
                report(reported := session.rounds)
        context.close()


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 10_000)
