"""What a lesson adds to the refiner's answer, and how it is stored in a weights file."""

import base64
import io
from collections.abc import Sequence
from dataclasses import asdict, dataclass

import numpy as np

from janken.vision.arrays import Floats

CORRECTION_KEY = "janken.taught"
_METADATA_FIELD, _KEY_FIELD, _VALUE_FIELD = 14, 1, 2  # of ONNX's protocol buffer


@dataclass(frozen=True)
class Correction:
    """An extra last layer. Its outputs add to the logits; the last says "this player's hand"."""

    weights: Floats  # (features, classes + 2)
    bias: Floats

    def applied_to(self, outputs: Sequence[Floats]) -> list[Floats]:
        logits, box, features = outputs
        change = features @ self.weights + self.bias
        return [logits + change[:, :-1], box, features, change[:, -1]]

    def added_to(self, onnx_file: bytes) -> bytes:
        """A protocol buffer grows by appending, so this needs no ONNX library."""
        stream = io.BytesIO()
        np.savez(stream, **asdict(self))
        value = base64.b64encode(stream.getvalue())
        entry = _field(_KEY_FIELD, CORRECTION_KEY.encode()) + _field(_VALUE_FIELD, value)
        return onnx_file + _field(_METADATA_FIELD, entry)

    @staticmethod
    def from_metadata(value: str) -> Correction:
        with np.load(io.BytesIO(base64.b64decode(value))) as stored:
            return Correction(stored["weights"], stored["bias"])


def _field(number: int, content: bytes) -> bytes:
    length, head = len(content), bytearray([number << 3 | 2])
    while length >= 128:
        head.append(length & 127 | 128)
        length >>= 7
    return bytes([*head, length]) + content
