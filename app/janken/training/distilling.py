"""The refiner and the arbiter learn together, from the labels and from a large teacher."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from janken.training.losses import refiner_loss
from janken.training.model import OnPictures
from janken.training.nets.arbiter import ArbiterNet
from janken.training.nets.mobile import JOINTS
from janken.training.recipe import ARBITER, OnGpu
from janken.vision.spec import ModelSpec

PLACED = 4 + 2 * JOINTS  # the numbers of a square's box and joints
REFINER_FEATURES, OUTPUTS = 960, 4


class Students(nn.Module):
    """Each gives its usual outputs, with its features mapped onto the teacher's."""

    def __init__(
        self, refiner: OnPictures, arbiter: ArbiterNet, spec: ModelSpec, teacher_features: int
    ) -> None:
        super().__init__()
        self.refiner, self.arbiter = refiner, OnPictures(arbiter, spec)
        self.refiner_map = nn.Linear(REFINER_FEATURES, teacher_features)
        self.arbiter_map = nn.Linear(arbiter.features, teacher_features)
        self._arbiter_scale = arbiter.rate_scale

    def rate_scale(self, parameter: str) -> float:
        if parameter.startswith("arbiter"):
            return self._arbiter_scale(parameter) * ARBITER.rate / OnGpu.refiner_rate
        return 1.0

    def forward(self, squares: Tensor) -> list[Tensor]:
        fast, slow = self.refiner(squares), self.arbiter(squares[: ARBITER.batch])
        fast[2], slow[2] = self.refiner_map(fast[2]), self.arbiter_map(slow[2])
        return [*fast, *slow]


@torch.no_grad()
def with_answers(teacher: nn.Module, squares: Tensor, targets: Tensor) -> Tensor:
    """The targets, then the teacher's logits, then its features."""
    with torch.autocast(squares.device.type, torch.bfloat16, enabled=squares.is_cuda):
        logits, _, features, _ = teacher(squares)
    return torch.cat([targets, logits.float(), features.float()], 1)


def _student_loss(outputs: list[Tensor], targets: Tensor) -> dict[str, Tensor]:
    logits, _, features, _ = outputs
    widths = [1 + PLACED, logits.shape[1], features.shape[1]]
    labels, taught_logits, taught_features = torch.split(targets[: len(logits)], widths, 1)
    own, taught = ((x.float() / OnGpu.temperature).log_softmax(1) for x in (logits, taught_logits))
    divergence = functional.kl_div(own, taught, reduction="batchmean", log_target=True)
    # What all squares share says nothing of any one, and would be most of the likeness.
    likeness = functional.cosine_similarity(
        features.float(), taught_features - taught_features.mean(0)
    )
    terms = refiner_loss(outputs, labels)
    return terms | {
        "class": OnGpu.labels_weight * terms["class"],
        "answers": OnGpu.answers_weight * OnGpu.temperature**2 * divergence,
        "features": OnGpu.features_weight * (1 - likeness.mean()),
    }


def students_loss(outputs: list[Tensor], targets: Tensor) -> dict[str, Tensor]:
    students = {"refiner": outputs[:OUTPUTS], "arbiter": outputs[OUTPUTS:]}
    return {
        f"{student} {name}": term
        for student, own in students.items()
        for name, term in _student_loss(own, targets).items()
    }
