"""A list of choices, worked by hand, keyboard or mouse."""

from abc import abstractmethod
from collections.abc import Callable
from typing import NamedTuple

import pygame
from pygame import FRect, Vector2

from janken.hands import Hand, Observation
from janken.ui import camera_view, theme, widgets
from janken.ui.canvas import Canvas
from janken.ui.context import Context
from janken.ui.scenes.base import Scene
from janken.ui.theme import PANEL
from janken.ui.widgets import Call

CHOOSING_KEYS = (pygame.K_SPACE, pygame.K_RETURN, pygame.K_KP_ENTER)
MOVING_KEYS = {pygame.K_UP: -1, pygame.K_DOWN: 1, pygame.K_TAB: 1}
ROW, GAP, SHOWN_ROWS = 62, 8, 7


class Item(NamedTuple):
    label: str
    choose: Callable[[], object] | None  # None while it is locked
    face: str = ""
    is_starred: bool = False


class MenuScene(Scene):
    keys = "keys_menu"
    title = "title"
    prompt = "hold_to_choose"

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.selected = self._first_shown = 0
        self.hold = self.new_hold(Hand.ROCK, Hand.SCISSORS)

    @abstractmethod
    def items(self) -> list[Item]: ...

    def back_item(self) -> Item:
        return Item(self.context.say("menu_back"), self.context.to_menu)

    @property
    def players(self) -> list[int]:
        return [self.hold.track] if self.hold.track else []

    def see(self, seen: Observation) -> None:
        held = self.hold.see(seen)
        if held is Hand.ROCK:
            self._choose()
        elif held is Hand.SCISSORS:
            self._move(1)

    def press(self, key: int) -> None:
        if key in CHOOSING_KEYS:
            self._choose()
        elif key in MOVING_KEYS:
            self._move(MOVING_KEYS[key])

    def point(self, at: Vector2, *, is_click: bool) -> None:
        for row, place in self.places().items():
            if place.collidepoint(at) and self.items()[row].choose:
                self._select(row)
                if is_click:
                    self._choose()

    def places(self) -> dict[int, FRect]:
        """Of the rows that are in view."""
        count = len(self.items())
        rows = range(self._first_shown, min(count, self._first_shown + SHOWN_ROWS))
        top = PANEL.bottom - 14 - len(rows) * (ROW + GAP) + GAP
        width = PANEL.w - (40 if count > SHOWN_ROWS else 28)
        return {
            row: FRect(PANEL.x + 14, top + i * (ROW + GAP), width, ROW)
            for i, row in enumerate(rows)
        }

    def _move(self, step: int) -> None:
        items = self.items()
        rows = [(self.selected + step * far) % len(items) for far in range(1, len(items) + 1)]
        self._select(next(row for row in rows if items[row].choose))
        lowest = max(0, self.selected - SHOWN_ROWS + 1)
        self._first_shown = min(max(self._first_shown, lowest), self.selected)

    def _select(self, row: int) -> None:
        if row != self.selected:
            self.selected = row
            self.context.sounds.play("move")

    def _choose(self) -> None:
        items = self.items()
        if self.context.route is None and (choose := items[self.selected % len(items)].choose):
            self.context.sounds.play("beat")
            self.hold = self.new_hold(Hand.ROCK, Hand.SCISSORS)
            choose()
            self.selected = min(self.selected, len(self.items()) - 1)

    def draw(self, canvas: Canvas) -> None:
        widgets.heading(canvas, self.context.say(self.title))
        self.draw_camera(canvas)
        self.draw_menu(canvas)
        self.draw_prompt(canvas)

    def tags(self) -> dict[int, camera_view.Tag]:
        hands = [hand for hand in self.context.seen.hands if hand.track in self.players]
        return {hand.track: camera_view.shape_tag(self.context, hand) for hand in hands}

    def draw_camera(self, canvas: Canvas) -> None:
        context = self.context
        camera_view.draw_picture(canvas, context)
        camera_view.draw_hands(canvas, context, self.tags())
        camera_view.draw_hold(canvas, context, self.hold)

    def draw_menu(self, canvas: Canvas) -> None:
        canvas.box(PANEL, theme.SLATE)
        items = self.items()
        for row, place in self.places().items():
            item, is_selected = items[row], row == self.selected
            canvas.box(place, theme.GOLD if is_selected else theme.RAISED)
            ink = theme.NIGHT if is_selected else theme.WHITE if item.choose else theme.DIM
            room = place.w - (140 if item.face else 80)
            canvas.text(item.label, (place.x + 66, place.centery - 1), 31, ink, "midleft", room)
            if is_selected:
                canvas.art("icon-rock", (place.x + 34, place.centery - 8), 62)
            elif item.is_starred or not item.choose:
                canvas.drawing("star" if item.choose else "lock", (place.x + 34, place.centery), 40)
            if item.face:
                mood = "glad" if is_selected else "calm"
                canvas.face(item.face, (place.right - 38, place.centery - 1), 60, mood)
        if len(items) > SHOWN_ROWS:
            step = (PANEL.h - 28) / len(items)
            bar = FRect(
                PANEL.right - 17, PANEL.y + 14 + step * self._first_shown, 8, step * SHOWN_ROWS
            )
            canvas.box(bar, theme.MUTED, 4)

    def draw_prompt(self, canvas: Canvas) -> None:
        say = self.context.say
        if self.context.eyes.can_see:
            is_stale = self.hold.is_stale and self.hold.shape is Hand.ROCK
            detail = say("hold_to_move") if len(self.items()) > 1 else ""
            widgets.banner(canvas, Call(say("hold_afresh" if is_stale else self.prompt), detail))
