"""Opens `--weights` of either kind."""

from pathlib import Path
from typing import TYPE_CHECKING

from app.errors import InputError
from app.files import check_weights

if TYPE_CHECKING:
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


def check_output(file: Path, suffix: str) -> None:
    if file.suffix.lower() != suffix or file.is_dir():
        raise InputError(f"{file}: --out must name a {suffix} file")
