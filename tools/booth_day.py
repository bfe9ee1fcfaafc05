"""A booth's day on a wound-forward clock: python -m tools.booth_day [VISITORS [HOURS]]

Visitors play, walk off in mid-match and follow each other closely, among onlookers, camera faults
and failed workers. It stops with an error if the booth sticks or carries a score over. Linux only.
"""

import os
import random
import sys
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path

import pygame

from janken.cli.weights import load_detector
from janken.engine.events import AnyEvent, RoundSettled
from janken.game.rules import Result
from janken.hands import CLASSES, HANDS, TrackedHand
from janken.paths import PLAYABLE_WEIGHTS
from janken.storage.booth import BoothRecord
from janken.ui.booth.game import BoothGame
from janken.ui.booth.scenes import AttractScene, BoothPlayScene
from janken.ui.canvas import Canvas
from janken.ui.window import open_window
from janken.vision.capture.camera import CameraState
from tools.stage import hand, resident_megabytes, staged, wound, wound_pipelines

STEP, IDLE_STEP = 0.1, 0.5
DRAW_EVERY = 97  # steps
FORGOTTEN_WITHIN, STARTED_WITHIN = 10, 15
QUICKEST_CHANGEOVER = 3.3


class Day:
    def __init__(self, game: BoothGame, seed: int) -> None:
        self.game, self.rng = game, random.Random(seed)
        self.results: list[Result] = []
        self._canvas, self._steps = Canvas(pygame.Surface((640, 360))), 0
        self._visitors_rounds: list[Result] = []
        self._pipeline = wound(game.context)
        game.context.engine.listeners.append(self._check)

    def _check(self, event: AnyEvent) -> None:
        if isinstance(event, RoundSettled) and event.record.computer:
            self.results.append(event.record.result)
            self._visitors_rounds.append(event.record.result)
            wins, losses = (self._visitors_rounds.count(r) for r in (Result.WIN, Result.LOSE))
            visit, score = self.game.visits.visit, event.mode.score
            assert max(score[0], visit.wins) <= wins, "a score was carried over"
            assert max(score[1], visit.losses) <= losses, "a score was carried over"

    def _wait(self, seconds: float, hands: Callable[[], Sequence[TrackedHand]] = tuple) -> None:
        until = self._pipeline.time + seconds
        onlooker = hand(self.rng.choice(CLASSES), -1, self.rng.choice([0.1, 1.25]), size=0.2)
        while self._pipeline.time < until:
            shown = hands()
            is_idle = not shown and isinstance(self.game.scene, AttractScene)
            self._pipeline.wind(IDLE_STEP if is_idle else STEP, [*shown, onlooker])
            self.game.step([], self._canvas)
            self._steps += 1
            if self._steps % DRAW_EVERY == 0:
                self.game.draw(self._canvas)

    def visit(self, number: int, usual_gap: float) -> None:
        rng, context = self.rng, self.game.context
        self._visitors_rounds, throws = [], [rng.choice(HANDS) for _ in range(200)]
        rounds_before, x = context.engine.rounds, rng.uniform(0.5, 0.85)

        def playing() -> list[TrackedHand]:
            is_playing = isinstance(self.game.scene, BoothPlayScene)
            pon_at = context.engine.round.conductor.pon_at if is_playing else None
            if pon_at is not None and context.now >= pon_at:
                return [hand(throws[context.engine.rounds % len(throws)], number, x)]
            is_flexing = not is_playing and context.now % 2.5 < 0.5
            return [hand("paper" if is_flexing else "rock", number, x)]

        self._wait(STARTED_WITHIN, playing)
        assert context.engine.rounds > rounds_before, "the booth is stuck"
        self._wait(rng.uniform(0, 20), playing)
        if (fault := rng.random()) < 0.04:
            self._pipeline.error = RuntimeError("a worker failed")
        elif fault < 0.12:
            self._pipeline.state = rng.choice([CameraState.MISSING, CameraState.FROZEN])
            self._wait(rng.uniform(0.5, 30), playing)
            self._pipeline.state = CameraState.LIVE
        self._wait(rng.uniform(0, 20), playing)
        if rng.random() < 0.4:
            self._wait(rng.uniform(QUICKEST_CHANGEOVER, FORGOTTEN_WITHIN))
            return
        self._wait(FORGOTTEN_WITHIN)
        assert isinstance(self.game.scene, AttractScene), "a visitor was not forgotten"
        self._wait(rng.uniform(0, 2 * usual_gap))


def main(visitors: int = 500, hours: int = 8) -> None:
    os.environ |= {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
    with open_window(), wound_pipelines, tempfile.TemporaryDirectory() as home:
        context = staged(Path(home), load_detector(PLAYABLE_WEIGHTS))
        day = Day(BoothGame(context, BoothRecord(Path(home))), seed=0)
        for number in range(1, visitors + 1):
            day.visit(number, max(0, 3600 * hours / visitors - 43) / 0.6)
            if number % max(1, visitors // 10) == 0:
                hour, rounds = context.now / 3600, len(day.results)
                print(f"visitor {number}, hour {hour:.1f}, round {rounds}:", end=" ")
                print(f"{resident_megabytes():.1f} MB")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
