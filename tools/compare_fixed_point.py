"""Float, int8 and plain fixed point: python -m tools.compare_fixed_point WEIGHTS CALIBRATE MEASURE

Plain fixed point gives each convolution's weights, input and output one power-of-two scale. It is
simulated by rounding in float, so it has an accuracy and a size but no speed of its own.
"""

import argparse
import math
import statistics
import tempfile
import time
from pathlib import Path

import numpy as np
import onnx
from onnx import helper, numpy_helper

from janken.datasets.evaluation import evaluate
from janken.datasets.opening import open_data, thinned
from janken.training.data.corpus import Corpus, load_corpus
from janken.training.data.practice import practice_hands
from janken.training.export import Rewrite, to_onnx
from janken.training.model import Model
from janken.training.quantising import calibration_batches, summarise_inside, to_int8
from janken.vision.detector import CascadeDetector
from janken.vision.networks import networks_from
from janken.vision.photos import read_photo
from janken.vision.spec import ModelSpec


def step_for(largest: float, bits: int) -> float:
    return 2.0 ** (math.ceil(math.log2(max(largest, 1e-9))) - bits + 1)


def to_fixed_point(
    corpus: Corpus, spec: ModelSpec, bits: int, peaks: dict[str, dict[str, float]]
) -> Rewrite:
    """`peaks` keeps each network's calibration for the next word length."""

    def rewrite(network: str, model: onnx.ModelProto) -> onnx.ModelProto:
        graph, top = model.graph, 2 ** (bits - 1)
        layers = [node for node in graph.node if node.op_type in ("Conv", "Gemm")]
        names = sorted({name for node in layers for name in (node.input[0], node.output[0])})
        if network not in peaks:
            batches = list(calibration_batches(corpus, spec, network))[:40]
            found = summarise_inside(model, names, batches, lambda x: np.abs(x).max())
            peaks[network] = {name: float(np.max(values)) for name, values in found.items()}
        for tensor in graph.initializer:
            if tensor.name in {node.input[1] for node in layers}:
                values = numpy_helper.to_array(tensor)
                step = step_for(np.abs(values).max(), bits)
                rounded = (np.round(values / step).clip(-top, top - 1) * step).astype(np.float32)
                tensor.CopyFrom(numpy_helper.from_array(rounded, tensor.name))
        nodes = []
        for node in list(graph.node):
            nodes.append(node)
            if (name := node.output[0]) in names:
                step, node.output[0] = step_for(peaks[network][name], bits), f"{name}.0"
                for suffix, value in {"step": step, "low": -top, "high": top - 1}.items():
                    graph.initializer.append(
                        numpy_helper.from_array(np.array(value, "f4"), f"{name}.{suffix}")
                    )
                nodes += [
                    helper.make_node("Div", [f"{name}.0", f"{name}.step"], [f"{name}.1"]),
                    helper.make_node("Round", [f"{name}.1"], [f"{name}.2"]),
                    helper.make_node(
                        "Clip", [f"{name}.2", f"{name}.low", f"{name}.high"], [f"{name}.3"]
                    ),
                    helper.make_node("Mul", [f"{name}.3", f"{name}.step"], [name]),
                ]
        rebuilt = helper.make_graph(nodes, graph.name, graph.input, graph.output, graph.initializer)
        return helper.make_model(
            rebuilt, opset_imports=model.opset_import, ir_version=model.ir_version
        )

    return rewrite


def milliseconds(detector: CascadeDetector, photos: list[Path]) -> float:
    times = []
    for picture in map(read_photo, photos):
        started = time.process_time()
        detector.detect(picture)
        times.append(time.process_time() - started)
    return statistics.median(times) * 1e3


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("weights", "calibrate", "measure"):
        parser.add_argument(name, type=Path)
    parser.add_argument("--photos", type=int, default=400, help="measure on at most this many")
    arguments = parser.parse_args()
    model = Model.load(arguments.weights)
    parameters = sum(tensor.numel() for tensor in model.parameters())
    with (
        open_data([arguments.calibrate, arguments.measure], {}) as sets,
        tempfile.TemporaryDirectory() as scratch,
    ):
        corpus = load_corpus(
            [thinned(sets[0].photos, 150)], practice_hands(Path(scratch)), Path(scratch)
        )
        photos = thinned(sets[1].photos, arguments.photos)
        peaks: dict[str, dict[str, float]] = {}
        forms: dict[str, tuple[int, Rewrite]] = {
            "float": (32, lambda _, graph: graph),
            "int8": (8, to_int8(corpus, model.spec)),
            "fixed 16": (16, to_fixed_point(corpus, model.spec, 16, peaks)),
            "fixed 8": (8, to_fixed_point(corpus, model.spec, 8, peaks)),
        }
        for name, (bits, rewrite) in forms.items():
            networks = networks_from(to_onnx(model, rewrite), arguments.weights)
            timed = [photo.path for photo in thinned(photos, 20)]
            speed = (
                ""
                if "fixed" in name
                else f", {milliseconds(CascadeDetector(networks), timed):.1f} ms of CPU"
            )
            accuracy, megabytes = evaluate(networks, photos).summary(), parameters * bits / 8e6
            print(f"{name:9}{accuracy}; {megabytes:.1f} MB{speed}", flush=True)


if __name__ == "__main__":
    main()
