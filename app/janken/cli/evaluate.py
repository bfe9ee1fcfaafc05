import argparse
import json
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

from janken.cli import datasets, options
from janken.cli.weights import load_detector
from janken.files import refuse_to_overwrite
from janken.paths import PLAYABLE_WEIGHTS

if TYPE_CHECKING:
    from janken.datasets.opening import DataSet
    from janken.datasets.records import LabelledPhoto

DISAGREEMENTS = "disagreements.jpg"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    options.add_data(parser)
    about = "an .onnx or .safetensors file, in place of the shipped model; repeat it to compare"
    add("--weights", type=Path, action="append", metavar="FILE", help=about)
    add("--all", action="store_true", help="every photo, not only the held-out ones")
    add("--out", type=Path, metavar="DIR", help="write the confusion matrix and samples")
    options.add_json(parser)
    options.add_force(parser)


def _chosen(data: DataSet, learnt: set[str], takes_all: bool) -> tuple[list[LabelledPhoto], str]:
    """The photos to measure, and which they are."""
    if takes_all:
        return data.photos, f"all of {data.path}"
    if data.held_out:
        return data.held_out, f"the held-out photos of {data.path}"
    unseen = [photo for photo in data.photos if photo.digest not in learnt]
    if 0 < len(unseen) < len(data.photos):
        return unseen, f"the photos of {data.path} that were held out of training"
    return data.photos, f"all of {data.path}, which states no split"


def _report_folders(out: Path | None, files: list[Path]) -> list[Path]:
    if out is None or len(files) == 1:
        return [out] if out else []
    return [out / f"{number}-{file.stem}" for number, file in enumerate(files, 1)]


def run(arguments: argparse.Namespace) -> int:
    from janken.datasets import outputs, report, sheets
    from janken.datasets.comparison import compare
    from janken.datasets.evaluation import evaluate_each
    from janken.vision.photos import write_drawing

    files = arguments.weights or [PLAYABLE_WEIGHTS]
    names, is_comparing = [str(file) for file in files], len(files) > 1
    folders = _report_folders(arguments.out, files)
    sheet = (arguments.out or Path("runs")) / DISAGREEMENTS
    for file in [folder / name for folder in folders for name in outputs.REPORT]:
        refuse_to_overwrite(file, arguments.force)
    refuse_to_overwrite(sheet, arguments.force or not (arguments.out and is_comparing))
    rivals = [load_detector(file).networks for file in files]
    learnt = [outputs.trained_on(file) for file in files]
    with datasets.opened(arguments) as sets:
        datasets.show_problems(sets)
        chosen = [_chosen(data, set[str]().union(*learnt), arguments.all) for data in sets]
        photos = [photo for some, _ in chosen for photo in some]
        results = evaluate_each(rivals, photos)
        for result, folder in zip(results, folders, strict=False):
            report.write_report(result, folder)
        if is_comparing:
            picture, disputed = sheets.disagreements(names, results)
            write_drawing(sheet, picture)
    measured = " and ".join(which for _, which in chosen)
    seen = [sum(photo.digest in digests for photo in photos) for digests in learnt]
    if arguments.json:
        for name, result, count in zip(names, results, seen, strict=True):
            line = {"weights": name, "measured": measured, "trained_on": count} | result.figures()
            if result is not results[0]:
                line["against"] = {"weights": names[0]} | asdict(compare(results[0], result))
            print(json.dumps(line))
    else:
        print(report.side_by_side(names, results) if is_comparing else report.as_text(results[0]))
        print(f"Measured {'' if is_comparing else names[0] + ' '}on {measured}.")
        for name, count in zip(names, seen, strict=True):
            if count:
                print(f"{name} was trained on {count} of these photos, which flatters it.")
        if is_comparing:
            print(f"Wrote {sheet}; photos on which they disagree: {disputed}")
    return int(any(data.unusable for data in sets))
