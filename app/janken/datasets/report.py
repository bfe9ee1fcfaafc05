"""The figures of an evaluation as text, and as files."""

import json
from collections.abc import Sequence
from pathlib import Path

from janken.datasets import sheets
from janken.datasets.comparison import compare
from janken.datasets.evaluation import Evaluation
from janken.datasets.outputs import CONFUSION, DETECTIONS, FIGURES
from janken.files import write_atomically
from janken.hands import CLASSES
from janken.vision.photos import write_drawing


def write_report(result: Evaluation, folder: Path) -> None:
    write_atomically(folder / FIGURES, json.dumps(result.figures(), indent=1).encode())
    write_drawing(folder / CONFUSION, sheets.confusion_matrix(result.confusion))
    write_drawing(folder / DETECTIONS, sheets.detections(result))


def as_text(result: Evaluation) -> str:
    rows = [
        "{:9} {labelled:8} {precision:9} {recall:6}".format(name, **figures)
        for name, figures in result.figures()["classes"].items()
        if figures["labelled"]
    ]
    return "\n".join([result.summary(), "class     labelled precision recall", *rows])


def side_by_side(names: Sequence[str], results: Sequence[Evaluation]) -> str:
    """A column for each set of weights, then how each differs from the first."""
    columns = [result.figures() for result in results]
    titles = {"photos": "photos", "right": "right %", "wrong": "wrong %", "missed": "missed %"}
    titles |= {"map": "mAP", "map50": "mAP50"} if columns[0]["map"] is not None else {}
    rows = {"": names} | {title: [c[key] for c in columns] for key, title in titles.items()}
    for name in CLASSES:
        if columns[0]["classes"][name]["labelled"]:
            rows[f"{name} recall"] = [column["classes"][name]["recall"] for column in columns]
    lines = [
        f"{title:15}"
        + "".join(f"  {cell:>{max(6, len(name))}}" for name, cell in zip(names, row, strict=True))
        for title, row in rows.items()
    ]
    for name, result in zip(names[1:], results[1:], strict=True):
        change = compare(results[0], result)
        low, high = change.interval
        verdict = "more than chance" if change.is_beyond_chance else "within chance"
        lines.append(
            f"{name} against {names[0]}: {change.difference:+} points right "
            f"(95% interval {low:+} to {high:+}), which is {verdict}. "
            f"Throws gained: {change.gained}; lost: {change.lost}."
        )
    return "\n".join(lines)
