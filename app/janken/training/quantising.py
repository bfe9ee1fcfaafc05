"""int8 with a scale for each channel, calibrated on pictures like those it will see."""

import copy
import logging
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import onnxruntime
from onnx import numpy_helper
from onnxruntime import quantization

from janken.training.data.corpus import Corpus
from janken.training.data.scenes import training_scene
from janken.training.data.squares import Squares
from janken.training.export import Rewrite
from janken.training.int8_stem import quantise_stem
from janken.training.nets.catalogue import ARCHITECTURES
from janken.vision.arrays import Floats, Picture
from janken.vision.framing import as_batch
from janken.vision.networks import INPUT_NAME
from janken.vision.spec import ModelSpec

CALIBRATION_PICTURES = 120
WEIGHT_STEPS = 64  # each side of zero, with `reduce_range`
OPERATORS = ["Conv", "Relu", "LeakyRelu", "Add", "Concat", "Resize", "MaxPool", "GlobalAveragePool"]


def calibration_batches(corpus: Corpus, spec: ModelSpec, network: str) -> Iterator[Picture]:
    rng, side = np.random.default_rng(0), min(192, *spec.input_wh)
    squares = Squares(corpus, spec.refiner) if network == "look" and spec.refiner else None
    for _ in range(CALIBRATION_PICTURES):
        drawn = squares.draw(rng) if squares else training_scene(rng, corpus, side, side / 10)
        yield as_batch([drawn.picture])


class _Reader(quantization.CalibrationDataReader):  # type: ignore[misc]
    def __init__(self, batches: Iterator[Picture]) -> None:
        self._batches = batches

    def get_next(self) -> dict[str, Any] | None:
        batch = next(self._batches, None)
        return None if batch is None else {INPUT_NAME: batch}


def _kept_in_float(graph: onnx.GraphProto, spec: ModelSpec) -> list[str]:
    """On three channels int8 is slower, and the last layers mix ranges that no one scale serves."""
    first = next(node for node in graph.node if node.op_type == "Conv")
    outputs = {output.name for output in graph.output}
    part = ARCHITECTURES[spec.arch].int8_part
    return [node.name for node in graph.node if part not in node.name] + [
        node.name
        for node in graph.node
        if node.name == first.name or first.output[0] in node.input or outputs & set(node.output)
    ]


def summarise_inside(
    graph: onnx.ModelProto,
    names: Sequence[str],
    batches: Sequence[Picture],
    summary: Callable[[Floats], Floats],
) -> dict[str, list[Floats]]:
    """For each named tensor, its summary on each batch."""
    probe = copy.deepcopy(graph)
    del probe.graph.output[:]
    probe.graph.output.extend(map(onnx.helper.make_empty_tensor_value_info, names))
    session = onnxruntime.InferenceSession(probe.SerializeToString())
    rows = [[*map(summary, session.run(names, {INPUT_NAME: batch}))] for batch in batches]
    return dict(zip(names, map(list, zip(*rows, strict=True)), strict=True))


def _offset_rounding(graph: onnx.ModelProto, in_float: list[str], batches: list[Picture]) -> None:
    """Rounded weights shift each channel's mean. Its bias takes that back: a third of the error."""
    uses = Counter(name for node in graph.graph.node for name in node.input)
    stored = {tensor.name: tensor for tensor in graph.graph.initializer if uses[tensor.name] == 1}
    layers = [
        node
        for node in graph.graph.node
        if node.op_type == "Conv" and node.name not in in_float and {*node.input[1:]} <= {*stored}
    ]
    names = sorted({node.input[0] for node in layers})
    means = summarise_inside(graph, names, batches, lambda tensor: tensor.mean((0, 2, 3)))
    for node in layers:
        weights, bias = (numpy_helper.to_array(stored[name]) for name in node.input[1:])
        mean = np.mean(means[node.input[0]], 0)
        step = np.abs(weights).max((1, 2, 3), keepdims=True) / WEIGHT_STEPS + 1e-20
        error = (np.round(weights / step) * step - weights).sum((2, 3))
        shift = error[:, 0] * mean if error.shape[1] == 1 else error @ mean  # depthwise, or not
        stored[node.input[2]].CopyFrom(numpy_helper.from_array(bias - shift, node.input[2]))


def to_int8(corpus: Corpus, spec: ModelSpec) -> Rewrite:
    def rewrite(network: str, graph: onnx.ModelProto) -> onnx.ModelProto:
        batches = list(calibration_batches(corpus, spec, network))
        in_float = _kept_in_float(graph.graph, spec)
        _offset_rounding(graph, in_float, batches[::3])
        logging.disable(logging.WARNING)  # its advice is for other uses
        try:
            with tempfile.TemporaryDirectory() as scratch:
                file = Path(scratch, "int8.onnx")
                quantization.quantize_static(
                    graph,
                    file,
                    _Reader(iter(batches)),
                    op_types_to_quantize=OPERATORS,
                    nodes_to_exclude=in_float,
                    per_channel=True,
                    reduce_range=True,  # with all eight bits, sums overflow on CPUs without VNNI
                    activation_type=quantization.QuantType.QUInt8,
                    extra_options={"CalibMovingAverage": True, "CalibMovingAverageConstant": 0.05},
                )
                graph = onnx.load(file)
        finally:
            logging.disable(logging.NOTSET)
        if ARCHITECTURES[spec.arch].has_int8_stem:
            quantise_stem(graph.graph, spec, WEIGHT_STEPS)
        return graph

    return rewrite
