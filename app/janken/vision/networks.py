"""Opening an `.onnx` weights file with onnxruntime."""

import base64
import os
import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING
from zipfile import BadZipFile

from janken.errors import InputError
from janken.files import check_weights, read_weights
from janken.paths import PLAYABLE_WEIGHTS
from janken.vision.arrays import Floats, Picture
from janken.vision.spec import REFINER_KEY, ModelSpec
from janken.vision.teaching.correction import CORRECTION_KEY, Correction

if TYPE_CHECKING:
    from onnxruntime import InferenceSession

INPUT_NAME = "pictures"
LARGE_NETWORK_BYTES, LARGE_INPUT_PIXELS = 20_000_000, 300_000
ONLY_FATAL_MESSAGES = 4
TAUGHT_PROPOSAL_THRESHOLD = 0.1

type Network = Callable[[Picture], Sequence[Floats]]


@dataclass(frozen=True)
class Networks:
    spec: ModelSpec
    yolo: Network
    refiner: Network | None
    arbiter: Network | None = None


def open_session(graph: bytes | Path, name: Path, *, is_heavy: bool = False) -> InferenceSession:
    # Imported here, so that importing Janken leaves the environment as it was.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime

    onnxruntime.disable_telemetry_events()  # Windows does not read the environment variable
    options = onnxruntime.SessionOptions()
    # A second thread pays only on heavy work, and one that spins would burn a core.
    is_large = isinstance(graph, bytes) and len(graph) > LARGE_NETWORK_BYTES
    options.intra_op_num_threads = 2 if is_large or is_heavy else 1
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    options.log_severity_level = ONLY_FATAL_MESSAGES
    try:
        return onnxruntime.InferenceSession(graph, options, providers=["CPUExecutionProvider"])
    except Exception as error:  # onnxruntime's errors share no narrower base
        raise InputError(f"{name}: cut short, or not an ONNX model") from error


def _run(session: InferenceSession, batch: Picture) -> Sequence[Floats]:
    return list(session.run(None, {INPUT_NAME: batch}))


def _by_input_size(usual: InferenceSession, graph: bytes, name: Path) -> Network:
    """A sweep for small hands gets a session of its own, when the first is asked for."""
    heavy = cache(partial(open_session, graph, name, is_heavy=True))
    return lambda batch: _run(
        heavy() if batch[0, ..., 0].size > LARGE_INPUT_PIXELS else usual, batch
    )


class _Arbiter:
    """It is large, so it is opened when it is first asked, by the thread that asks.

    It is opened by name, because onnxruntime would keep a copy of any bytes.
    """

    def __init__(self, file: Path) -> None:
        self._file, self._lock = file, threading.Lock()
        self._session: InferenceSession | None = None

    def __call__(self, batch: Picture) -> Sequence[Floats]:
        with self._lock:
            self._session = self._session or self._open(batch.shape)
        return _run(self._session, batch)

    def _open(self, shape: tuple[int, ...]) -> InferenceSession:
        session = open_session(self._file, self._file, is_heavy=True)
        inputs = [(tensor.name, tuple(tensor.shape)) for tensor in session.get_inputs()]
        outputs = [tensor.name for tensor in session.get_outputs()]
        if inputs != [(INPUT_NAME, shape)] or outputs != ["classes"]:
            raise InputError(f"{self._file}: not an arbiter for these weights")
        return session


_shared_arbiter = cache(_Arbiter)


def _arbiter(spec: ModelSpec, name: Path) -> Network | None:
    if not spec.arbiter:
        return None
    for folder in (name.parent, PLAYABLE_WEIGHTS.parent):
        if (file := folder / Path(spec.arbiter.file).name).is_file():
            check_weights(file)
            return _shared_arbiter(file.resolve())
    raise InputError(f"{name}: needs the file {spec.arbiter.file} beside it, or in {folder}")


def corrected(networks: Networks, correction: Correction) -> Networks:
    """Faint proposals are refined too, because the player's own hand may be among them."""
    spec, refiner = networks.spec, networks.refiner
    assert spec.refiner and refiner
    spec = replace(
        spec, refiner=replace(spec.refiner, proposal_threshold=TAUGHT_PROPOSAL_THRESHOLD)
    )
    return replace(networks, spec=spec, refiner=lambda batch: correction.applied_to(refiner(batch)))


def networks_from(graph: bytes, name: Path) -> Networks:
    yolo = open_session(graph, name)
    metadata = yolo.get_modelmeta().custom_metadata_map
    spec = ModelSpec.from_metadata(metadata, name)
    widths = [output.shape[1] for output in yolo.get_outputs()]
    wanted = [len(anchors) * (5 + len(spec.classes)) for anchors in spec.anchors]
    if widths != wanted or len(spec.strides) != len(wanted):
        raise InputError(f"{name}: its metadata does not fit its network")
    if not spec.refiner:
        return Networks(spec, partial(_run, yolo), None)
    try:
        refiner = open_session(base64.b64decode(metadata[REFINER_KEY]), name)
        correction = CORRECTION_KEY in metadata and Correction.from_metadata(
            metadata[CORRECTION_KEY]
        )
    except (KeyError, ValueError, BadZipFile) as error:
        raise InputError(f"{name}: its second network is missing or damaged") from error
    networks = Networks(
        spec, _by_input_size(yolo, graph, name), partial(_run, refiner), _arbiter(spec, name)
    )
    return corrected(networks, correction) if correction else networks


def load_networks(file: Path) -> Networks:
    return networks_from(read_weights(file), file)
