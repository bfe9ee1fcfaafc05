"""Colours and places. Lengths are on a 1280x720 page, which the canvas scales to the window."""

from pygame import FRect

type Colour = tuple[int, int, int]

PAGE_WH = (1280, 720)
HEADER = FRect(20, 6, 1240, 62)
CAMERA, PANEL = FRect(20, 72, 680, 510), FRect(716, 72, 544, 510)
WIDE_CAMERA, NARROW_PANEL = FRect(20, 72, 906, 510), FRect(942, 72, 318, 510)
BANNER = FRect(20, 592, 1240, 98)  # below the picture, so that it never covers a hand or a face
FOOTER_Y = 705

NIGHT = (18, 21, 36)
SLATE = (33, 39, 63)
RAISED = (52, 61, 94)
WHITE = (246, 243, 236)
DIM = (112, 121, 152)
MUTED = (166, 174, 202)
GOLD = (255, 200, 71)
MINT = (94, 224, 168)
CORAL = (255, 122, 110)
SKY = (116, 188, 255)

OF_CLASS = {"rock": GOLD, "paper": SKY, "scissors": MINT, "other": MUTED}
OF_RESULT = {"win": MINT, "lose": CORAL, "draw": GOLD, "void": MUTED}
OF_SEAT = ((255, 99, 99), (90, 160, 255), (255, 216, 74), (96, 214, 110), (196, 138, 255), WHITE)
