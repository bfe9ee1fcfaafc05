"""The debug overlay: first the scores and rates, and then how the detector got there."""

from collections import deque
from collections.abc import Collection
from concurrent.futures import Future, ThreadPoolExecutor

import numpy as np
from pygame import FRect

from janken.game.swing import Motion
from janken.hands import CLASSES
from janken.ui import theme
from janken.ui.canvas import Canvas
from janken.ui.context import Context
from janken.vision.arrays import Picture
from janken.vision.capture.pipeline import Rate
from janken.vision.capture.sources import Frame
from janken.vision.detector import LONGEST_SIDE, CascadeDetector
from janken.vision.framing import shrunk_to

OFF, SCORES, EXPLAINED = range(3)
LINE = 22
PAGE = theme.CAMERA.union(theme.PANEL)
TRACE = FRect(theme.PANEL.x, PAGE.bottom - 92, theme.PANEL.w, 92)
TRACE_SECONDS = 4.0


def _page(detector: CascadeDetector, picture: Picture) -> Picture:
    from janken.vision.explanation import explain
    from janken.vision.explanation_page import draw_page

    return draw_page(explain(detector, shrunk_to(picture, LONGEST_SIDE)), is_mirrored=True)


class Overlay:
    """It measures the rates whether it is shown or not. All else waits until it is."""

    def __init__(self) -> None:
        self.level = OFF
        self.frozen: Frame | None = None
        self.draw_rate = Rate()
        self.delays: deque[float] = deque(maxlen=1000)  # from capture to a box on the screen
        self._shown_capture = 0.0
        self._explainer = ThreadPoolExecutor(1, "explainer")  # a large network would stall drawing
        self._job: Future[Picture] | None = None
        self._asked: tuple[Frame, CascadeDetector] | None = None
        self._explained: Picture | None = None
        self._motion = Motion()

    def next_level(self) -> None:
        self.level, self.frozen, self._explained = (self.level + 1) % 3, None, None

    def toggle_freeze(self, context: Context) -> None:
        self.frozen = None if self.frozen else context.eyes.pipeline.frame

    def note_drawn(self, context: Context) -> None:
        now, captured_at = context.eyes.pipeline.now(), context.seen.captured_at
        self.draw_rate.count(now)
        if captured_at != self._shown_capture:
            self.delays.append(now - captured_at)
            self._shown_capture = captured_at

    def draw(
        self, canvas: Canvas, context: Context, players: Collection[int], motion: Motion
    ) -> None:
        if self.level == SCORES and context.eyes.can_see:
            self._draw_scores(canvas, context, players)
        elif self.level == EXPLAINED and (frame := self.frozen or context.eyes.pipeline.frame):
            self._motion = motion if motion.strokes and not self.frozen else self._motion
            self._draw_explained(canvas, context, frame)

    def _draw_scores(self, canvas: Canvas, context: Context, players: Collection[int]) -> None:
        picture = context.mirror.area
        for hand in context.seen.hands:
            place = context.mirror.place_of(hand.box_xyxy)
            canvas.box(place, theme.WHITE, 1, 1)
            role = " player" if hand.track in players else ""
            probs = [f"{name} {prob:.2f}" for name, prob in zip(CLASSES, hand.probs, strict=True)]
            lines = [f"#{hand.track}{role}  {hand.score:.2f}", *probs]
            _table(canvas, FRect(place.right + 6, place.y, 170, 0), lines, picture)
        eyes, now = context.eyes, context.now
        median, worst = np.percentile(self.delays or [0], [50, 99]) * 1e3
        unread = eyes.pipeline.camera_rate.total - eyes.pipeline.detector_rate.total
        lines = [
            f"{eyes.weights.name} ({eyes.detector.spec.arch})",
            f"camera {eyes.pipeline.camera_rate.at(now):.0f} fps",
            f"detector {eyes.pipeline.detector_rate.at(now):.0f} fps",
            f"drawing {self.draw_rate.at(now):.0f} fps",
            f"capture to screen {median:.0f} ms, p99 {worst:.0f}",
            f"frames skipped {max(0, unread - 1)}",
        ]
        _table(canvas, FRect(picture.x + 8, picture.bottom, 290, 0), lines, picture)
        if proof := _proof(context):
            _table(canvas, FRect(picture.x + 8, picture.y, 470, 0), proof, picture)

    def _draw_explained(self, canvas: Canvas, context: Context, frame: Frame) -> None:
        detector = context.eyes.detector
        if self._job and self._job.done():
            self._explained, self._job = self._job.result(), None
        is_new = not self._asked or self._asked[0] is not frame or self._asked[1] is not detector
        if not self._job and is_new:
            self._asked = frame, detector
            self._job = self._explainer.submit(_page, detector, frame.picture)
        if self._explained is not None:
            canvas.box(PAGE.inflate(4, 4), theme.NIGHT, 1)
            canvas.picture(self._explained, PAGE)
            _trace(canvas, self._motion, frame.captured_at)
            state = "frozen: Z goes on" if self.frozen else "Z freezes"
            _table(
                canvas,
                FRect(PAGE.x + 4, PAGE.y + 4, 330, 0),
                [f"{context.eyes.weights.name}   {state}"],
                PAGE,
            )


def _proof(context: Context) -> list[str]:
    """That the computer chose first. A void round keeps its secret."""
    engine, lines = context.engine, []
    if engine.record and (opened := engine.record.commitment):
        lines.append(f"last: {opened.digest} = SHA-256 of {opened.text}")
    if engine.has_started and (sealed := engine.mode.commitment) and not engine.round.ruling:
        lines.append(f"sealed: SHA-256 {sealed.digest}")
    return lines


def _trace(canvas: Canvas, motion: Motion, now: float) -> None:
    canvas.box(TRACE, theme.SLATE)
    canvas.text(
        "The swing in play, and its landings",
        (TRACE.x + 10, TRACE.y + 12),
        15,
        theme.MUTED,
        "midleft",
    )
    path = [point for point in motion.path if now - point.at < TRACE_SECONDS]
    if len(path) < 2:
        return
    top = min(point.depth for point in path)
    span = max(0.5, max(point.depth for point in path) - top)

    def place(at: float, depth: float) -> tuple[float, float]:
        x = TRACE.right - 10 - (now - at) / TRACE_SECONDS * (TRACE.w - 20)
        return x, TRACE.y + 26 + (depth - top) / span * (TRACE.h - 36)

    canvas.stroke([place(point.at, point.depth) for point in path], theme.SKY, 2)
    for stroke in motion.strokes:
        if now - stroke.landed_at < TRACE_SECONDS:
            canvas.disc(place(stroke.landed_at, stroke.bottom), 6, theme.GOLD)


def _table(canvas: Canvas, corner: FRect, lines: list[str], room: FRect) -> None:
    area = FRect(corner.topleft, (corner.w, LINE * len(lines) + 14)).clamp(room)
    canvas.veil(area)
    for row, line in enumerate(lines):
        canvas.text(
            line, (area.x + 10, area.y + 6 + LINE * row), 16, anchor="topleft", widest=area.w - 16
        )
