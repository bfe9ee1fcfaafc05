"""The game with its keys and menus taken away, and its faults mended without help."""

import sys
from collections.abc import Sequence
from functools import partial

import pygame

from janken.hands import Observation
from janken.storage.booth import BoothRecord
from janken.storage.history import ICONS
from janken.ui.booth import scenes
from janken.ui.booth.visits import Visits
from janken.ui.canvas import Canvas
from janken.ui.context import Context
from janken.ui.game import Game, describe

RESTART_SECONDS = 2.0


class BoothGame(Game):
    def __init__(self, context: Context, record: BoothRecord) -> None:
        context.is_booth, context.icon = True, ICONS[0]
        context.eyes.use_taught(None)  # the owner's hand is not a visitor's
        self.visits = visits = Visits(context, record)
        self._restart_at: float | None = None
        super().__init__(
            context,
            "title",
            {
                "title": partial(scenes.AttractScene, visits=visits),
                "play": partial(scenes.BoothPlayScene, visits=visits),
                "resume": partial(scenes.BoothPlayScene, visits=visits, resumes=True),
                "pause": partial(scenes.StillThereScene, visits=visits),
                "summary": partial(scenes.BoothSummaryScene, visits=visits),
                "icons": partial(scenes.BoothIconScene, visits=visits),
            },
        )

    def step(self, events: Sequence[pygame.Event], canvas: Canvas) -> None:
        pipeline = self.context.eyes.pipeline
        if pipeline.error and self._restart_at is None:
            print(f"janken: restarting after {describe(pipeline.error)}", file=sys.stderr)
            self._restart_at = pipeline.now() + RESTART_SECONDS
        elif self._restart_at is not None and pipeline.now() >= self._restart_at:
            self._restart_at = None
            self.context.eyes.retrack()
            pipeline.restart()
            self.context.go("title")
        super().step(events, canvas)
        self.pass_on(self.visits.record.notices)

    def asks_to_quit(self, events: Sequence[pygame.Event]) -> bool:
        """Ctrl+Shift+Q, or a signal: that sends QUIT without closing the window first."""
        kinds = {event.type for event in events}
        return (pygame.QUIT in kinds and pygame.WINDOWCLOSE not in kinds) or any(
            event.type == pygame.KEYDOWN
            and event.key == pygame.K_q
            and event.mod & pygame.KMOD_CTRL
            and event.mod & pygame.KMOD_SHIFT
            for event in events
        )

    def heeded(self, seen: Observation) -> Observation:
        return self.visits.in_zone(seen)

    def handle(self, event: pygame.Event, canvas: Canvas) -> None:
        """Visitors have no keys and no mouse."""

    def draw_key_hints(self, canvas: Canvas) -> None: ...
