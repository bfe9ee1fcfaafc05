"""Drawing in page units, sharp at any window size."""

import math
from collections.abc import Sequence
from functools import lru_cache

import cv2
import pygame
from pygame import FRect, Rect, Surface, Vector2
from pygame.typing import Point

from janken.paths import ASSETS
from janken.ui.theme import NIGHT, PAGE_WH, WHITE, Colour
from janken.vision.arrays import Picture

FONT_FILE = ASSETS / "font" / "mplus2-bold-subset.otf"


@lru_cache(maxsize=48)
def _font(pixels: int) -> pygame.Font:
    font = pygame.Font(FONT_FILE, max(1, pixels))
    font.align = pygame.FONT_CENTER
    return font


@lru_cache(maxsize=160)
def _width(text: str, pixels: int) -> int:
    return _font(pixels).size(text)[0]


@lru_cache(maxsize=160)
def _lettering(text: str, pixels: int, colour: Colour, widest: int, wraps: bool) -> Surface:
    """Unless it `wraps`, it first shrinks to fit, by a third at most."""
    fitting = pixels * widest // max(1, _width(text, pixels))
    size = pixels if wraps else max(min(pixels, fitting), min(pixels * 2 // 3, 30))
    return _font(size).render(text, True, colour, wraplength=widest if size > fitting else 0)


@lru_cache(maxsize=32)
def _art(name: str) -> Surface:
    return pygame.image.load(ASSETS / "art" / f"{name}.webp").convert_alpha()


@lru_cache(maxsize=96)
def _drawing(pixels: int, *layers: str) -> Surface:
    first, *rest = (pygame.image.load_sized_svg(ASSETS / f"{n}.svg", (pixels,) * 2) for n in layers)
    first.blits([(layer, (0, 0)) for layer in rest])
    return first.convert_alpha()


@lru_cache(maxsize=48)
def _scaled_art(name: str, pixels: int) -> Surface:
    return pygame.transform.smoothscale(_art(name), (pixels, pixels))


@lru_cache(maxsize=8)
def _veil(size: tuple[int, int], radius: int) -> Surface:
    veil = Surface(size, pygame.SRCALPHA)
    pygame.draw.rect(veil, (*NIGHT, 215), veil.get_rect(), border_radius=radius)
    return veil


def forget_surfaces() -> None:
    """They die with `pygame.quit`."""
    for cached in (_font, _lettering, _art, _drawing, _scaled_art, _veil):
        cached.cache_clear()


class Canvas:
    def __init__(self, surface: Surface) -> None:
        self.surface = surface
        self.scale = min(surface.width / PAGE_WH[0], surface.height / PAGE_WH[1])
        self._origin = (Vector2(surface.size) - Vector2(PAGE_WH) * self.scale) / 2

    def pixels(self, length: float) -> int:
        return max(1, round(length * self.scale))

    def point(self, at: Point) -> Vector2:
        return self._origin + Vector2(at) * self.scale

    def rect(self, area: FRect) -> Rect:
        return Rect(self.point(area.topleft), (self.pixels(area.w), self.pixels(area.h)))

    def on_page(self, pixel: Point) -> Vector2:
        return (Vector2(pixel) - self._origin) / self.scale

    def text(
        self,
        text: str,
        at: Point,
        size: float,
        colour: Colour = WHITE,
        anchor: str = "center",
        widest: float = 1200,
        *,
        wraps: bool = False,
    ) -> None:
        lettering = _lettering(text, self.pixels(size), colour, self.pixels(widest), wraps)
        self.surface.blit(lettering, lettering.get_rect(**{anchor: self.point(at)}))

    def text_width(self, text: str, size: float) -> float:
        return _width(text, self.pixels(size)) / self.scale

    def box(self, area: FRect, colour: Colour, radius: float = 14, line: float = 0) -> None:
        width = self.pixels(line) if line else 0
        pygame.draw.rect(self.surface, colour, self.rect(area), width, self.pixels(radius))

    def veil(self, area: FRect) -> None:
        place = self.rect(area)
        self.surface.blit(_veil(place.size, self.pixels(14)), place)

    def bar(self, area: FRect, share: float, colour: Colour) -> None:
        self.box(area, NIGHT, area.h / 2)
        if share > 0:
            self.box(FRect(area.topleft, (area.w * min(share, 1), area.h)), colour, area.h / 2)

    def art(self, name: str, centre: Point, size: float) -> None:
        picture = _scaled_art(name, self.pixels(size))
        self.surface.blit(picture, picture.get_rect(center=self.point(centre)))

    def drawing(self, name: str, centre: Point, size: float) -> None:
        picture = _drawing(self.pixels(size), f"art/{name}")
        self.surface.blit(picture, picture.get_rect(center=self.point(centre)))

    def face(self, name: str, centre: Point, size: float, mood: str = "calm") -> None:
        picture = _drawing(self.pixels(size), f"faces/{name}", f"faces/mood-{mood}")
        self.surface.blit(picture, picture.get_rect(center=self.point(centre)))

    def picture(self, bgr: Picture, area: FRect) -> None:
        place = self.rect(FRect((0, 0), bgr.shape[1::-1]).fit(area))
        pixels = cv2.resize(bgr, place.size)
        self.surface.blit(pygame.image.frombuffer(pixels.data, place.size, "BGR"), place)

    def disc(self, centre: Point, radius: float, colour: Colour, line: float = 0) -> None:
        width = self.pixels(line) if line else 0
        pygame.draw.aacircle(self.surface, colour, self.point(centre), self.pixels(radius), width)

    def stroke(self, points: Sequence[Point], colour: Colour, line: float) -> None:
        """A line with round ends and corners."""
        for start, end in zip(map(Vector2, points), map(Vector2, points[1:]), strict=False):
            if start != end:
                side = (end - start).normalize().rotate(90) * line / 2
                corners = [
                    self.point(p) for p in (start + side, end + side, end - side, start - side)
                ]
                pygame.draw.polygon(self.surface, colour, corners)
                pygame.draw.aalines(self.surface, colour, True, corners)
        for point in points:
            self.disc(point, line / 2, colour)

    def ring(self, centre: Point, radius: float, share: float, colour: Colour) -> None:
        """Fills clockwise from the top."""
        self.disc(centre, radius + 8, NIGHT, 16)
        steps = math.ceil(share * 48)
        turns = (
            [Vector2(0, -radius).rotate(360 * share * i / steps) for i in range(steps + 1)]
            if steps
            else []
        )
        self.stroke([Vector2(centre) + turn for turn in turns], colour, 10)
