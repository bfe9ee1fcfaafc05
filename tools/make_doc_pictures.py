"""The README's animation and the explained frame: python -m tools.make_doc_pictures

The demo's player goes through the real detector and the real game, on a clock that is wound.
"""

import os
import tempfile
from pathlib import Path

import pygame
from PIL import Image

from janken.cli.weights import load_detector
from janken.engine.demo import direct_demo
from janken.game.rules import Result
from janken.paths import PLAYABLE_WEIGHTS
from janken.ui.canvas import Canvas
from janken.ui.game import Game
from janken.ui.window import open_window
from janken.vision.capture.sources import USUAL_FPS
from janken.vision.explanation import explain
from janken.vision.explanation_page import draw_page
from janken.vision.photos import write_photo
from janken.vision.tracker import Tracker
from tools.stage import staged, wound, wound_pipelines

DOCS = Path(__file__).parents[1] / "docs"
SIZE = (800, 450)
SECONDS_BEFORE, SECONDS_AFTER = 3.2, 1.5  # about the first round that scissors win


def main() -> None:
    os.environ |= {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
    detector, pictures = load_detector(PLAYABLE_WEIGHTS), []
    with open_window(), wound_pipelines, tempfile.TemporaryDirectory() as home:
        context, tracker = staged(Path(home), detector, opponent="loopy"), Tracker(detector)
        demo, pipeline = direct_demo(context.engine), wound(context)
        game, canvas = Game(context, "play"), Canvas(pygame.Surface(SIZE))
        for frame in demo.frames():
            pipeline.frame = frame
            pipeline.wind(1 / USUAL_FPS, tracker.read(frame.picture, frame.captured_at).hands)
            game.step([], canvas)
            game.draw(canvas)
            pictures.append(
                Image.frombytes("RGB", SIZE, pygame.image.tobytes(canvas.surface, "RGB"))
            )
            del pictures[: -round((SECONDS_BEFORE + SECONDS_AFTER) * USUAL_FPS)]
            record = context.engine.record
            is_wanted = record and (record.player, record.result) == ("scissors", Result.WIN)
            if record and is_wanted and context.now > record.decided_at + SECONDS_AFTER:
                break
            if context.engine.is_game_over and not is_wanted:
                context.go("play")
            if is_wanted and record and context.now < record.decided_at + 0.5:
                thrown = frame.picture
    first, *rest = pictures[::2]
    first.save(
        DOCS / "round.webp",
        save_all=True,
        append_images=rest,
        duration=2000 // USUAL_FPS,
        quality=75,
    )
    write_photo(DOCS / "explained.jpg", draw_page(explain(detector, thrown)))


if __name__ == "__main__":
    main()
