"""Each architecture with the settings that a new one starts from."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from torch import nn

from janken.hands import CLASSES
from janken.training.nets.darknet import Darknet53Yolo, TinyYolo
from janken.training.nets.mobile import MobileYolo
from janken.training.nets.vgg import VggYolo
from janken.vision.framing import PADDING
from janken.vision.spec import ModelSpec, RefinerSpec


@dataclass(frozen=True)
class Architecture:
    build: Callable[[int, bool], nn.Module]  # from the outputs per cell, and whether pretrained
    spec: ModelSpec
    learning_rate: float
    batch: int
    int8_part: str = ""  # the module that `export --int8` converts, if not all
    has_int8_stem: bool = False  # a 3x3 first convolution of stride 2, with one mean and spread


_MOBILE = ModelSpec(
    arch="mobile",
    classes=CLASSES,
    anchors=(
        ((135, 140), (80, 120), (135, 60)),
        ((58, 54), (38, 64), (70, 28)),
        ((26, 40), (34, 18), (17, 24)),
    ),
    strides=(32, 16, 8),
    input_wh=(256, 192),
    mean=(PADDING,) * 3,  # so that padding is zero
    std=(58, 58, 58),
    box_encoding="scaled",
    class_activation="softmax",
    threshold=0.7,
    refiner=RefinerSpec(side=112, margin=1.25, proposal_threshold=0.3),
)
_CLASSIC = replace(
    _MOBILE,
    mean=(0, 0, 0),
    std=(255, 255, 255),
    box_encoding="classic",
    class_activation="sigmoid",
    threshold=0.35,
    refiner=None,
)
_DARKNET = replace(_CLASSIC, arch="darknet53").at_size((640, 480))
_TINY = replace(_CLASSIC, arch="tiny", anchors=_MOBILE.anchors[:2], strides=(32, 16))
_VGG = replace(
    _CLASSIC,
    arch="vgg16",
    anchors=(((135, 140), (70, 105), (110, 55), (48, 56), (24, 34)),),
    strides=(32,),
    mean=(123.675, 116.28, 103.53),
    std=(58.395, 57.12, 57.375),
)

ARCHITECTURES = {
    # Its thin neck loses a point of accuracy in int8, and saves little time.
    "mobile": Architecture(
        MobileYolo, _MOBILE, 1.2e-3, 24, int8_part="/trunk/", has_int8_stem=True
    ),
    "darknet53": Architecture(Darknet53Yolo, _DARKNET, 1e-3, 4),
    "tiny": Architecture(TinyYolo, _TINY, 1e-3, 16),
    "vgg16": Architecture(VggYolo, _VGG, 1e-4, 8),
}
