"""YOLOv3 on Darknet-53, and YOLOv3-tiny (Redmon and Farhadi 2018, arXiv:1804.02767)."""

import torch
from torch import Tensor, nn

from janken.training.nets.mobile import upsample


def _unit(
    inputs: int, outputs: int, kernel: int, stride: int = 1, *, tiny: bool = False
) -> nn.Sequential:
    """The Darknet-53 experiment has a bias and a slope of 0.01; the standard tiny, none and 0.1."""
    convolution = nn.Conv2d(inputs, outputs, kernel, stride, kernel // 2, bias=not tiny)
    activation = nn.LeakyReLU(0.1 if tiny else 0.01, inplace=True)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), activation)


class Residual(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.branch = nn.Sequential(_unit(width, width // 2, 1), _unit(width // 2, width, 3))

    def forward(self, features: Tensor) -> Tensor:
        return torch.add(features, self.branch(features))


def _stage(width: int, blocks: int) -> nn.Sequential:
    return nn.Sequential(_unit(width // 2, width, 3, 2), *(Residual(width) for _ in range(blocks)))


def _neck_block(inputs: int, width: int) -> nn.Sequential:
    units = []
    for incoming in (inputs, width, width):
        units += [_unit(incoming, width // 2, 1), _unit(width // 2, width, 3)]
    return nn.Sequential(*units)


class Darknet53Yolo(nn.Module):
    def __init__(self, outputs: int, pretrained: bool) -> None:
        super().__init__()
        self.to8 = nn.Sequential(_unit(3, 32, 3), _stage(64, 1), _stage(128, 2), _stage(256, 8))
        self.to16 = _stage(512, 8)
        self.to32 = _stage(1024, 4)
        self.neck32 = _neck_block(1024, 1024)
        self.lateral32 = nn.Conv2d(1024, 256, 1)
        self.neck16 = _neck_block(768, 512)
        self.lateral16 = nn.Conv2d(512, 128, 1)
        self.neck8 = _neck_block(384, 256)
        self.heads = nn.ModuleList(nn.Conv2d(width, outputs, 1) for width in (1024, 512, 256))

    def forward(self, pictures: Tensor) -> list[Tensor]:
        fine = self.to8(pictures)
        middle = self.to16(fine)
        coarse = self.neck32(self.to32(middle))
        middle = self.neck16(torch.cat([middle, upsample(self.lateral32(coarse))], 1))
        fine = self.neck8(torch.cat([fine, upsample(self.lateral16(middle))], 1))
        return [head(x) for head, x in zip(self.heads, (coarse, middle, fine), strict=True)]


class TinyYolo(nn.Module):
    def __init__(self, outputs: int, pretrained: bool) -> None:
        super().__init__()
        self.to16 = nn.Sequential(_unit(3, 16, 3, tiny=True))
        for width in (32, 64, 128, 256):
            self.to16.extend([nn.MaxPool2d(2), _unit(width // 2, width, 3, tiny=True)])
        self.to32 = nn.Sequential(
            nn.MaxPool2d(2),
            _unit(256, 512, 3, tiny=True),
            nn.ZeroPad2d((0, 1, 0, 1)),
            nn.MaxPool2d(2, stride=1),
            _unit(512, 1024, 3, tiny=True),
            _unit(1024, 256, 1, tiny=True),
        )
        self.neck32 = _unit(256, 512, 3, tiny=True)
        self.lateral = _unit(256, 128, 1, tiny=True)
        self.neck16 = _unit(384, 256, 3, tiny=True)
        self.heads = nn.ModuleList(nn.Conv2d(width, outputs, 1) for width in (512, 256))

    def forward(self, pictures: Tensor) -> list[Tensor]:
        middle = self.to16(pictures)
        coarse = self.to32(middle)
        middle = self.neck16(torch.cat([upsample(self.lateral(coarse)), middle], 1))
        return [self.heads[0](self.neck32(coarse)), self.heads[1](middle)]
