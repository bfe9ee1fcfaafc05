"""The Darknet-53 experiment's checkpoint, as one of our models."""

import pickle
from dataclasses import replace
from pathlib import Path

import torch
from torch import Tensor

from janken.errors import InputError
from janken.files import check_weights
from janken.training.model import Model
from janken.vision.spec import ModelSpec

THEIR_CLASSES = ("rock", "scissors", "paper")
# Their top-level modules and ours. Inside each pair the layers come in the same order.
OUR_NAMES = {
    "darknet26": "to8",
    "darknet43": "to16",
    "darknet52": "to32",
    "conv_block": "neck32",
    "scale3_YOLO_layer": "heads.0",
    "scale2_upsampling": "lateral32",
    "scale2_conv_block": "neck16",
    "scale2_YOLO_layer": "heads.1",
    "scale1_upsampling": "lateral16",
    "scale1_conv_block": "neck8",
    "scale1_YOLO_layer": "heads.2",
}


def _plain_tensors(file: Path) -> dict[str, Tensor]:
    check_weights(file)
    try:
        state = torch.load(file, map_location="cpu", weights_only=True)
    except pickle.UnpicklingError as error:
        raise InputError(
            f"{file}: not plain tensors; save the model's state_dict() instead"
        ) from error
    except Exception as error:  # damage surfaces as almost any error
        raise InputError(f"{file}: cut short, or not a torch checkpoint") from error
    if not isinstance(state, dict) or not all(
        isinstance(value, Tensor) for value in state.values()
    ):
        raise InputError(f"{file}: not a bare state_dict")
    return {str(name).removeprefix("module."): tensor for name, tensor in state.items()}


def _layers_in_order(state: dict[str, Tensor], module: str) -> list[str]:
    layers = {name.rpartition(".")[0] for name in state if name.startswith(f"{module}.")}
    return sorted(
        layers, key=lambda name: [int(part) for part in name.split(".") if part.isdecimal()]
    )


def import_darknet53(file: Path, spec: ModelSpec) -> Model:
    """The weights file names its classes, so their order needs no reshuffling."""
    theirs, model = _plain_tensors(file), Model(replace(spec, classes=THEIR_CLASSES))
    ours = model.yolo.net.state_dict()
    try:
        renamed = {
            their_layer: our_layer
            for their_module, our_module in OUR_NAMES.items()
            for their_layer, our_layer in zip(
                _layers_in_order(theirs, their_module),
                _layers_in_order(ours, our_module),
                strict=True,
            )
        }
        split = {name: name.rpartition(".") for name in theirs}
        model.yolo.net.load_state_dict(
            {f"{renamed[layer]}.{part}": theirs[name] for name, (layer, _, part) in split.items()}
        )
    except (ValueError, KeyError, RuntimeError) as error:
        raise InputError(
            f"{file}: its tensors are not those of the Darknet-53 experiment"
        ) from error
    return model.eval()
