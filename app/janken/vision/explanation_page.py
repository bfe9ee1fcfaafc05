"""Draws an explanation. The window shows this page, and `detect --explain` saves it."""

import cv2
import numpy as np

from janken.hands import CLASSES
from janken.vision.annotation import BGR_OF_CLASS
from janken.vision.arrays import Floats, Picture
from janken.vision.explanation import Explanation, Proposal

PAGE_WH, PICTURE_WH = (1240, 510), (680, 510)
SIDE_X, MAP_WH, SQUARE_SIDE = 696, (174, 116), 72
MOST_SQUARES = 3
type Colour = tuple[int, int, int]
PAPER, INK, GRID, ANCHOR = (36, 21, 18), (236, 243, 246), (170, 170, 170), (255, 110, 255)
BGR_OF_FATE = {"suppressed": (60, 150, 255), "rejected": (90, 90, 255), "faint": (202, 174, 166)}


def _text(page: Picture, text: str, x: float, y: float, colour: Colour = INK) -> None:
    (width, height), below = cv2.getTextSize(text, cv2.FONT_HERSHEY_SIMPLEX, 0.5, 1)
    left = round(min(max(x, 0), page.shape[1] - width))
    base = round(min(max(y, height + 2), len(page) - below))
    cv2.rectangle(
        page, (left - 1, base - height - 1), (left + width, base + below), PAPER, cv2.FILLED
    )
    cv2.putText(page, text, (left, base), cv2.FONT_HERSHEY_SIMPLEX, 0.5, colour, 1, cv2.LINE_AA)


def _colour(proposal: Proposal) -> Colour:
    is_kept = proposal.fate == "kept"
    return (
        BGR_OF_CLASS[proposal.hand.label]
        if is_kept and proposal.hand
        else BGR_OF_FATE[proposal.fate]
    )


