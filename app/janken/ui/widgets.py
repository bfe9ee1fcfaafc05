"""Pieces that several scenes draw."""

import sys
from collections.abc import Collection

from pygame import FRect, Vector2
from pygame.typing import Point

from janken.game.gestures import Hold
from janken.ui import theme
from janken.ui.canvas import Canvas
from janken.ui.context import Context
from janken.ui.theme import BANNER, CAMERA, Colour
from janken.vision.capture.camera import CameraState

STALE_BOX_SECONDS = 3.0


def result_mark(canvas: Canvas, result: str, centre: Point, size: float) -> None:
    """Circle, cross, triangle and dash, so that no result depends on colour."""
    colour, line, middle = theme.OF_RESULT[result], size / 6, Vector2(centre)
    shapes: dict[str, list[list[Point]]] = {
        "win": [],
        "lose": [[(-1, -1), (1, 1)], [(-1, 1), (1, -1)]],
        "draw": [[(0, -1), (1.1, 0.9), (-1.1, 0.9), (0, -1)]],
        "void": [[(-1, 0), (1, 0)]],
    }
    for corners in shapes[result]:
        canvas.stroke([middle + Vector2(corner) * size * 0.38 for corner in corners], colour, line)
    if result == "win":
        canvas.disc(centre, size / 2, colour, line)


def banner(
    canvas: Canvas, headline: str, detail: str = "", colour: Colour = theme.WHITE, mark: str = ""
) -> None:
    canvas.veil(BANNER)
    y = BANNER.centery - (22 if detail else 4)
    room = BANNER.w - (170 if mark else 50)
    if mark:
        width = min(canvas.text_width(headline, 92), room)
        result_mark(canvas, mark, (BANNER.centerx - width / 2 - 12, y + 4), 78)
    canvas.text(headline, (BANNER.centerx + (52 if mark else 0), y), 92, colour, widest=room)
    canvas.text(detail, (BANNER.centerx, BANNER.bottom - 28), 28)


def prompt(canvas: Canvas, headline: str, detail: str = "") -> None:
    area = FRect(BANNER.x, BANNER.y, BANNER.w, 96)
    canvas.veil(area)
    canvas.text(headline, (area.centerx, area.y + (33 if detail else 46)), 38, theme.GOLD)
    canvas.text(detail, (area.centerx, area.y + 74), 20)


def message(canvas: Canvas, headline: str, lines: list[str], colour: Colour = theme.GOLD) -> None:
    """In the middle of the camera's place."""
    area = FRect(0, 0, BANNER.w, 125 + 48 * len(lines)).move_to(center=CAMERA.center)
    canvas.veil(area)
    canvas.text(headline, (area.centerx, area.y + 58), 54, colour, widest=area.w - 40)
    for row, line in enumerate(lines):
        canvas.text(line, (area.centerx, area.y + 128 + 48 * row), 26, widest=area.w - 40)


def camera_picture(canvas: Canvas, context: Context) -> None:
    canvas.box(CAMERA, theme.SLATE)
    frame = context.pipeline.frame
    if frame and context.can_see:
        context.mirror.draw(canvas, frame)
        canvas.box(CAMERA.inflate(14, 14), theme.NIGHT, 21, 8)  # rounds the corners


def camera_view(canvas: Canvas, context: Context, players: Collection[int] | None = None) -> None:
    """The picture with its hands boxed, or why there is none. Only `players` get a label."""
    camera_picture(canvas, context)
    state = context.pipeline.state
    if state is not CameraState.LIVE:
        lines = [context.say(f"advice_{state}")]
        if state is CameraState.MISSING and sys.platform == "darwin":
            lines.append(context.say("advice_permission"))
        message(canvas, context.say(f"camera_{state}"), [*lines, context.say("offer")])
    elif context.now - context.seen.captured_at < STALE_BOX_SECONDS:
        for hand in context.seen.hands:
            place = context.mirror.place_of(hand.box_xyxy)
            if players and hand.track not in players:
                canvas.box(place, theme.MUTED, 10, 2)
                continue
            colour, name = theme.OF_CLASS[hand.label], context.say(hand.label)
            tag = FRect(place.x, place.y - 40, canvas.text_width(name, 26) + 24, 38).clamp(CAMERA)
            if tag.colliderect(BANNER):
                tag = tag.move_to(top=place.bottom + 2).clamp(CAMERA)
            canvas.box(place, colour, 10, 4)
            canvas.box(tag, colour, 8)
            canvas.text(name, tag.center, 26, theme.NIGHT)


def hold_ring(canvas: Canvas, context: Context, hold: Hold) -> None:
    for hand in context.seen.hands:
        if hand.track == hold.track and hold.progress and hold.shape and context.can_see:
            place = context.mirror.place_of(hand.box_xyxy)
            radius = min(max(place.size) * 0.75, 200)
            centre = FRect(0, 0, 2 * radius + 16, 2 * radius + 16).move_to(center=place.center)
            canvas.ring(
                centre.clamp(CAMERA).center, radius, hold.progress, theme.OF_CLASS[hold.shape]
            )


def heading(canvas: Canvas, text: str) -> None:
    canvas.text(text, theme.HEADER.midleft, 40, anchor="midleft")
