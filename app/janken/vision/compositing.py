"""Laying one picture over another."""

import cv2

from janken.vision.arrays import Picture


def premultiplied(bgra: Picture) -> Picture:
    return cv2.cvtColor(bgra, cv2.COLOR_RGBA2mRGBA)


def lay_over(background: Picture, layer: Picture) -> Picture:
    """`layer` is BGRA with premultiplied colours."""
    through = cv2.cvtColor(cv2.bitwise_not(cv2.extractChannel(layer, 3)), cv2.COLOR_GRAY2BGR)
    behind = cv2.multiply(background, through, scale=1 / 255)
    return cv2.add(behind, cv2.cvtColor(layer, cv2.COLOR_BGRA2BGR))
