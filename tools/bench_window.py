"""Rates, delay, load and memory of the real window: python -m tools.bench_window [OPTIONS OF PLAY]

Give it `--rounds N`, so that it ends. It presses Space once, to leave the title. Linux only.
"""

import json
import resource
import sys
import time
from pathlib import Path
from unittest.mock import patch

import numpy as np

from janken.cli import main
from janken.ui.context import Context
from janken.ui.overlay import Overlay

LAUNCHED_AT = int(Path("/proc/self/stat").read_text().split()[21]) / 100


def seconds_since_launch() -> float:
    return time.clock_gettime(time.CLOCK_BOOTTIME) - LAUNCHED_AT


if __name__ == "__main__":
    import pygame

    note_drawn = Overlay.note_drawn
    marks: list[list[float]] = []

    def noted(overlay: Overlay, context: Context) -> None:
        note_drawn(overlay, context)
        if context.eyes.pipeline.frame and context.seen.captured_at:
            counts = [
                overlay.draw_rate,
                context.eyes.pipeline.camera_rate,
                context.eyes.pipeline.detector_rate,
            ]
            marks.append(
                [
                    seconds_since_launch(),
                    time.process_time(),
                    overlay.delays[-1],
                    *(r.total for r in counts),
                ]
            )
            if len(marks) == 1 and not context.is_demo:
                pygame.event.post(pygame.Event(pygame.KEYDOWN, key=pygame.K_SPACE))

    with patch.object(Overlay, "note_drawn", noted):
        main(sys.argv[1:])
    table = np.array(marks)
    wall, cpu, _, drawn, captured, read = table[-1] - table[0]
    cpu += sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])  # a camera's process
    figures = {
        "first_boxed_picture_s": table[0, 0],
        "drawn_fps": drawn / wall,
        "camera_fps": captured / wall,
        "read_fps": read / wall,
        "frames_unread": captured - read,
        "delay_p99_ms": np.percentile(np.unique(table[:, 2]), 99) * 1e3,
        "cores": cpu / wall,
        "peak_mb": resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024,
    }
    print(json.dumps({name: round(float(value), 2) for name, value in figures.items()}))
