"""Where training runs, and how to make it fast there."""

import atexit
import ctypes
import os
import platform
import sys
from dataclasses import dataclass

import cv2
import torch
from torch import distributed, nn

from janken.errors import InputError
from janken.parallel import cores

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3


@dataclass(frozen=True)
class Hardware:
    device: torch.device
    bfloat16: bool
    rank: int = 0  # among the processes that torchrun started
    processes: int = 1
    is_first_on_machine: bool = True

    def wait_for_all(self) -> None:
        if self.processes > 1:
            distributed.barrier()

    def lay_out(self, net: nn.Module) -> None:
        """Channels last is faster, but on Apple's GPU batch norm then gets wrong gradients."""
        if self.device.type != "mps":
            net.to(memory_format=torch.channels_last)
            return
        for layer in net.modules():
            if isinstance(layer, nn.BatchNorm2d):  # the pictures themselves come channels last
                layer.register_forward_pre_hook(lambda _, inputs: inputs[0].contiguous())

    @property
    def loader_workers(self) -> int:
        """On a CPU, making batches in other processes would only take cores from the network."""
        return 0 if self.device.type == "cpu" else min(8, cores() // self.processes)

    @property
    def loader_start_method(self) -> str | None:
        """Forked workers share the corpus. With Python's default, each would get a copy of it."""
        return "fork" if self.loader_workers and sys.platform == "linux" else None


def _device_type(wanted: str) -> str:
    found = {"cuda": torch.cuda.is_available(), "mps": torch.backends.mps.is_available()}
    usable = [name for name, is_there in found.items() if is_there] + ["cpu"]
    if wanted not in ("auto", *usable):
        raise InputError(
            f"--device {wanted}: torch {torch.__version__} finds only {' and '.join(usable)} here"
        )
    return usable[0] if wanted == "auto" else wanted


def find_hardware(wanted: str = "auto") -> Hardware:
    kind = _device_type(wanted)
    cv2.setNumThreads(1)
    torch.set_flush_denormal(True)
    if platform.libc_ver()[0] == "glibc":  # handing memory back costs a quarter of a step
        for setting in (_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD):
            ctypes.CDLL(None).mallopt(setting, 2**30)
    device, bfloat16 = torch.device("cpu"), torch.cpu._is_avx512_bf16_supported()
    local_rank = int(os.environ.get("LOCAL_RANK", "0"))
    if kind == "cuda":
        device = torch.device("cuda", local_rank)
        torch.cuda.set_device(device)
        bfloat16 = torch.cuda.is_bf16_supported(including_emulation=False)
    elif kind == "mps":
        device, bfloat16 = torch.device("mps"), False
    if not distributed.is_torchelastic_launched():
        return Hardware(device, bfloat16)
    if not distributed.is_initialized():
        distributed.init_process_group("nccl" if device.type == "cuda" else "gloo")
        atexit.register(distributed.destroy_process_group)
    rank, processes = distributed.get_rank(), distributed.get_world_size()
    return Hardware(device, bfloat16, rank, processes, local_rank == 0)
