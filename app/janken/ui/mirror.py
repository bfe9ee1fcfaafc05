"""The camera's picture and the boxes on it. This is the one place that mirrors."""

from collections.abc import Sequence

import cv2
import pygame
from pygame import FRect, Surface

from janken.ui.canvas import Canvas
from janken.ui.theme import CAMERA
from janken.vision.arrays import Picture
from janken.vision.capture.sources import Frame


class Mirror:
    def __init__(self) -> None:
        self.area = CAMERA.copy()  # the part of the camera's place that the picture fills
        self._shown: tuple[Frame, Surface] | None = None
        self._buffers: tuple[Picture | None, ...] = (None,) * 3

    def draw(self, canvas: Canvas, frame: Frame, room: FRect = CAMERA) -> None:
        height, width = frame.picture.shape[:2]
        self.area = FRect(0, 0, width, height).fit(room)
        place = canvas.rect(self.area)
        if not self._shown or self._shown[0] is not frame or self._shown[1].size != place.size:
            self._shown = frame, self._mirrored(frame.picture, place.size)
        canvas.surface.blit(self._shown[1], place)

    def _mirrored(self, picture: Picture, size_wh: tuple[int, int]) -> Surface:
        """Into the last frame's arrays, because fresh memory can cost more than the work."""
        small, converted, pixels = self._buffers
        # Flip and convert whichever is smaller: the picture, or its place in the window.
        small = cv2.resize(picture, min(size_wh, picture.shape[1::-1]), small)
        converted = cv2.cvtColor(cv2.flip(small, 1, small), cv2.COLOR_BGR2BGRA, converted)
        pixels = cv2.resize(converted, size_wh, pixels)
        self._buffers = small, converted, pixels
        surface = pygame.image.frombuffer(pixels.data, size_wh, "BGRA")
        surface.set_alpha(None)  # a plain copy, not a blend
        return surface

    def place_of(self, box_xyxy: Sequence[float]) -> FRect:
        """From frame heights, as the camera sees it, to the page."""
        x1, y1, x2, y2 = (value * self.area.h for value in box_xyxy)
        return FRect(self.area.right - x2, self.area.top + y1, x2 - x1, y2 - y1)
