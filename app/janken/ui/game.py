"""One frame of the game: hand events to the scene, move it on, draw it."""

import sys
from collections.abc import Callable, Iterable

import pygame
from pygame import FRect

from janken.errors import InputError
from janken.ui import theme, widgets
from janken.ui.canvas import Canvas
from janken.ui.context import Context, Route
from janken.ui.overlay import Overlay
from janken.ui.scenes.base import Scene
from janken.ui.scenes.play import PlayScene
from janken.ui.scenes.settings import SettingsScene
from janken.ui.scenes.stats import StatsScene
from janken.ui.scenes.summary import SummaryScene
from janken.ui.scenes.teach import LearningScene, LessonScene, TeachScene
from janken.ui.scenes.title import TitleScene

CLOCK_JUMP_SECONDS = 0.6
SETTLING_SECONDS = 1.0  # a window that opens under a resting pointer is told that it moved
TOAST = FRect(theme.BANNER.x, theme.CAMERA.bottom - 78, theme.BANNER.w, 64)
SCENES: dict[Route, Callable[[Context], Scene]] = {
    "title": TitleScene,
    "settings": SettingsScene,
    "play": PlayScene,
    "summary": SummaryScene,
    "stats": StatsScene,
    "teach": TeachScene,
    "lesson": LessonScene,
    "learning": LearningScene,
}


class Game:
    def __init__(self, context: Context, first: Route, debug: bool) -> None:
        self.context, self.overlay = context, Overlay(debug)
        context.now = context.pipeline.now()
        self.scene = SCENES[first](context)
        self._told: set[object] = set()

    @property
    def is_finished(self) -> bool:
        return self.context.session.is_finished and self.scene.may_quit

    def step(self, events: Iterable[pygame.Event], canvas: Canvas) -> None:
        context = self.context
        before, context.now = context.now, context.pipeline.now()
        if context.pipeline.error:
            return
        if context.now - before > CLOCK_JUMP_SECONDS:
            self.scene.interrupt()
        for seen in context.pipeline.poll():
            context.seen = seen
            self.scene.see(seen)
            self._follow_route()
        for event in events:
            self._handle(event, canvas)
            self._follow_route()
        self.scene.update()
        self._follow_route()
        self._pass_on_notices()

    def _follow_route(self) -> None:
        if route := self.context.route:
            self.context.route = None
            self.scene.leave()
            self.scene = SCENES[route](self.context)

    def _pass_on_notices(self) -> None:
        notices = self.context.history.notices
        while notices:
            if (notice := notices.pop(0)) not in self._told:
                self._told.add(notice)
                self.context.tell(notice.key, notice.detail)
                print(f"janken: {self.context.toast[0]}", file=sys.stderr)

    def _handle(self, event: pygame.Event, canvas: Canvas) -> None:
        if event.type == pygame.KEYDOWN:
            self._press(event.key)
        elif (
            event.type == pygame.MOUSEMOTION
            and any(event.rel)
            and self.context.now > SETTLING_SECONDS
        ):
            self.scene.point(canvas.on_page(event.pos), is_click=False)
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            self.scene.point(canvas.on_page(event.pos), is_click=True)

    def _press(self, key: int) -> None:
        context = self.context
        match key:
            case pygame.K_d:
                self.overlay.is_shown = not self.overlay.is_shown
            case pygame.K_l:
                context.next_language()
            case pygame.K_c:
                context.next_camera()
            case pygame.K_m | pygame.K_BACKSPACE:
                context.to_menu()
            case pygame.K_v if not context.can_see and not context.by_keyboard:
                context.start_demo()
            case pygame.K_k if not context.can_see and not isinstance(self.scene, PlayScene):
                context.start("match")
                context.by_keyboard = True
            case _:
                self.scene.press(key)

    def draw(self, canvas: Canvas) -> None:
        context, say = self.context, self.context.say
        canvas.surface.fill(theme.NIGHT)
        canvas.text(
            say("keys_always"), (theme.PANEL.right, theme.FOOTER_Y), 17, theme.MUTED, "midright"
        )
        if error := context.pipeline.error:
            widgets.message(canvas, say("worker_failed"), [describe(error)], theme.CORAL)
            return
        self.scene.draw(canvas)
        canvas.text(
            say(self.scene.keys), (theme.CAMERA.x, theme.FOOTER_Y), 17, theme.WHITE, "midleft"
        )
        if self.overlay.is_shown:
            self.overlay.draw(canvas, context, self.scene.players)
        text, until = context.toast
        if context.now < until:
            canvas.veil(TOAST)
            canvas.text(text, TOAST.center, 24)


def describe(error: Exception) -> str:
    kind = "" if isinstance(error, InputError) else f"{type(error).__name__}: "
    return " ".join(f"{kind}{error}".split())
