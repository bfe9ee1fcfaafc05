"""A model is its spec and its networks, and is saved as one `.safetensors` file."""

import re
from pathlib import Path

import safetensors.torch
import torch
from torch import Tensor, nn

from janken.errors import InputError
from janken.files import check_weights, write_atomically
from janken.training.nets.catalogue import ARCHITECTURES
from janken.training.nets.mobile import Refiner
from janken.vision.decoding import OBJECTNESS
from janken.vision.spec import ModelSpec

FEW_CELLS_HOLD_A_HAND = -5.0


def _per_channel(values: tuple[float, ...]) -> Tensor:
    """One number where all three agree, which is three times faster to apply."""
    distinct = values if len(set(values)) > 1 else values[:1]
    return nn.Buffer(torch.tensor(distinct).float()[:, None, None], persistent=False)


class OnPictures(nn.Module):
    """Feeds a network (n, height, width, 3) uint8 RGB, as `as_batch` makes it."""

    def __init__(self, net: nn.Module, spec: ModelSpec) -> None:
        super().__init__()
        self.net = net
        self.mean = _per_channel(spec.mean)
        self.std = _per_channel(spec.std)

    def forward(self, pictures: Tensor) -> list[Tensor]:
        rgb = pictures.permute(0, 3, 1, 2).float()
        return list(self.net((rgb - self.mean) / self.std))


class Model(nn.Module):
    def __init__(self, spec: ModelSpec, *, pretrained: bool = False) -> None:
        super().__init__()
        self.spec = spec
        per_anchor = 5 + len(spec.classes)
        yolo = ARCHITECTURES[spec.arch].build(len(spec.anchors[0]) * per_anchor, pretrained)
        for head in yolo.get_submodule("heads").children():
            nn.init.normal_(head.get_parameter("weight"), std=0.002)
            bias = nn.init.zeros_(head.get_parameter("bias")).data
            bias[OBJECTNESS::per_anchor] = FEW_CELLS_HOLD_A_HAND
        self.yolo = OnPictures(yolo, spec)
        self.refiner: OnPictures | None = None
        if spec.refiner:
            refiner = Refiner(len(spec.classes), spec.refiner.side, pretrained)
            self.refiner = OnPictures(refiner, spec)

    @staticmethod
    def fresh(spec: ModelSpec, seed: int, *, pretrained: bool) -> Model:
        torch.manual_seed(seed)
        try:
            model = Model(spec, pretrained=pretrained)
        except OSError as error:
            raise InputError(
                f"cannot fetch the ImageNet weights for {spec.arch} from huggingface.co; "
                "fine-tune with --weights, or add --no-pretrained"
            ) from error
        return model if pretrained else model.requires_grad_(True)  # random layers must all learn

    def freeze_trunk(self) -> None:
        trunks = [part for name, part in self.named_modules() if name.endswith(".trunk")]
        if not trunks:
            raise InputError(f"{self.spec.arch} has no pretrained trunk to freeze")
        for trunk in trunks:
            trunk.requires_grad_(False)

    def save(self, file: Path) -> None:
        tensors = {
            re.sub(r"^refiner\.", "look.", name): value.cpu().contiguous()  # its stored name
            for name, value in self.state_dict().items()
        }
        write_atomically(file, safetensors.torch.save(tensors, self.spec.to_metadata()))

    @staticmethod
    def load(file: Path) -> Model:
        check_weights(file)
        try:
            with safetensors.safe_open(file, "pt") as stored:
                spec = ModelSpec.from_metadata(stored.metadata() or {}, file)
            tensors = safetensors.torch.load_file(file)
        except safetensors.SafetensorError as error:
            raise InputError(f"{file}: cut short, or not a safetensors file") from error
        if spec.arch not in ARCHITECTURES:
            raise InputError(f"{file}: unknown architecture '{spec.arch}'")
        model = Model(spec)
        try:
            model.load_state_dict(
                {re.sub(r"^look\.", "refiner.", k): v for k, v in tensors.items()}
            )
        except RuntimeError as error:
            raise InputError(f"{file}: its tensors do not fit a '{spec.arch}' network") from error
        return model.eval()
