"""The window and its loop."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

import pygame

from janken.errors import InputError
from janken.hush import libraries_hushed
from janken.paths import ASSETS
from janken.ui.canvas import Canvas, forget_surfaces
from janken.ui.game import Game, describe
from janken.ui.theme import PAGE_WH

FRAMES_A_SECOND = 60
SMALLEST_WH = (480, 270)


@contextmanager
def open_window() -> Iterator[pygame.Window]:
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
        desktop = pygame.display.get_desktop_sizes()[0]
        scale = min(1.0, *(0.92 * room / side for room, side in zip(desktop, PAGE_WH, strict=True)))
        window = pygame.Window("Janken", [round(side * scale) for side in PAGE_WH], resizable=True)
        window.minimum_size = SMALLEST_WH
        window.set_icon(pygame.image.load(ASSETS / "art" / "icon-scissors.webp"))
        window.get_surface()
    except pygame.error as error:
        raise InputError(f"cannot open a window ({error}); --headless plays without one") from error
    try:
        yield window
    finally:
        forget_surfaces()
        pygame.quit()


def run(window: pygame.Window, game: Game, full_screen: bool) -> None:
    clock = pygame.time.Clock()
    if full_screen:
        window.set_fullscreen(desktop=True)
    try:
        while not game.is_finished:
            events = pygame.event.get()
            keys = [event.key for event in events if event.type == pygame.KEYDOWN]
            if pygame.K_ESCAPE in keys or any(
                e.type in (pygame.QUIT, pygame.WINDOWCLOSE) for e in events
            ):
                break
            if pygame.K_f in keys or pygame.K_F11 in keys:
                full_screen = not full_screen
                window.set_fullscreen(desktop=True) if full_screen else window.set_windowed()
            canvas = Canvas(window.get_surface())
            game.step(events, canvas)
            game.draw(canvas)
            window.flip()
            game.overlay.note_drawn(game.context)
            clock.tick(FRAMES_A_SECOND)
    finally:
        game.scene.leave()
    if error := game.context.pipeline.error:
        raise InputError(f"the picture stopped: {describe(error)}") from error
