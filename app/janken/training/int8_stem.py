"""The default model's first convolution in int8, straight from the picture's own bytes.

The fast int8 kernels need channels in fours. So four pixels of three channels are read as one of
twelve, which copies nothing, and each step gives the outputs of two.
"""

import numpy as np
import onnx
from onnx import numpy_helper
from onnx.helper import make_node

from janken.vision.arrays import Floats
from janken.vision.networks import INPUT_NAME
from janken.vision.spec import ModelSpec

TO_CHANNELS_FIRST, TO_CHANNELS_LAST = [0, 3, 1, 2], [0, 2, 3, 1]


def _for_four_pixels(kernel: Floats) -> Floats:
    """From (n, 3, 3, 3) at a stride of two pixels, to (2n, 12, 3, 2) at a stride of four."""
    wide = [np.pad(kernel, [(0, 0)] * 3 + [(first, 5 - first)]) for first in (3, 5)]
    grouped = np.concatenate(wide).reshape(-1, 3, 3, 2, 4)  # out, colour, row, group, pixel
    return grouped.transpose(0, 4, 1, 2, 3).reshape(-1, 12, 3, 2)


def quantise_stem(graph: onnx.GraphProto, spec: ModelSpec, weight_steps: int) -> None:
    """Replaces all that lies between the input and the first QuantizeLinear."""
    chain: list[onnx.NodeProto] = []
    tensor = INPUT_NAME
    while not chain or chain[-1].op_type != "QuantizeLinear":
        chain.append(next(node for node in graph.node if tensor in node.input))
        tensor = chain[-1].output[0]
    stored = {initializer.name: initializer for initializer in graph.initializer}
    convolution = next(node for node in chain if node.op_type == "Conv")
    kernel, bias = (numpy_helper.to_array(stored[name]) for name in convolution.input[1:])
    kernel, scale = _for_four_pixels(kernel), 1 / spec.std[0]
    steps = np.abs(kernel).max((1, 2, 3)) / weight_steps + 1e-6
    constants = {
        "scale": np.float32(scale),
        "zero": np.uint8(spec.mean[0]),
        "kernel": np.rint(kernel / steps[:, None, None, None]).astype(np.int8),
        "steps": steps,
        "no_offset": np.zeros(len(steps), np.int8),
        "bias": np.rint(np.tile(bias, 2) / (scale * steps)).astype(np.int32),
        "in_fours": np.array([1, 0, -1, 12]),
        "singly": np.array([1, 0, -1, len(bias)]),
    }
    graph.initializer.extend(
        numpy_helper.from_array(np.asarray(v), k) for k, v in constants.items()
    )
    inputs = [
        "planes",
        "scale",
        "zero",
        "kernel",
        "steps",
        "no_offset",
        *chain[-1].input[1:],
        "bias",
    ]
    nodes = [
        make_node("Reshape", [INPUT_NAME, "in_fours"], ["fours"]),
        make_node("Transpose", ["fours"], ["planes"], perm=TO_CHANNELS_FIRST),
        make_node("QLinearConv", inputs, ["pair_planes"], strides=[2, 1], pads=[1, 1, 0, 0]),
        make_node("Transpose", ["pair_planes"], ["pairs"], perm=TO_CHANNELS_LAST),
        make_node("Reshape", ["pairs", "singly"], ["stem"]),
        make_node("Transpose", ["stem"], [tensor], perm=TO_CHANNELS_FIRST),
        *(node for node in graph.node if node not in chain),
    ]
    del graph.node[:]
    graph.node.extend(nodes)