class _Page:
    def __init__(self, explanation: Explanation, is_mirrored: bool) -> None:
        self._explanation, self._step = explanation, -1 if is_mirrored else 1
        self.pixels = np.full((*PAGE_WH[::-1], 3), PAPER, np.uint8)
        self._size_wh = np.array(explanation.picture.shape[1::-1])

    def _fitted(self, picture: Picture, room_wh: tuple[int, int]) -> tuple[Picture, float]:
        scale = float((room_wh / self._size_wh).min())
        size = np.rint(self._size_wh * scale).clip(1).astype(int).tolist()
        return np.ascontiguousarray(cv2.resize(picture, size)[:, :: self._step]), scale

    def _put(self, picture: Picture, x: int, y: int) -> None:
        self.pixels[y : y + len(picture), x : x + picture.shape[1]] = picture

    def draw_picture(self) -> None:
        found = self._explanation
        view, scale = self._fitted(found.picture, PICTURE_WH)

        def box(xyxy: Floats, colour: Colour, line: int) -> tuple[int, int]:
            x1, y1, x2, y2 = np.rint(xyxy * scale).astype(int).tolist()
            x1, x2 = (x1, x2) if self._step > 0 else (view.shape[1] - x2, view.shape[1] - x1)
            cv2.rectangle(view, (x1, y1), (x2, y2), colour, line)
            return x1, y1

        kept = [proposal for proposal in found.proposals if proposal.fate == "kept"]
        stride, plain = kept[0].stride if kept else max(found.heat_maps), view.copy()
        for row, column in np.ndindex(found.heat_maps[stride].shape):
            box(
                np.array([column, row, column + 1, row + 1]) * stride * np.tile(found.scale_xy, 2),
                GRID,
                1,
            )
        cv2.addWeighted(view, 0.55, plain, 0.3, 0, view)
        for proposal in sorted(found.proposals, key=lambda proposal: proposal.fate != "suppressed"):
            x, y = box(proposal.box_xyxy, _colour(proposal), 1)
            if proposal.fate in ("faint", "rejected"):
                score = proposal.hand.score if proposal.hand else proposal.objectness
                bottom = proposal.box_xyxy[3] * scale
                _text(view, f"{proposal.fate} {score:.2f}", x, bottom + 14, _colour(proposal))
        for proposal in kept:
            assert proposal.hand
            box(proposal.cell_xyxy, ANCHOR, 3)
            x, y = box(proposal.anchor_xyxy, ANCHOR, 2)
            _text(view, "anchor", x + 4, y + 18, ANCHOR)
            x, y = box(proposal.hand.box_xyxy, _colour(proposal), 3)
            _text(
                view,
                f"{proposal.hand.label} {proposal.hand.score:.2f}",
                x,
                y - 7,
                _colour(proposal),
            )
        _text(view, f"grid of stride {stride}", 6, len(view) - 8)
        self._put(view, 0, 0)

    def draw_heat_maps(self) -> None:
        found = self._explanation
        _text(self.pixels, "Objectness: the best anchor of each cell, at each scale", SIDE_X, 14)
        for number, (stride, heat) in enumerate(found.heat_maps.items()):
            cells = (
                np.arange(side) // (stride * k)
                for side, k in zip(self._size_wh, found.scale_xy, strict=True)
            )
            columns, rows = (
                cell.astype(int).clip(max=n - 1)
                for cell, n in zip(cells, heat.shape[::-1], strict=True)
            )
            colours = cv2.applyColorMap((255 * heat).astype(np.uint8), cv2.COLORMAP_INFERNO)
            blend = cv2.addWeighted(colours[rows][:, columns], 0.85, found.picture, 0.25, 0)
            x = SIDE_X + number * (MAP_WH[0] + 10)
            self._put(self._fitted(blend, MAP_WH)[0], x, 24)
            _text(self.pixels, f"stride {stride}: {heat.max():.2f}", x, 24 + MAP_WH[1] + 16)

    def draw_squares(self) -> None:
        read = [proposal for proposal in self._explanation.proposals if proposal.square is not None]
        read.sort(key=lambda proposal: proposal.fate != "kept")
        _text(
            self.pixels,
            "Squares read, and the verdict" if read else "No square was refined",
            SIDE_X,
            184,
        )
        for number, proposal in enumerate(read[:MOST_SQUARES]):
            assert proposal.hand and proposal.hand.votes and proposal.square is not None
            x = SIDE_X + number * (MAP_WH[0] + 10)
            self._put(cv2.resize(proposal.square, (SQUARE_SIDE,) * 2)[:, :: self._step], x, 194)
            for row, (name, prob) in enumerate(zip(CLASSES, proposal.hand.probs, strict=True)):
                _text(
                    self.pixels,
                    f"{name} {prob:.2f}",
                    x + SQUARE_SIDE + 3,
                    206 + 20 * row,
                    BGR_OF_CLASS[name],
                )
            by = "" if proposal.hand.votes.arbiter is None else " by arbiter"
            _text(self.pixels, proposal.fate + by, x, 300, _colour(proposal))

    def draw_legend(self) -> None:
        spec = self._explanation.spec
        fates = [proposal.fate for proposal in self._explanation.proposals]
        lines = {
            "suppressed": "each overlaps a surer box (NMS)",
            "rejected": f"it scores under {spec.threshold:.2f} as a hand",
            "faint": f"objectness under {spec.proposal_threshold:.2f}, so not proposed",
        }
        _text(
            self.pixels,
            f"{fates.count('kept')} kept, with the cell and the anchor that fired",
            SIDE_X,
            338,
            ANCHOR,
        )
        for row, (fate, why) in enumerate(lines.items()):
            _text(
                self.pixels,
                f"{fates.count(fate)} {fate}: {why}",
                SIDE_X,
                360 + 22 * row,
                BGR_OF_FATE[fate],
            )


def draw_page(explanation: Explanation, *, is_mirrored: bool = False) -> Picture:
    page = _Page(explanation, is_mirrored)
    for part in (page.draw_picture, page.draw_heat_maps, page.draw_squares, page.draw_legend):
        part()
    return page.pixels
