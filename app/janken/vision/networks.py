"""Opening an `.onnx` weights file with onnxruntime."""

import base64
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import onnxruntime

from janken.errors import InputError
from janken.files import read_weights
from janken.vision.arrays import Floats, Picture
from janken.vision.spec import REFINER_KEY, ModelSpec

INPUT_NAME = "pictures"
LARGE_NETWORK_BYTES = 20_000_000
ONLY_FATAL_MESSAGES = 4

Network = Callable[[Picture], Sequence[Floats]]


@dataclass(frozen=True)
class Networks:
    spec: ModelSpec
    yolo: Network
    refiner: Network | None


def _session(graph: bytes, name: Path) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    # A second thread pays only on a large network, and one that spins would burn a core.
    options.intra_op_num_threads = 2 if len(graph) > LARGE_NETWORK_BYTES else 1
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    options.log_severity_level = ONLY_FATAL_MESSAGES
    try:
        return onnxruntime.InferenceSession(graph, options, providers=["CPUExecutionProvider"])
    except Exception as error:  # onnxruntime's errors share no narrower base
        raise InputError(f"{name}: cut short, or not an ONNX model") from error


def _run(session: onnxruntime.InferenceSession, batch: Picture) -> Sequence[Floats]:
    return list(session.run(None, {INPUT_NAME: batch}))


def networks_from(graph: bytes, name: Path) -> Networks:
    onnxruntime.disable_telemetry_events()  # Windows does not read the environment variable
    yolo = _session(graph, name)
    metadata = yolo.get_modelmeta().custom_metadata_map
    spec = ModelSpec.from_metadata(metadata, name)
    widths = [output.shape[1] for output in yolo.get_outputs()]
    wanted = [len(anchors) * (5 + len(spec.classes)) for anchors in spec.anchors]
    if widths != wanted or len(spec.strides) != len(wanted):
        raise InputError(f"{name}: its metadata does not fit its network")
    if not spec.refiner:
        return Networks(spec, partial(_run, yolo), None)
    try:
        refiner = _session(base64.b64decode(metadata[REFINER_KEY]), name)
    except (KeyError, ValueError) as error:
        raise InputError(f"{name}: its second network is missing or damaged") from error
    return Networks(spec, partial(_run, yolo), partial(_run, refiner))


def load_networks(file: Path) -> Networks:
    return networks_from(read_weights(file), file)
