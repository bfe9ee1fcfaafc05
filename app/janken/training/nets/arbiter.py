"""The strong, slow network that is asked about a square when the fast ones are in doubt."""

import timm
import torch
from torch import Tensor, nn
from torch.nn import functional

from janken.training.nets.mobile import JOINTS
from janken.training.recipe import Transformer

PATCH = 14


class _WithoutCorners(nn.Module):
    """Three patches in each corner lie outside the hand's box, and are a fifth of the work."""

    def __init__(self, across: int) -> None:
        super().__init__()
        from_edge = torch.minimum(torch.arange(across), torch.arange(across).flip(0))
        patches = (from_edge[:, None] + from_edge > 1).flatten().nonzero()[:, 0]
        tokens = torch.cat([patches.new_zeros(1), 1 + patches])  # the class token comes first
        self.kept = nn.Buffer(tokens, persistent=False)

    def forward(self, tokens: Tensor) -> Tensor:
        return tokens[:, self.kept]


class ArbiterNet(nn.Module):
    """A DINOv2 vision transformer, with the refiner's outputs."""

    def __init__(self, classes: int, knobs: Transformer, pretrained: bool) -> None:
        super().__init__()
        self.knobs = knobs
        self.trunk: nn.Module = timm.create_model(
            knobs.pretrained, pretrained, img_size=knobs.side, drop_path_rate=knobs.drop_path
        )
        self.features = 2 * len(self.trunk.get_parameter("norm.weight"))
        self.trunk.patch_drop = _WithoutCorners(knobs.side // PATCH)
        self.trunk.requires_grad_(False)
        self._blocks = list(self.trunk.get_submodule("blocks").children())
        for part in (*self._blocks[knobs.frozen_blocks :], self.trunk.get_submodule("norm")):
            part.requires_grad_(True)
        self.classify, self.box, self.joints = (
            nn.Linear(self.features, outputs) for outputs in (classes + 1, 4, 2 * JOINTS)
        )
        for head in (self.classify, self.box, self.joints):
            nn.init.zeros_(head.weight)

    def rate_scale(self, parameter: str) -> float:
        """Early blocks learn slowest, and the new heads fastest."""
        if ".blocks." in parameter:
            block = int(parameter.partition(".blocks.")[2].partition(".")[0])
            return self.knobs.rate_decay ** (len(self._blocks) - 1 - block)
        return 1.0 if "trunk." in parameter else self.knobs.head_rate

    def forward(self, squares: Tensor) -> list[Tensor]:
        if squares.shape[-1] != self.knobs.side:
            squares = functional.interpolate(squares, self.knobs.side, mode="bilinear")
        tokens = self.trunk.forward_features(squares)  # type: ignore[operator]
        features = torch.cat([tokens[:, 0], tokens[:, 1:].mean(1)], 1)
        return [
            self.classify(features),
            self.box(features / 8),
            features,
            self.joints(features / 8),
        ]
