"""Opens a weights file of either kind."""

from pathlib import Path
from typing import TYPE_CHECKING

from janken.errors import NEEDS_TRAINING, InputError
from janken.files import check_weights

if TYPE_CHECKING:
    from janken.training.model import Model
    from janken.vision.networks import Networks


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


def load_model(file: Path) -> Model:
    if _kind(file) == ".onnx":
        raise InputError(f"{file}: an .onnx only plays; this needs the .safetensors")
    from janken.training.model import Model

    return Model.load(file)


def load_any_networks(file: Path) -> Networks:
    from janken.vision.networks import load_networks

    if _kind(file) == ".onnx":
        return load_networks(file)
    try:
        from janken.training.export import playable
    except ModuleNotFoundError as error:
        raise InputError(f"{file}: {NEEDS_TRAINING}") from error

    return playable(load_model(file))
