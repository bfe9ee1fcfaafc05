"""`--weights` and `--out`, for the commands."""

from pathlib import Path
from typing import TYPE_CHECKING

from janken.errors import InputError
from janken.weights import load_any_networks

if TYPE_CHECKING:
    from janken.vision.detector import CascadeDetector


def load_detector(file: Path) -> CascadeDetector:
    import cv2

    from janken.vision.detector import CascadeDetector

    cv2.setNumThreads(1)  # on pictures this small, more threads cost more than they save
    return CascadeDetector(load_any_networks(file))


def check_output(file: Path, suffix: str) -> None:
    if file.suffix.lower() != suffix or file.is_dir():
        raise InputError(f"{file}: --out must name a {suffix} file")
