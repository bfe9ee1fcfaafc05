"""Opens `--weights` of either kind."""

from pathlib import Path
from typing import TYPE_CHECKING

from janken.errors import InputError
from janken.files import check_weights
from janken.paths import PLAYABLE_WEIGHTS

if TYPE_CHECKING:
    from janken.storage.history import History
    from janken.storage.lessons import TaughtHand
    from janken.training.model import Model
    from janken.vision.detector import CascadeDetector


def _kind(file: Path) -> str:
    check_weights(file)
    suffix = file.suffix.lower()
    if suffix in (".pth", ".pt"):
        raise InputError(
            f"{file}: convert it first: janken import {file} bbox.csv --out my.safetensors"
        )
    if suffix not in (".onnx", ".safetensors"):
        raise InputError(f"{file}: weights are an .onnx or a .safetensors file")
    return suffix


def load_model(file: Path) -> "Model":
    if _kind(file) == ".onnx":
        raise InputError(f"{file}: an .onnx only plays; this needs the .safetensors")
    from janken.training.model import Model

    return Model.load(file)


def load_detector(file: Path) -> "CascadeDetector":
    import cv2

    from janken.vision.detector import CascadeDetector
    from janken.vision.networks import load_networks

    cv2.setNumThreads(1)  # on pictures this small, more threads cost more than they save
    if _kind(file) == ".onnx":
        return CascadeDetector(load_networks(file))
    from janken.training.export import playable

    return CascadeDetector(playable(load_model(file)))


def players_detector(
    history: "History", taught: "TaughtHand", use_taught: bool
) -> "CascadeDetector":
    """Damaged taught weights leave a notice, and the shipped ones play."""
    from janken.storage.history import Notice

    if use_taught and taught.weights.exists():
        try:
            return load_detector(taught.weights)
        except (InputError, OSError) as error:
            history.notices.append(Notice("taught_unusable", str(error)))
    return load_detector(PLAYABLE_WEIGHTS)


def check_output(file: Path, suffix: str) -> None:
    if file.suffix.lower() != suffix or file.is_dir():
        raise InputError(f"{file}: --out must name a {suffix} file")
