import argparse
import json
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Any

from janken.cli import options
from janken.errors import InputError
from janken.files import refuse_to_overwrite
from janken.hands import CLASSES

if TYPE_CHECKING:
    from janken.datasets.opening import DataSet
    from janken.vision.arrays import Picture

SHEET_PHOTOS, SHEET_SIDE = 36, 320
PRINTED_PROBLEMS = 20
DEFAULT_SHEET = Path("runs", "data-sheet.jpg")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_data(parser)
    parser.add_argument(
        "--out", type=Path, metavar="FILE", help=f"the sheet (default {DEFAULT_SHEET})"
    )
    options.add_json(parser)
    options.add_force(parser)


def _inspect(data: "DataSet", on_sheet: int) -> tuple[dict[str, Any], list["Picture"]]:
    import numpy as np

    from janken.datasets.opening import thinned
    from janken.vision.annotation import annotated
    from janken.vision.detector import Detection

    problems, unusable, sheet = list(data.problems), 0, []
    shown = {photo.path for photo in thinned(data.photos, on_sheet)}
    for photo in data.photos:
        try:
            picture, boxes = photo.read(2 * SHEET_SIDE)  # most photos then need no resizing
        except InputError as error:
            problems.insert(unusable, data.as_given(str(error)))
            unusable += 1
            continue
        if photo.path in shown:
            probs = np.eye(len(CLASSES))[list(photo.labels)]
            hands = [Detection(box, share, 1, 1) for box, share in zip(boxes, probs, strict=True)]
            sheet.append(annotated(picture, hands, SHEET_SIDE))
    counts = Counter(label for photo in data.photos for label in photo.labels)
    return {
        "data": str(data.path),
        "layout": data.layout,
        "photos": len(data.photos),
        "held_out": len(data.held_out),
        "empty": sum(not photo.labels for photo in data.photos),
        "unusable": unusable,
        "boxes": {name: counts[label] for label, name in enumerate(CLASSES)},
        "problems": problems,
    }, sheet


def _as_text(facts: dict[str, Any]) -> str:
    problems = facts["problems"]
    lines = [
        "{data}: {layout}, {photos} photos ({held_out} held out, {empty} with no hand)".format(
            **facts
        ),
        "  " + ", ".join(f"{name} {count}" for name, count in facts["boxes"].items()),
        f"  problems: {len(problems) or 'none'}",
    ]
    return "\n".join(lines + [f"    {problem}" for problem in problems[:PRINTED_PROBLEMS]])


def run(arguments: argparse.Namespace) -> int:
    from janken.datasets.opening import open_data
    from janken.vision.annotation import contact_sheet
    from janken.vision.photos import write_photo

    out, unusable = arguments.out or DEFAULT_SHEET, 0
    pictures: list[Picture] = []
    if out.suffix.lower() not in (".jpg", ".jpeg", ".png"):
        raise InputError(f"{out}: --out must name a .jpg or .png file")
    refuse_to_overwrite(out, arguments.force or not arguments.out)
    with open_data(arguments.data, dict(arguments.map)) as sets:
        for data in sets:
            facts, sheet = _inspect(data, max(1, SHEET_PHOTOS // len(sets)))
            print(json.dumps(facts) if arguments.json else _as_text(facts))
            pictures, unusable = pictures + sheet, unusable + facts["unusable"]
    if pictures:
        write_photo(out, contact_sheet(pictures))
        if not arguments.json:
            print(f"Wrote {out}")
    return int(unusable > 0)
