"""int8 with a scale for each channel, calibrated on pictures like those it will see."""

import logging
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from onnxruntime import quantization

from app.training.data.corpus import Corpus
from app.training.data.scenes import training_scene
from app.training.data.squares import Squares
from app.training.export import Rewrite
from app.training.nets.catalogue import ARCHITECTURES
from app.vision.arrays import Picture
from app.vision.framing import as_batch
from app.vision.networks import INPUT_NAME
from app.vision.spec import ModelSpec

CALIBRATION_PICTURES = 120
OPERATORS = ["Conv", "Relu", "LeakyRelu", "Add", "Concat", "Resize", "MaxPool", "GlobalAveragePool"]


def calibration_batches(corpus: Corpus, spec: ModelSpec, network: str) -> Iterator[Picture]:
    rng, side = np.random.default_rng(0), min(192, *spec.input_wh)
    squares = Squares(corpus, spec.second_look) if network == "look" and spec.second_look else None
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


def to_int8(corpus: Corpus, spec: ModelSpec, networks: tuple[str, ...] = ("yolo",)) -> Rewrite:
    """By default the second look stays in float: it decides the class, and takes little time."""

    def rewrite(network: str, graph: onnx.ModelProto) -> onnx.ModelProto:
        if network not in networks:
            return graph
        logging.disable(logging.WARNING)  # its advice is for other uses
        try:
            with tempfile.TemporaryDirectory() as scratch:
                file = Path(scratch, "int8.onnx")
                quantization.quantize_static(
                    graph,
                    file,
                    _Reader(calibration_batches(corpus, spec, network)),
                    op_types_to_quantize=OPERATORS,
                    nodes_to_exclude=_kept_in_float(graph.graph, spec),
                    per_channel=True,
                    reduce_range=True,  # with all eight bits, sums overflow on CPUs without VNNI
                    activation_type=quantization.QuantType.QUInt8,
                    extra_options={"CalibMovingAverage": True, "CalibMovingAverageConstant": 0.05},
                )
                return onnx.load(file)
        finally:
            logging.disable(logging.NOTSET)

    return rewrite
