"""Memory and threads over many rounds: python -m tools.soak [ROUNDS]

The real scenes, drawing, sound, learner and history run on a clock that is wound forward, while
the real detector reads the demo in its own threads. Linux only.
"""

import os
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from janken.cli.weights import load_detector
from janken.hands import HANDS
from janken.paths import PLAYABLE_WEIGHTS
from janken.ui.canvas import Canvas
from janken.ui.game import Game
from janken.ui.scenes.summary import SummaryScene
from janken.ui.window import open_window
from janken.vision.capture.demo import DemoPlayer
from janken.vision.capture.pipeline import Pipeline
from janken.vision.tracker import Tracker
from tools.stage import hand, resident_megabytes, staged, wound, wound_pipelines

STEP_SECONDS = 0.1
DRAW_EVERY = 29  # steps


def main(rounds: int = 10_000) -> None:
    os.environ |= {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
    detector = load_detector(PLAYABLE_WEIGHTS)
    with (
        open_window() as window,
        wound_pipelines,
        tempfile.TemporaryDirectory() as home,
        closing(Pipeline(DemoPlayer(), Tracker(detector))),
    ):
        context = staged(Path(home), detector, opponent="learner", tempo="fast")
        game, canvas, engine = Game(context, "play"), Canvas(window.get_surface()), context.engine
        steps, reported = 0, 0
        while engine.rounds < rounds:
            wound(context).wind(STEP_SECONDS, [hand(HANDS[engine.rounds // 50 % 3])])
            game.step([], canvas)
            steps += 1
            if steps % DRAW_EVERY == 0:
                game.draw(canvas)
            if isinstance(game.scene, SummaryScene):
                context.go("play")
            if engine.rounds >= reported + rounds // 10:
                reported, threads = engine.rounds, len(list(Path("/proc/self/task").iterdir()))
                print(f"round {reported}: {resident_megabytes():.1f} MB, {threads} threads")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
