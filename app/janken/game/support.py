"""Many people throw onto their other palm, which is then no throw of its own."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Protocol

FLATNESS = 1.8  # a supporting palm's least width, over its height


class Boxed(Protocol):
    @property
    def box_xyxy(self) -> Any: ...

    @property
    def label(self) -> str: ...


def rests_on(upper: Boxed, lower: Boxed) -> bool:
    left, top, right, bottom = lower.box_xyxy
    x1, y1, x2, y2 = upper.box_xyxy
    width = right - left
    if lower.label != "paper" or width < FLATNESS * (bottom - top):
        return False
    is_over = left < (x1 + x2) / 2 < right and (y1 + y2) / 2 < top
    return bool(is_over and top - y2 < width / 2 and x2 - x1 > width / 3)


def is_support(hand: Boxed, hands: Sequence[Boxed]) -> bool:
    return any(rests_on(other, hand) for other in hands)


def without_supports[Found: Any](found: Sequence[Found]) -> list[Found]:
    """For reports on photos: the palm keeps its box, and is labelled `other`.

    `Found` is a detection, which this layer does not import.
    """
    return [replace(hand, is_clear=False) if is_support(hand, found) else hand for hand in found]
