"""The pictures and figures that a run, or an evaluation, leaves in its folder."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure

from janken.datasets.evaluation import Evaluation
from janken.hands import CLASSES
from janken.vision.annotation import contact_sheet
from janken.vision.photos import write_photo

FILES = FIGURES, CONFUSION, DETECTIONS = "figures.json", "confusion.png", "detections.jpg"


def plot_losses(stages: Mapping[str, Sequence[Mapping[str, float]]], file: Path) -> None:
    figure = Figure(figsize=(6 * len(stages), 4), layout="constrained")
    for axes, (stage, rows) in zip(
        figure.subplots(1, len(stages), squeeze=False)[0], stages.items(), strict=True
    ):
        for term in [name for name in rows[0] if name != "step" and any(row[name] for row in rows)]:
            axes.plot(
                [row["step"] for row in rows], [row[term] for row in rows], ".-", ms=3, label=term
            )
        axes.set(title=stage, xlabel="step", ylabel="loss", yscale="log")
        axes.legend()
    figure.savefig(file)


def _plot_confusion(result: Evaluation, file: Path) -> None:
    figure = Figure(figsize=(5.4, 4.6), layout="constrained")
    axes, table = figure.subplots(), result.confusion
    axes.imshow(table, cmap="Blues")
    axes.set_xticks(range(len(table)), [*CLASSES, "no box"])
    axes.set_yticks(range(len(table)), [*CLASSES, "no hand"])
    axes.set(xlabel="detected", ylabel="labelled")
    for (row, column), count in np.ndenumerate(table):
        ink = "white" if count > table.max() / 2 else "black"
        axes.text(column, row, str(count), ha="center", va="center", color=ink)
    figure.savefig(file)


def write_report(result: Evaluation, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    (folder / FIGURES).write_text(json.dumps(result.figures(), indent=1), encoding="utf-8")
    _plot_confusion(result, folder / CONFUSION)
    write_photo(folder / DETECTIONS, contact_sheet(result.samples))


def as_text(result: Evaluation) -> str:
    rows = [
        "{:9} {labelled:8} {precision:9} {recall:6}".format(name, **figures)
        for name, figures in result.figures()["classes"].items()
        if figures["labelled"]
    ]
    return "\n".join([result.summary(), "class     labelled precision recall", *rows])
