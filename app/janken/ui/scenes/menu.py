"""A list of choices, worked by hand, keyboard or mouse."""

from abc import abstractmethod
from collections.abc import Callable

import pygame
from pygame import FRect, Vector2

from janken.hands import Hand, Observation
from janken.ui import theme, widgets
from janken.ui.canvas import Canvas
from janken.ui.context import Context
from janken.ui.scenes.base import Scene
from janken.ui.theme import PANEL

Item = tuple[str, Callable[[], object]]
CHOOSING_KEYS = (pygame.K_SPACE, pygame.K_RETURN, pygame.K_KP_ENTER)
MOVING_KEYS = {pygame.K_UP: -1, pygame.K_DOWN: 1, pygame.K_TAB: 1}
ROW, GAP = 64, 10


def option_after(current: str, options: tuple[str, ...]) -> str:
    return options[(options.index(current) + 1) % len(options)]


class MenuScene(Scene):
    keys = "keys_menu"

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.selected = 0
        self.hold = self.new_hold(Hand.ROCK, Hand.SCISSORS)

    @abstractmethod
    def items(self) -> list[Item]: ...

    def back_item(self) -> Item:
        return self.context.say("menu_back"), self.context.to_menu

    @property
    def players(self) -> list[int]:
        return [self.hold.track] if self.hold.track else []

    def see(self, seen: Observation) -> None:
        held = self.hold.see(seen)
        if held is Hand.ROCK:
            self._choose()
        elif held is Hand.SCISSORS:
            self._select(self.selected + 1)

    def press(self, key: int) -> None:
        if key in CHOOSING_KEYS:
            self._choose()
        elif key in MOVING_KEYS:
            self._select(self.selected + MOVING_KEYS[key])

    def point(self, at: Vector2, *, is_click: bool) -> None:
        for row, place in enumerate(self.places()):
            if place.collidepoint(at):
                self._select(row)
                if is_click:
                    self._choose()

    def places(self) -> list[FRect]:
        count = len(self.items())
        top = PANEL.bottom - 16 - count * (ROW + GAP) + GAP
        return [FRect(PANEL.x + 16, top + i * (ROW + GAP), PANEL.w - 32, ROW) for i in range(count)]

    def _select(self, row: int) -> None:
        row %= len(self.items())
        if row != self.selected:
            self.selected = row
            self.context.sounds.play("move")

    def _choose(self) -> None:
        if self.context.route is None:
            items = self.items()
            self.context.sounds.play("beat")
            self.hold = self.new_hold(Hand.ROCK, Hand.SCISSORS)
            items[self.selected % len(items)][1]()
            self.selected = min(self.selected, len(self.items()) - 1)

    def draw_menu(self, canvas: Canvas) -> None:
        canvas.box(PANEL, theme.SLATE)
        for row, ((label, _), place) in enumerate(zip(self.items(), self.places(), strict=True)):
            is_selected = row == self.selected
            canvas.box(place, theme.GOLD if is_selected else theme.RAISED)
            ink = theme.NIGHT if is_selected else theme.WHITE
            canvas.text(label, (place.x + 62, place.centery), 27, ink, "midleft", place.w - 74)
            if is_selected:
                canvas.art("icon-rock", (place.x + 32, place.centery - 8), 62)

    def draw_hand_controls(self, canvas: Canvas, headline: str = "hold_to_choose") -> None:
        if self.context.can_see:
            widgets.hold_ring(canvas, self.context, self.hold)
            detail = self.context.say("hold_to_move") if len(self.items()) > 1 else ""
            if self.hold.is_stale and self.hold.shape is Hand.ROCK:
                headline = "hold_afresh"
            widgets.prompt(canvas, self.context.say(headline), detail)
