"""VGG-YOLO: VGG16's convolutions under one linear head. It has no batch norm or leaky ReLU."""

import timm
from torch import Tensor, nn

PRETRAINED = "vgg16.tv_in1k"
GROUPS = ((2, 64), (2, 128), (3, 256), (3, 512), (3, 512))


def convolutions(module: nn.Module) -> list[nn.Conv2d]:
    return [layer for layer in module.modules() if isinstance(layer, nn.Conv2d)]


class VggYolo(nn.Module):
    def __init__(self, outputs: int, pretrained: bool) -> None:
        super().__init__()
        self.trunk, inputs = nn.Sequential(), 3
        for count, width in GROUPS:
            for _ in range(count):
                self.trunk.extend([nn.Conv2d(inputs, width, 3, padding=1), nn.ReLU(inplace=True)])
                inputs = width
            self.trunk.append(nn.MaxPool2d(2))
        self.dropout = nn.Dropout(0.25)
        self.heads = nn.ModuleList([nn.Conv2d(inputs, outputs, 1)])
        if pretrained:
            self.take_trunk_from(timm.create_model(PRETRAINED, pretrained=True))

    def take_trunk_from(self, vgg16: nn.Module) -> None:
        theirs = convolutions(vgg16.get_submodule("features"))
        for ours, source in zip(convolutions(self.trunk), theirs, strict=True):
            ours.load_state_dict(source.state_dict())

    def forward(self, pictures: Tensor) -> list[Tensor]:
        return [self.heads[0](self.dropout(self.trunk(pictures)))]
