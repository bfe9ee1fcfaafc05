"""The default model: a small YOLOv3 that finds hands, and a refiner that reads them."""

import timm
import torch
from torch import Tensor, nn
from torch.nn import functional

PRETRAINED = "mobilenetv4_conv_small.e2400_r224_in1k"
JOINTS = 21


class _Float32Conv(nn.Conv2d):
    """On a CPU, a strided depthwise convolution trains up to 75 times slower in bfloat16."""

    def forward(self, features: Tensor) -> Tensor:
        if features.dtype == torch.float32:  # a cast would keep export from folding the batch norm
            return super().forward(features)
        with torch.autocast("cpu", enabled=False):
            return super().forward(features.float()).to(features.dtype)


class Trunk(nn.Module):
    """MobileNetV4. The layers whose gradients cost a CPU most keep their ImageNet weights."""

    def __init__(self, stages: int, pretrained: bool) -> None:
        super().__init__()
        source = dict(timm.create_model(PRETRAINED, pretrained=pretrained).named_children())
        first, *rest = source["blocks"].children()
        self.stem = nn.Sequential(source["conv_stem"], source["bn1"], first)
        self.stem.requires_grad_(False)
        self.stages = nn.ModuleList(rest[:stages])
        for layer in self.stages.modules():
            if isinstance(layer, nn.Conv2d) and layer.groups > 1:
                layer.requires_grad_(layer.stride == (1, 1) and layer.kernel_size == (3, 3))
                if layer.stride != (1, 1):
                    layer.__class__ = _Float32Conv

    def forward(self, pictures: Tensor) -> list[Tensor]:
        features = [self.stem(pictures)]
        for stage in self.stages:
            features.append(stage(features[-1]))
        return features[1:]  # strides 8, 16, 32, 32; widths 64, 96, 128, 960


def _unit(inputs: int, outputs: int, kernel: int = 1, groups: int = 1) -> nn.Sequential:
    convolution = nn.Conv2d(inputs, outputs, kernel, 1, kernel // 2, groups=groups, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


def _neck_block(inputs: int, width: int) -> nn.Sequential:
    return nn.Sequential(_unit(inputs, width), _unit(width, width, 3, width), _unit(width, width))


def upsample(features: Tensor) -> Tensor:
    return functional.interpolate(features, scale_factor=2.0, mode="nearest")


class MobileYolo(nn.Module):
    def __init__(self, outputs: int, pretrained: bool) -> None:
        super().__init__()
        self.trunk = Trunk(3, pretrained)
        self.neck32 = _neck_block(128, 128)
        self.neck16 = _neck_block(96 + 128, 96)
        self.lateral = _unit(96, 32)
        self.neck8 = _neck_block(64 + 32, 48)
        self.heads = nn.ModuleList(nn.Conv2d(width, outputs, 1) for width in (128, 96, 48))

    def forward(self, pictures: Tensor) -> list[Tensor]:
        fine, middle, coarse = self.trunk(pictures)
        coarse = self.neck32(coarse)
        middle = self.neck16(torch.cat([middle, upsample(coarse)], 1))
        fine = self.neck8(torch.cat([fine, upsample(self.lateral(middle))], 1))
        return [head(x) for head, x in zip(self.heads, (coarse, middle, fine), strict=True)]


class Refiner(nn.Module):
    """Reads one square: the classes and "no hand", a better box, and the joints.

    The box lets play follow a hand without the YOLO. The joints only guide training.
    """

    def __init__(self, classes: int, side: int, pretrained: bool) -> None:
        super().__init__()
        self.trunk = Trunk(4, pretrained)
        self.classify = nn.Linear(960, classes + 1)
        self.layout = nn.Sequential(
            _unit(128, 32), nn.Flatten(), nn.Linear(32 * (-(-side // 32)) ** 2, 192), nn.ReLU()
        )
        self.box = nn.Linear(192, 4)
        self.joints = nn.Linear(192, 2 * JOINTS)

    def forward(self, squares: Tensor) -> list[Tensor]:
        *_, narrow, wide = self.trunk(squares)
        layout = self.layout(narrow)
        pooled = functional.adaptive_avg_pool2d(wide, 1).flatten(1)
        # (n, classes + 1); (n, 4), (n, 960) and (n, 42). Places are from the centre, in sides.
        return [self.classify(pooled), self.box(layout), pooled, self.joints(layout)]
