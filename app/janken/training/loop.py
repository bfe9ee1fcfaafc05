"""The training loop, for any stage."""

import copy
import io
import time
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.utils.data import DataLoader, Dataset

from janken.errors import InputError
from janken.files import write_atomically
from janken.training.hardware import Hardware
from janken.training.recipe import Schedule
from janken.training.stages import Batch, Stage

CHECKPOINT_SECONDS = 90
AVERAGE_EVERY = 8
LOSS_ROWS = 400  # points on a loss curve

type LossRow = dict[str, float]


class _Batches(Dataset[Batch]):
    """A batch depends on its step alone, so a resumed run sees what an unbroken one would."""

    def __init__(self, stage: Stage, seed: int, rank: int) -> None:
        self._make_batch, self._seed = stage.make_batch, [seed, rank]

    def __getitem__(self, step: int) -> Batch:
        return self._make_batch(np.random.default_rng([*self._seed, step]))


def learning_rate_share(step: int, steps: int) -> float:
    warm_up = (step + 1) / min(Schedule.warm_up_steps, 1 + steps / 10)
    return min(1.0, warm_up, (steps - step) / (Schedule.cool_down_share * steps))


def _start_training(net: nn.Module, fixed_statistics: bool) -> None:
    net.train()
    for layer in net.modules():
        if isinstance(layer, nn.BatchNorm2d) and (
            fixed_statistics or not layer.weight.requires_grad
        ):
            layer.eval()


class Trainer:
    """Trains a copy of the stage's network, and keeps the original a running average of it."""

    def __init__(
        self,
        stage: Stage,
        hardware: Hardware,
        seed: int,
        learning_rate: float,
        *,
        fixed_statistics: bool = False,
    ) -> None:
        self.stage, self.step = stage, 0
        self.losses: list[LossRow] = []
        self._hardware, self._seed, self._learning_rate = hardware, seed, learning_rate
        self._average = stage.net.to(hardware.device)
        self._net = copy.deepcopy(stage.net)
        self._before_cooling: dict[str, Tensor] = {}
        hardware.lay_out(self._net)
        _start_training(self._net, fixed_statistics)
        self._forward = self._net
        if hardware.processes > 1:
            self._forward = nn.parallel.DistributedDataParallel(self._net)
        self._optimiser = torch.optim.AdamW(self._groups(), betas=(0.9, 0.99), fused=True)

    def _groups(self) -> list[dict[str, Any]]:
        groups: dict[tuple[bool, float], list[Tensor]] = defaultdict(list)
        for name, tensor in self._net.named_parameters():
            if tensor.requires_grad:
                groups[tensor.ndim <= 1, self.stage.rate_scale(name)].append(tensor)
        return [
            {"params": tensors, "weight_decay": 0 if flat else Schedule.weight_decay, "scale": k}
            for (flat, k), tensors in sorted(groups.items())
        ]

    def run(
        self, steps: int, checkpoint: Path | None = None, until: int | None = None
    ) -> Iterator[LossRow]:
        """Yields the latest losses after each step. `until` stops part of the way through."""
        until = until or steps
        hardware = self._hardware
        batches = _Batches(self.stage, self._seed, hardware.rank)
        loader = DataLoader(
            batches,
            None,
            sampler=range(self.step, until),
            num_workers=hardware.loader_workers,
            multiprocessing_context=hardware.loader_start_method,
        )
        saved_at, recent = time.monotonic(), []
        for pictures, targets in loader:
            recent.append(self._learn(pictures, targets, steps))
            self.step += 1
            is_last = self.step == until
            if self.step % AVERAGE_EVERY == 0 or is_last:
                share = min(1.0, max(AVERAGE_EVERY / 1000, 25 * AVERAGE_EVERY / self.step))
                self._move_average(self._net.state_dict(), share)
            if steps >= Schedule.long_run_steps and self.step == round(
                steps * (1 - Schedule.cool_down_share)
            ):
                self._before_cooling = copy.deepcopy(self._average.state_dict())
            if self.step == steps and self._before_cooling:
                self._move_average(self._before_cooling, 0.5)
            if len(recent) >= steps / LOSS_ROWS or is_last:
                means = {name: float(np.mean([row[name] for row in recent])) for name in recent[0]}
                self.losses.append({"step": self.step} | means)
                recent = []
            if checkpoint and (is_last or time.monotonic() - saved_at > CHECKPOINT_SECONDS):
                self.save(checkpoint)
                saved_at = time.monotonic()
            yield self.losses[-1] if self.losses else recent[-1]

    def _learn(self, pictures: Tensor, targets: Tensor, steps: int) -> LossRow:
        device = self._hardware.device
        rate = self._learning_rate * learning_rate_share(self.step, steps)
        for group in self._optimiser.param_groups:
            group["lr"] = rate * group.get("scale", 1)
        with torch.autocast(device.type, torch.bfloat16, enabled=self._hardware.bfloat16):
            outputs = self._forward(pictures.to(device))
        terms = self.stage.loss(outputs, targets.to(device))
        total = torch.stack([*terms.values()]).sum()
        if not total.isfinite():
            raise InputError(f"the loss is no longer finite at step {self.step}; try a lower --lr")
        self._optimiser.zero_grad()
        torch.autograd.backward(total)
        nn.utils.clip_grad_norm_(self._net.parameters(), 10.0, foreach=device.type != "mps")
        self._optimiser.step()
        return {name: term.item() for name, term in terms.items()}

    def _move_average(self, towards: dict[str, Tensor], share: float) -> None:
        for name, average in self._average.state_dict().items():
            if average.is_floating_point():
                average.lerp_(towards[name].to(average.device), share)

    def _parts(self) -> dict[str, Any]:
        return {"net": self._net, "average": self._average, "optimiser": self._optimiser}

    def save(self, checkpoint: Path) -> None:
        if self._hardware.rank == 0:
            state = {name: part.state_dict() for name, part in self._parts().items()}
            stream = io.BytesIO()
            state |= {"step": self.step, "losses": self.losses, "before": self._before_cooling}
            torch.save(state, stream)
            write_atomically(checkpoint, stream.getvalue())

    def resume(self, checkpoint: Path) -> None:
        try:
            state = torch.load(checkpoint, map_location="cpu", weights_only=True)
        except Exception as error:  # damage surfaces as almost any error
            raise InputError(f"{checkpoint}: damaged; add --force to start over") from error
        for name, part in self._parts().items():
            part.load_state_dict(state[name])
        self.step, self.losses, self._before_cooling = (
            state["step"],
            state["losses"],
            state["before"],
        )
