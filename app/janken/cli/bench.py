import argparse
import json
import statistics
import time
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from janken.cli import options
from janken.cli.weights import load_detector

if TYPE_CHECKING:
    from janken.engine.loop import Engine
    from janken.vision.arrays import Picture

LEAST_FRAMES = 150
WARM_UP_FRAMES = 6
ENOUGH_SECONDS = 1.0


def frame_size(text: str) -> tuple[int, int]:
    width, height = map(options.within(int, 16, 7680), options.sides(text))
    return width, height


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "source", type=Path, nargs="?", metavar="PHOTO|CLIP", help="default: the demo"
    )
    options.add_weights(parser)
    parser.add_argument(
        "--size", type=frame_size, default=(640, 480), metavar="WxH", help="of a frame"
    )
    options.add_json(parser)


def _pictures(source: Path | None, engine: Engine, size_wh: tuple[int, int]) -> Iterator[Picture]:
    import cv2

    from janken.engine.demo import direct_demo
    from janken.vision.capture.sources import open_recording

    recording = open_recording(source) if source else direct_demo(engine)
    engine.start(0)
    while True:
        yield from (cv2.resize(frame.picture, size_wh) for frame in recording.frames())


def run(arguments: argparse.Namespace) -> None:
    from janken.engine.loop import Engine
    from janken.game.modes.base import Choices
    from janken.vision.capture.sources import USUAL_FPS
    from janken.vision.tracker import Tracker

    tracker = Tracker(load_detector(arguments.weights))
    tracker.warm_up()
    engine = Engine(Choices(tempo="auto"), seed=0, is_headless=True)
    walls: list[float] = []
    cpu, hands = 0.0, 0
    for number, picture in enumerate(_pictures(arguments.source, engine, arguments.size)):
        cpu_before, before = time.process_time(), time.perf_counter()
        seen = tracker.read(picture, number / USUAL_FPS)
        engine.see(seen)
        engine.tick(seen.captured_at)
        wall, spent = time.perf_counter() - before, time.process_time() - cpu_before
        if number >= WARM_UP_FRAMES:
            walls.append(wall)
            cpu, hands = cpu + spent, hands + len(seen.hands)
        if len(walls) % LEAST_FRAMES == 0 and sum(walls) >= ENOUGH_SECONDS:
            break
    seconds = {
        "cpu_ms": cpu / len(walls),
        "mean_ms": statistics.fmean(walls),
        "median_ms": statistics.median(walls),
        "p99_ms": statistics.quantiles(walls, n=100)[-1],
    }
    report = {name: round(1e3 * value, 3) for name, value in seconds.items()}
    report |= {"frames": len(walls), "hands_per_frame": round(hands / len(walls), 2)}
    print(
        json.dumps(report)
        if arguments.json
        else "\n".join(f"{k:16} {v}" for k, v in report.items())
    )
