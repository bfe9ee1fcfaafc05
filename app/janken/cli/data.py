import argparse
import json
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Any

from janken.cli import datasets, options
from janken.errors import InputError
from janken.files import refuse_to_overwrite
from janken.hands import CLASSES

if TYPE_CHECKING:
    from janken.datasets.opening import DataSet

SHEET_PHOTOS = 36
DEFAULT_SHEET = Path("runs", "data-sheet.jpg")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_data(parser)
    parser.add_argument(
        "--out", type=Path, metavar="FILE", help=f"the sheet (default {DEFAULT_SHEET})"
    )
    options.add_json(parser)
    options.add_force(parser)


def _facts(data: DataSet) -> dict[str, Any]:
    photos = data.photos + data.unusable
    counts = Counter(label for photo in photos for label in photo.labels)
    return {
        "data": str(data.path),
        "layout": data.layout,
        "photos": len(photos),
        "held_out": len(data.held_out),
        "empty": sum(not (photo.labels or photo.ignored_xyxy) for photo in photos),
        "unusable": len(data.unusable),
        "unboxed": sum(photo.is_unboxed for photo in data.photos),
        "crops": sum(photo.is_one_hand for photo in photos),
        "ignored": sum(len(photo.ignored_xyxy) for photo in photos),
        "boxes": {name: counts[label] for label, name in enumerate(CLASSES)},
        "problems": data.problems,
    }


def _as_text(facts: dict[str, Any]) -> str:
    notes = {
        "unboxed": "whole photos with no box, which train boxes with the shipped model",
        "crops": "hands cut to their box or cut out",
        "ignored": "crowd or difficult boxes, which are neither learnt nor scored",
    }
    title = "{data}: {layout}, {photos} photos ({held_out} held out, {empty} with no hand)"
    lines = [
        title.format(**facts),
        "  " + ", ".join(f"{name} {count}" for name, count in facts["boxes"].items()),
        *(f"  {note}: {facts[key]}" for key, note in notes.items() if facts[key]),
        f"  problems: {len(facts['problems']) or 'none'}",
    ]
    return "\n".join(lines + datasets.problem_lines(facts["problems"]))


def run(arguments: argparse.Namespace) -> int:
    from janken.datasets import sheets
    from janken.datasets.records import thinned
    from janken.vision.photos import write_drawing

    out = arguments.out or DEFAULT_SHEET
    if out.suffix.lower() not in (".jpg", ".jpeg", ".png"):
        raise InputError(f"{out}: --out must name a .jpg or .png file")
    refuse_to_overwrite(out, arguments.force or not arguments.out)
    with datasets.opened(arguments) as sets:
        for facts in map(_facts, sets):
            print(json.dumps(facts) if arguments.json else _as_text(facts))
        each = max(1, SHEET_PHOTOS // len(sets))
        write_drawing(out, sheets.labels([p for d in sets for p in thinned(d.photos, each)]))
    if not arguments.json:
        print(f"Wrote {out}")
    return int(any(data.unusable for data in sets))
