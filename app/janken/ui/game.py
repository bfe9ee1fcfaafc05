"""One frame of the game: hand events to the scene, move it on, draw it."""

import sys
from collections.abc import Callable, Mapping, Sequence
from functools import partial

import pygame

from janken.errors import InputError
from janken.hands import Observation
from janken.storage.database import Notice
from janken.ui import theme, widgets
from janken.ui.canvas import Canvas
from janken.ui.context import Context, Route
from janken.ui.overlay import EXPLAINED, Overlay
from janken.ui.scenes import play, players, practice, teach, title
from janken.ui.scenes.base import Scene
from janken.ui.scenes.settings import SettingsScene
from janken.ui.scenes.stats import StatsScene
from janken.ui.scenes.summary import SummaryScene

CLOCK_JUMP_SECONDS = 0.6
SETTLING_SECONDS = 1.0  # a window that opens under a resting pointer is told that it moved
SCENES: dict[Route, Callable[[Context], Scene]] = {
    "title": title.TitleScene,
    "games": title.GamesScene,
    "opponents": title.OpponentsScene,
    "practice": practice.PracticeScene,
    "practice_round": practice.PracticeRoundScene,
    "players": players.PlayersScene,
    "icons": players.IconsScene,
    "new_player": partial(players.IconsScene, is_new=True),
    "settings": SettingsScene,
    "play": play.PlayScene,
    "pause": play.PauseScene,
    "resume": partial(play.PlayScene, resumes=True),
    "summary": SummaryScene,
    "stats": StatsScene,
    "teach": teach.TeachScene,
    "lesson": teach.LessonScene,
    "learning": teach.LearningScene,
}


class Game:
    def __init__(
        self,
        context: Context,
        first: Route,
        scenes: Mapping[Route, Callable[[Context], Scene]] = SCENES,
    ) -> None:
        self.context, self.overlay = context, Overlay()
        self.is_full_screen = self._has_quit = False
        self._scenes = scenes
        context.now = context.eyes.pipeline.now()
        self.scene = scenes[first](context)
        self._told: set[object] = set()

    @property
    def is_finished(self) -> bool:
        return self._has_quit or (self.context.engine.is_finished and self.scene.may_quit)

    def step(self, events: Sequence[pygame.Event], canvas: Canvas) -> None:
        context, pipeline = self.context, self.context.eyes.pipeline
        before, context.now = context.now, pipeline.now()
        if self.asks_to_quit(events):
            self._has_quit = True
        if pipeline.error or self._has_quit:
            return
        if context.now - before > CLOCK_JUMP_SECONDS:
            self.scene.interrupt()
        for seen in pipeline.poll():
            if context.eyes.pipeline is pipeline and not self.overlay.frozen:
                context.seen = self.heeded(seen)
                self.scene.see(context.seen)
                self._follow_route()
        for event in events:
            self.handle(event, canvas)
            self._follow_route()
        if not self.overlay.frozen:
            self.scene.update()
        self._follow_route()
        self.pass_on(context.history.notices)
        if pipeline.is_slow and "slow" not in self._told:
            self._told.add("slow")
            context.tell("advice_slow")

    def asks_to_quit(self, events: Sequence[pygame.Event]) -> bool:
        if any(event.type in (pygame.QUIT, pygame.WINDOWCLOSE) for event in events):
            return True
        is_escape = any(e.type == pygame.KEYDOWN and e.key == pygame.K_ESCAPE for e in events)
        return is_escape and bool(self.context.eyes.pipeline.error or self.scene.escape())

    def heeded(self, seen: Observation) -> Observation:
        """The hands that count."""
        return seen

    def _follow_route(self) -> None:
        if route := self.context.route:
            self.context.route = None
            self.scene.leave()
            self.overlay.frozen = None
            self.scene = self._scenes[route](self.context)

    def pass_on(self, notices: list[Notice]) -> None:
        while notices:
            if (notice := notices.pop(0)) not in self._told:
                self._told.add(notice)
                self.context.tell(notice.key, notice.detail)
                print(f"janken: {self.context.toast[0]}", file=sys.stderr)

    def handle(self, event: pygame.Event, canvas: Canvas) -> None:
        if event.type == pygame.KEYDOWN:
            self._press(event.key)
        elif event.type == pygame.MOUSEMOTION:
            if any(event.rel) and self.context.now > SETTLING_SECONDS:
                self.scene.point(canvas.on_page(event.pos), is_click=False)
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            self.scene.point(canvas.on_page(event.pos), is_click=True)
        elif event.type == pygame.MOUSEWHEEL and event.y:
            self.scene.press(pygame.K_UP if event.y > 0 else pygame.K_DOWN)

    def _press(self, key: int) -> None:
        context, is_blind = self.context, not self.context.eyes.can_see
        match key:
            case pygame.K_d:
                self.overlay.next_level()
            case pygame.K_z if self.scene.shows_camera and self.overlay.level == EXPLAINED:
                self.scene.interrupt()
                self.overlay.toggle_freeze(context)
            case pygame.K_w if context.eyes.next_weights():
                context.tell("weights_chosen", context.eyes.weights.name)
            case pygame.K_f | pygame.K_F11:
                self.is_full_screen = not self.is_full_screen
            case pygame.K_l:
                context.next_language()
            case pygame.K_c:
                context.next_camera()
            case pygame.K_m | pygame.K_BACKSPACE:
                self.scene.back()
            case pygame.K_v if is_blind and context.offer == "offer":
                context.start_demo()
            case pygame.K_k if is_blind and context.offer:
                if not context.is_in_game:
                    context.start("match")
                context.engine.by_keyboard = True
            case _:
                self.scene.press(key)

    def draw(self, canvas: Canvas) -> None:
        context, say = self.context, self.context.say
        canvas.surface.fill(theme.NIGHT)
        if error := context.eyes.pipeline.error:
            widgets.message(
                canvas,
                theme.CAMERA.union(theme.PANEL),
                say("worker_failed"),
                [describe(error)],
                theme.CORAL,
            )
            return
        self.scene.draw(canvas)
        if self.scene.shows_camera:
            self.overlay.draw(canvas, context, self.scene.players, self.scene.motion)
        text, until = context.toast
        if context.now < until:
            canvas.box(theme.BANNER.move_to(top=theme.FOOTER_Y - 13, h=28), theme.SKY, 6)
            canvas.text(text, (theme.BANNER.centerx, theme.FOOTER_Y), 20, theme.NIGHT)
        else:
            self.draw_key_hints(canvas)

    def draw_key_hints(self, canvas: Canvas) -> None:
        say, y = self.context.say, theme.FOOTER_Y
        canvas.text(say(self.scene.keys), (theme.BANNER.x, y), 17, theme.WHITE, "midleft")
        canvas.text(say("keys_always"), (theme.BANNER.right, y), 17, theme.MUTED, "midright")


def describe(error: Exception) -> str:
    kind = "" if isinstance(error, InputError) else f"{type(error).__name__}: "
    return " ".join(f"{kind}{error}".split())
