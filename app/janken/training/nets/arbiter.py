"""The strong, slow network that is asked about a square when the fast ones are in doubt."""

import timm
import torch
from torch import Tensor, nn

from janken.training.nets.mobile import JOINTS
from janken.training.recipe import Arbiter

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
    """DINOv2's small vision transformer, with the refiner's outputs."""

    def __init__(self, classes: int, side: int, pretrained: bool) -> None:
        super().__init__()
        self.trunk: nn.Module = timm.create_model(Arbiter.pretrained, pretrained, img_size=side)
        self.trunk.patch_drop = _WithoutCorners(side // PATCH)
        self.trunk.requires_grad_(False)
        self._blocks = list(self.trunk.get_submodule("blocks").children())
        for part in (*self._blocks[Arbiter.frozen_blocks :], self.trunk.get_submodule("norm")):
            part.requires_grad_(True)
        self.classify, self.box, self.joints = (
            nn.Linear(2 * 384, outputs) for outputs in (classes + 1, 4, 2 * JOINTS)
        )
        for head in (self.classify, self.box, self.joints):
            nn.init.zeros_(head.weight)

    def rate_scale(self, parameter: str) -> float:
        """Early blocks learn slowest, and the new heads fastest."""
        if ".blocks." in parameter:
            block = int(parameter.partition(".blocks.")[2].partition(".")[0])
            return Arbiter.rate_decay ** (len(self._blocks) - 1 - block)
        return 1.0 if "trunk." in parameter else Arbiter.head_rate

    def forward(self, squares: Tensor) -> list[Tensor]:
        tokens = self.trunk.forward_features(squares)  # type: ignore[operator]
        features = torch.cat([tokens[:, 0], tokens[:, 1:].mean(1)], 1)  # (n, 768)
        return [
            self.classify(features),
            self.box(features / 8),
            features,
            self.joints(features / 8),
        ]
