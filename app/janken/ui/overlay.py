"""The debug overlay."""

from collections import deque
from collections.abc import Collection

import numpy as np
from pygame import FRect

from janken.hands import CLASSES
from janken.ui import theme
from janken.ui.canvas import Canvas
from janken.ui.context import Context
from janken.vision.capture.pipeline import Rate

LINE = 22


class Overlay:
    """It measures whether it is shown or not."""

    def __init__(self, is_shown: bool) -> None:
        self.is_shown = is_shown
        self.draw_rate = Rate()
        self.delays: deque[float] = deque(maxlen=1000)  # from capture to a box on the screen
        self._shown_capture = 0.0

    def note_drawn(self, context: Context) -> None:
        now, captured_at = context.pipeline.now(), context.seen.captured_at
        self.draw_rate.count(now)
        if captured_at != self._shown_capture:
            self.delays.append(now - captured_at)
            self._shown_capture = captured_at

    def draw(self, canvas: Canvas, context: Context, players: Collection[int]) -> None:
        for hand in context.seen.hands if context.can_see else ():
            place = context.mirror.place_of(hand.box_xyxy)
            canvas.box(place, theme.WHITE, 1, 1)
            role = " player" if hand.track in players else ""
            probs = [f"{name} {share:.2f}" for name, share in zip(CLASSES, hand.probs, strict=True)]
            lines = [f"#{hand.track}{role}  {hand.score:.2f}", *probs]
            _table(canvas, FRect(place.right + 6, place.y, 170, 0), lines)
        pipeline, now = context.pipeline, context.now
        median, worst = np.percentile(self.delays or [0], [50, 99]) * 1e3
        unread = pipeline.camera_rate.total - pipeline.detector_rate.total
        lines = [
            f"camera {pipeline.camera_rate.at(now):.0f} fps",
            f"detector {pipeline.detector_rate.at(now):.0f} fps",
            f"drawing {self.draw_rate.at(now):.0f} fps",
            f"capture to screen {median:.0f} ms, p99 {worst:.0f}",
            f"frames skipped {max(0, unread - 1)}",
        ]
        _table(canvas, FRect(theme.CAMERA.x + 10, theme.CAMERA.bottom - 134, 290, 0), lines)


def _table(canvas: Canvas, corner: FRect, lines: list[str]) -> None:
    area = FRect(corner.topleft, (corner.w, LINE * len(lines) + 14)).clamp(theme.CAMERA)
    canvas.veil(area)
    for row, line in enumerate(lines):
        canvas.text(line, (area.x + 10, area.y + 6 + LINE * row), 16, anchor="topleft")
