"""Boxes drawn on pictures, for files that people open."""

from collections.abc import Sequence

import cv2
import numpy as np

from janken.vision.arrays import Picture
from janken.vision.detection import Detection
from janken.vision.framing import shrunk_to

BGR_OF_CLASS = {
    "rock": (71, 200, 255),
    "paper": (255, 188, 116),
    "scissors": (168, 224, 94),
    "other": (220, 220, 220),
}
SHEET_COLUMNS = 6


def annotated(
    picture: Picture, hands: Sequence[Detection], longest_side: int | None = None
) -> Picture:
    drawn = shrunk_to(picture, longest_side or max(picture.shape)).copy()
    scale, line = len(drawn) / len(picture), max(2, max(drawn.shape) // 320)
    font = (cv2.FONT_HERSHEY_SIMPLEX, line / 4)
    for hand in hands:
        x1, y1, x2, y2 = np.rint(hand.box_xyxy * scale).astype(int).tolist()
        colour = BGR_OF_CLASS[hand.label]
        words = hand.label if hand.score == 1 else f"{hand.label} {hand.score:.2f}"
        (width, height), below = cv2.getTextSize(words, *font, line // 2)
        top = max(0, y1 - height - below)
        cv2.rectangle(drawn, (x1, y1), (x2, y2), colour, line)
        cv2.rectangle(drawn, (x1, top), (x1 + width, top + height + below), colour, cv2.FILLED)
        cv2.putText(drawn, words, (x1, top + height), *font, (0, 0, 0), line // 2, cv2.LINE_AA)
    return drawn


def contact_sheet(pictures: Sequence[Picture]) -> Picture:
    height, width = (max(picture.shape[axis] for picture in pictures) + 4 for axis in (0, 1))
    rows, columns = -(-len(pictures) // SHEET_COLUMNS), min(len(pictures), SHEET_COLUMNS)
    sheet = np.zeros((rows * height, columns * width, 3), np.uint8)
    for number, picture in enumerate(pictures):
        top, left = number // SHEET_COLUMNS * height, number % SHEET_COLUMNS * width
        sheet[top : top + picture.shape[0], left : left + picture.shape[1]] = picture
    return sheet
