"""What Janken itself writes, which is never data, and what a run says of its photos."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from janken.datasets.records import LabelledPhoto
from janken.files import write_atomically
from janken.vision.photos import is_drawing, is_photo

RUN_RECORD, TRAINED_ON = "run.json", "trained-on.txt"
REPORT = FIGURES, CONFUSION, DETECTIONS = "figures.json", "confusion.png", "detections.jpg"
DATA_SHEET = "data-sheet.jpg"


def without_own_output(files: Sequence[Path]) -> list[Path]:
    """Pictures are known by their mark, and those of earlier versions by their names."""
    runs = {f.parent for f in files if f.name == RUN_RECORD and f.parent.name.endswith("-run")}
    reports = {f.with_name(name) for f in files if f.name == FIGURES for name in REPORT}
    return [
        file
        for file in files
        if not (runs and runs.intersection(file.parents))
        and not (file in reports or file.name == DATA_SHEET)
        and not (is_photo(file) and is_drawing(file))
    ]


def run_folder_of(weights: Path) -> Path:
    """Exports keep their source's name, so they lead to the same folder."""
    stem = weights.stem.removesuffix(".int8") if weights.suffix == ".onnx" else weights.stem
    return weights.with_name(f"{stem}-run")


def note_trained_on(weights: Path, photos: Iterable[LabelledPhoto]) -> None:
    lines = "".join(f"{photo.digest}\n" for photo in photos)
    write_atomically(run_folder_of(weights) / TRAINED_ON, lines.encode())


def trained_on(weights: Path) -> set[str]:
    """The digests of the photos that these weights learnt from, if their run is beside them."""
    file = run_folder_of(weights) / TRAINED_ON
    return set(file.read_text("ascii", "replace").split()) if file.is_file() else set()
