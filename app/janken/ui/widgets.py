"""Pieces that several scenes draw."""

from collections.abc import Sequence
from dataclasses import dataclass

from pygame import FRect, Vector2
from pygame.typing import Point

from janken.ui import theme
from janken.ui.canvas import Canvas
from janken.ui.theme import BANNER, Colour


@dataclass(frozen=True)
class Call:
    """What the banner shows, and the voice says."""

    headline: str
    detail: str = ""
    mark: str = ""  # a result, for its shape, its colour and its sound
    spoken: str = ""  # the key of a recording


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


def banner(canvas: Canvas, call: Call) -> None:
    """A result fills it with its colour, to be read from across the room."""
    ink = theme.NIGHT if call.mark else theme.GOLD
    canvas.box(BANNER, theme.OF_RESULT[call.mark] if call.mark else theme.SLATE)
    size, room = (
        72 if call.mark or len(call.headline) < 8 else 54,
        BANNER.w - (150 if call.mark else 50),
    )
    detail_width = min(canvas.text_width(call.detail, 30), room * 0.45)
    gap = 36 if call.detail else 0
    width = min(canvas.text_width(call.headline, size), room - detail_width - gap)
    left, y = BANNER.centerx - (width + gap + detail_width) / 2, BANNER.centery - 2
    if call.mark:
        left += 50
        canvas.disc((left - 58, BANNER.centery), 41, theme.NIGHT)
        result_mark(canvas, call.mark, (left - 58, BANNER.centery), 50)
    canvas.text(call.headline, (left, y), size, ink, "midleft", width + 2)
    detail_ink = theme.NIGHT if call.mark else theme.WHITE
    canvas.text(
        call.detail, (left + width + gap, y + 4), 30, detail_ink, "midleft", detail_width + 2
    )


def message(
    canvas: Canvas, room: FRect, headline: str, lines: Sequence[str], colour: Colour = theme.GOLD
) -> None:
    top = room.centery - 38 * len(lines)
    canvas.text(headline, (room.centerx, top - 8), 46, colour, widest=room.w - 40)
    for row, line in enumerate(lines):
        canvas.text(line, (room.centerx, top + 76 * (row + 1)), 26, widest=room.w - 40, wraps=True)


def bubble(canvas: Canvas, area: FRect, text: str, tail_x: float) -> None:
    canvas.box(area, theme.WHITE, 22)
    canvas.stroke([(tail_x + 12, area.bottom - 6), (tail_x, area.bottom + 8)], theme.WHITE, 14)
    canvas.text(text, (area.centerx, area.centery - 1), 30, theme.NIGHT, widest=area.w - 28)


def heading(canvas: Canvas, text: str) -> None:
    canvas.text(text, theme.HEADER.midleft, 40, anchor="midleft", widest=theme.CAMERA.w)


def subheading(canvas: Canvas, text: str) -> None:
    canvas.text(text, theme.HEADER.midright, 26, theme.MUTED, "midright", theme.PANEL.w)
