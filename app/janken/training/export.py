"""From a model in torch to the one `.onnx` file that plays."""

import base64
import copy
import io
import warnings
from collections.abc import Callable
from pathlib import Path

import onnx
import torch
from torch import Tensor, nn

from janken.training.model import Model
from janken.vision.framing import GRID
from janken.vision.networks import INPUT_NAME, Networks, networks_from
from janken.vision.spec import REFINER_KEY

OPSET = 17
REFINER_OUTPUTS = ["classes", "box", "features"]

# Rewrites the graph of the network with the given name, "yolo" or "look".
type Rewrite = Callable[[str, onnx.ModelProto], onnx.ModelProto]


class _FirstOutputs(nn.Module):
    def __init__(self, net: nn.Module, count: int) -> None:
        super().__init__()
        self.net, self.count = net, count

    def forward(self, pictures: Tensor) -> list[Tensor]:
        return list(self.net(pictures)[: self.count])


def graph_of(net: nn.Module, side: int, outputs: list[str], any_size: bool) -> onnx.ModelProto:
    stream = io.BytesIO()
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            _FirstOutputs(copy.deepcopy(net).cpu(), len(outputs)).eval(),
            (torch.zeros(1, side, side, 3, dtype=torch.uint8),),
            stream,  # type: ignore[arg-type]
            input_names=[INPUT_NAME],
            output_names=outputs,
            dynamic_axes={INPUT_NAME: {1: "height", 2: "width"}} if any_size else None,
            opset_version=OPSET,
            dynamo=False,  # the newer exporter would need onnxscript
        )
    return onnx.load_from_string(stream.getvalue())


def to_onnx(model: Model, rewrite: Rewrite = lambda _, graph: graph) -> bytes:
    spec = model.spec
    heads = [f"stride{stride}" for stride in spec.strides]
    yolo = rewrite("yolo", graph_of(model.yolo, 2 * GRID, heads, any_size=True))
    metadata = spec.to_metadata()
    if model.refiner and spec.refiner:
        refiner = rewrite(
            "look", graph_of(model.refiner, spec.refiner.side, REFINER_OUTPUTS, any_size=False)
        )
        metadata[REFINER_KEY] = base64.b64encode(refiner.SerializeToString()).decode()
    onnx.helper.set_model_props(yolo, metadata)
    return bytes(yolo.SerializeToString())


def playable(model: Model) -> Networks:
    return networks_from(to_onnx(model), Path(model.spec.arch))
