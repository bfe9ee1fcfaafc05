"""A run's curves: each stage's loss, and beside it the figures on held-out photos."""

import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from janken.files import replacing, write_atomically
from janken.training.loop import LossRow

PLOT, HELD_OUT = "losses.png", "held-out.json"
FIGURES = ("right", "wrong", "missed", "map50")
TITLES = {"look": "refiner"}  # its stage keeps the name that stored files have


def _draw(axes: Axes, rows: Sequence[Mapping[str, Any]], terms: Sequence[str]) -> None:
    for term in terms:
        axes.plot(
            [row["step"] for row in rows], [row[term] for row in rows], ".-", ms=3, label=term
        )
    if terms:
        axes.legend()


class Curves:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._losses: dict[str, list[LossRow]] = {}
        self._held_out: dict[str, list[dict[str, Any]]] = {}

    def follow(self, stage: str, losses: list[LossRow], step: int) -> None:
        """A resumed stage keeps the figures from before its checkpoint."""
        self._losses[stage], self._held_out[stage] = losses, []
        with suppress(OSError, ValueError, KeyError, TypeError):
            stored = json.loads((self._folder / HELD_OUT).read_bytes())
            self._held_out = stored | self._held_out
            self._held_out[stage] = [row for row in stored[stage] if row["step"] <= step]

    def add(self, stage: str, step: int, figures: Mapping[str, Any]) -> None:
        self._held_out[stage].append({"step": step} | {name: figures[name] for name in FIGURES})
        write_atomically(self._folder / HELD_OUT, json.dumps(self._held_out).encode())

    def plot(self) -> None:
        stages = {stage: rows for stage, rows in self._losses.items() if rows}
        if not stages:
            return
        columns = 2 if any(self._held_out.values()) else 1
        figure = Figure(figsize=(6 * columns, 4 * len(stages)), layout="constrained")
        grid = figure.subplots(len(stages), columns, sharex="row", squeeze=False)
        for panels, (stage, rows) in zip(grid, stages.items(), strict=True):
            title = TITLES.get(stage, stage)
            _draw(panels[0], rows, [t for t in rows[0] if t != "step" and any(r[t] for r in rows)])
            panels[0].set(title=title, xlabel="step", ylabel="loss", yscale="log")
            if columns == 2:
                held = self._held_out[stage]
                _draw(panels[1], held, [t for t in FIGURES if held and held[0][t] is not None])
                panels[1].set(title=f"{title}, held out", xlabel="step", ylabel="%", ylim=(-2, 102))
        with replacing(self._folder / PLOT) as unfinished:
            figure.savefig(unfinished)
