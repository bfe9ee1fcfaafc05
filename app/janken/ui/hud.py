"""What stands about the picture in a game: the score, the chant, the computer's hand."""

import math
from collections.abc import Sequence

from pygame import FRect
from pygame.typing import Point

from janken.game.conductor import Conductor
from janken.game.modes.base import Record
from janken.hands import HANDS, Hand
from janken.ui import theme, widgets
from janken.ui.canvas import Canvas
from janken.ui.context import Context
from janken.ui.theme import BANNER, CAMERA, HEADER, PANEL
from janken.vision.capture.demo import OPENING_SECONDS, opening_picture

STAGE = FRect(PANEL.x, PANEL.y, PANEL.w, 392)
LAST_ROUNDS = FRect(PANEL.x, STAGE.bottom + 10, PANEL.w, PANEL.h - STAGE.h - 10)
SHOWN_ROUNDS = 7
LINE_WORDS = 3  # of a chant with two lines
HOP_SECONDS = 0.2


def draw_score(canvas: Canvas, names: Sequence[str], score: Sequence[int], needed: int) -> None:
    x, y = HEADER.center
    canvas.text("{} – {}".format(*score), (x, y), 54)
    for name, wins, side in zip(names, score, (-1, 1), strict=True):
        canvas.text(
            name, (x + 240 * side, y), 34, anchor="midleft" if side > 0 else "midright", widest=250
        )
        for pip in range(needed):
            centre = x + side * (110 + 44 * pip), y + 2
            if pip < wins:
                canvas.drawing("star", centre, 44)
            else:
                canvas.disc(centre, 15, theme.RAISED, 4)


def draw_chant(canvas: Canvas, context: Context, conductor: Conductor) -> None:
    words, said = conductor.words, len(conductor.spoken)
    start = LINE_WORDS if len(words) >= 2 * LINE_WORDS and said > LINE_WORDS else 0
    line = words[start:] if start or len(words) < 2 * LINE_WORDS else words[:LINE_WORDS]
    texts = [context.say(f"chant_{word}") for word in line]
    canvas.box(BANNER, theme.SLATE)
    size = min(76, 76 * (BANNER.w - 40) // sum(canvas.text_width(text, 76) for text in texts))
    x = BANNER.centerx - sum(canvas.text_width(text, size) for text in texts) / 2
    for number, text in enumerate(texts, start + 1):
        is_latest = number == min(said, len(words))
        colour = theme.GOLD if is_latest else theme.WHITE if number < said else theme.DIM
        since = (
            context.now - conductor.spoken[-1].at if is_latest and context.is_lively else math.inf
        )
        hop = 10 * max(0.0, 1 - since / HOP_SECONDS)
        canvas.text(text, (x, BANNER.centery - 3 - hop), size, colour, "midleft")
        x += canvas.text_width(text, size)


def draw_glove(
    canvas: Canvas, stage: FRect, x: float, size: float, hand: Hand, opened_for: float, lift: float
) -> None:
    canvas.surface.set_clip(canvas.rect(stage))
    name = opening_picture(hand, opened_for / OPENING_SECONDS)
    canvas.art(f"glove-{name}", (x, stage.bottom - size * (0.36 + 0.14 * lift)), size)
    canvas.surface.set_clip(None)


def draw_envelope(canvas: Canvas, centre: Point, hand: Hand | None) -> None:
    """The computer's hand is sealed before the chant, and taken out after the throw."""
    canvas.drawing("envelope-open" if hand else "envelope-sealed", centre, 112)
    if hand:
        canvas.art(f"icon-{hand}", (centre[0], centre[1] - 18), 66)


def mood_after(record: Record | None, is_swinging: bool, now: float) -> str:
    """The computer's."""
    if record:
        return {"win": "sad", "lose": "glad", "draw": "surprised"}.get(record.result, "calm")
    return "keen" if is_swinging else "blink" if now % 3.7 < 0.14 else "calm"


def draw_last_rounds(
    canvas: Canvas, faces: Sequence[str], rounds: Sequence[tuple[Hand | None, Hand | None, str]]
) -> None:
    """Each round is the upper hand, the lower one, and a mark. It is where a habit shows."""
    area = LAST_ROUNDS
    canvas.box(area, theme.SLATE)
    for face, y in zip(faces, (28, 80), strict=True):
        canvas.face(face, (area.x + 34, area.y + y), 46)
    for column, (*hands, mark) in enumerate(rounds[-SHOWN_ROUNDS:]):
        x = area.x + 92 + 66 * column
        for hand, y in zip(hands, (28, 80), strict=True):
            if hand:
                canvas.art(f"icon-{hand}", (x, area.y + y), 50)
        widgets.result_mark(canvas, str(mark), (x + 27, area.y + 82), 17)


def draw_keyboard_hands(
    canvas: Canvas, context: Context, keys: Sequence[str], shown: Record | None, lift: float
) -> None:
    """In the camera's place. With two players, a chosen hand stays hidden until the throw."""
    canvas.box(CAMERA, theme.SLATE)
    for place, letters in enumerate(keys):
        x = CAMERA.x + CAMERA.w * (place + 0.5) / len(keys)
        thrown = shown.hands[place] if shown else None
        canvas.art(f"icon-{thrown or Hand.ROCK}", (x, CAMERA.y + 220 - 40 * lift), 280)
        for column, (letter, hand) in enumerate(zip(letters, HANDS, strict=True)):
            cap = FRect(0, 0, 100, 68).move_to(center=(x + 106 * (column - 1), CAMERA.bottom - 56))
            is_lit = len(keys) == 1 and context.engine.round.pressed(place) is hand
            canvas.box(cap, theme.GOLD if is_lit else theme.RAISED)
            canvas.art(f"icon-{hand}", (cap.x + 68, cap.centery), 54)
            canvas.text(
                letter, (cap.x + 24, cap.centery), 30, theme.NIGHT if is_lit else theme.WHITE
            )
