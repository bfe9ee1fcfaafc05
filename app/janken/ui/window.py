"""The window and its loop."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

import pygame

from janken.errors import InputError
from janken.hush import libraries_hushed
from janken.paths import ASSETS
from janken.ui.canvas import Canvas, forget_surfaces
from janken.ui.game import Game, describe
from janken.ui.theme import PAGE_WH

SMALLEST_WH = (480, 270)
DESKTOP_MARGIN_WH = (48, 80)  # on each side, in points: a taskbar, the Dock or a title bar fits


def _pixels_a_point(window: pygame.Window) -> float:
    return window.get_surface().width / window.size[0]


def _opening_size(desktop_wh: tuple[float, float]) -> list[int]:
    sides = zip(desktop_wh, DESKTOP_MARGIN_WH, PAGE_WH, strict=True)
    scale = min(1.0, *((room - 2 * margin) / side for room, margin, side in sides))
    return [round(side * scale) for side in PAGE_WH]


@contextmanager
def open_window() -> Iterator[pygame.Window]:
    # Windows then behaves as macOS does: sizes and the mouse are in points, the surface in pixels.
    os.environ.setdefault("SDL_WINDOWS_DPI_SCALING", "1")
    try:
        with libraries_hushed():
            pygame.display.init()
        if pygame.display.get_driver() in ("offscreen", "dummy") and not os.getenv(
            "SDL_VIDEODRIVER"
        ):
            raise pygame.error("there is no display")  # SDL would play on where nobody can see
        if pygame.display.get_driver() == "x11":  # copying through OpenGL costs more than it saves
            os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
        pygame.font.init()
        window = pygame.Window("Janken", resizable=True, allow_high_dpi=True, hidden=True)
        width, height = pygame.display.get_desktop_sizes()[0]
        scale = _pixels_a_point(window) if sys.platform == "win32" else 1  # only there in pixels
        window.size = _opening_size((width / scale, height / scale))
        window.position = pygame.WINDOWPOS_CENTERED
        window.minimum_size = SMALLEST_WH
        window.set_icon(pygame.image.load(ASSETS / "art" / "icon-scissors.webp"))
        window.show()
        window.get_surface()
        pygame.key.stop_text_input()  # or a Japanese IME takes the letter keys
        pygame.display.set_allow_screensaver(False)  # a player touches no key for minutes
    except pygame.error as error:
        raise InputError(f"cannot open a window ({error}); --headless plays without one") from error
    try:
        yield window
    finally:
        forget_surfaces()
        pygame.quit()


def _events(window: pygame.Window) -> list[pygame.Event]:
    """With the mouse in the surface's pixels."""
    events = pygame.event.get()
    for event in events:
        if event.type == pygame.WINDOWFOCUSGAINED:
            pygame.key.stop_text_input()  # SDL turns the IME off only in a window with the focus
        elif hasattr(event, "pos"):
            event.pos = pygame.Vector2(event.pos) * _pixels_a_point(window)
    return events


def run(window: pygame.Window, game: Game) -> None:
    clock, is_full_screen = pygame.time.Clock(), False
    try:
        while not game.is_finished:
            if is_full_screen != game.is_full_screen:
                is_full_screen = game.is_full_screen
                window.set_fullscreen(desktop=True) if is_full_screen else window.set_windowed()
            events = _events(window)
            canvas = Canvas(window.get_surface())
            game.step(events, canvas)
            game.draw(canvas)
            window.flip()
            game.overlay.note_drawn(game.context)
            clock.tick(game.scene.frames_a_second)
    finally:
        game.scene.leave()
    if error := game.context.eyes.pipeline.error:
        raise InputError(f"the picture stopped: {describe(error)}") from error
