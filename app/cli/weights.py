"""Opens `--weights` of either kind."""

from pathlib import Path
from typing import TYPE_CHECKING

from app.errors import InputError
from app.files import check_weights
from app.paths import PLAYABLE_WEIGHTS

if TYPE_CHECKING:
    from app.memory import Memory
    from app.taught import TaughtHand
    from app.training.model import Model
    from app.vision.detector import Detector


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
    from app.training.model import Model

    return Model.load(file)


def load_detector(file: Path) -> "Detector":
    import cv2

    from app.vision.detector import Detector
    from app.vision.networks import load_networks

    cv2.setNumThreads(1)  # on pictures this small, more threads cost more than they save
    if _kind(file) == ".onnx":
        return Detector(load_networks(file))
    from app.training.export import playable

    return Detector(playable(load_model(file)))


def players_detector(memory: "Memory", taught: "TaughtHand", use_taught: bool) -> "Detector":
    """Damaged taught weights leave a notice, and the shipped ones play."""
    from app.memory import Notice

    if use_taught and taught.weights.exists():
        try:
            return load_detector(taught.weights)
        except (InputError, OSError) as error:
            memory.notices.append(Notice("taught_unusable", str(error)))
    return load_detector(PLAYABLE_WEIGHTS)


def check_output(file: Path, suffix: str) -> None:
    if file.suffix.lower() != suffix or file.is_dir():
        raise InputError(f"{file}: --out must name a {suffix} file")
