"""Colours and places. Lengths are on a 1280x720 page, which the canvas scales to the window."""

from pygame import FRect

Colour = tuple[int, int, int]

PAGE_WH = (1280, 720)
HEADER = FRect(20, 8, 1240, 60)
CAMERA = FRect(20, 76, 800, 600)
PANEL = FRect(836, 76, 424, 600)
BANNER = FRect(36, 88, 768, 156)  # at the top, because hands come up from the bottom
FOOTER_Y = 698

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
