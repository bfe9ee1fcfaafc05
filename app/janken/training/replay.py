"""Keeps recent training pictures on the GPU, and shows each several times, a little changed."""

import threading
from collections.abc import Callable, Iterable
from queue import Queue

import torch
from torch import Tensor
from torch.nn import functional

from janken.training.recipe import OnGpu
from janken.vision.framing import PADDING

Pair = tuple[Tensor, Tensor]  # pictures, and a row of targets for each
MOST_WAITING = 8
MOST_BOXES = 16  # in one scene


class Replay:
    def __init__(
        self, fresh: Iterable[Pair], capacity: int, prepare: Callable[[Tensor, Tensor], Pair]
    ) -> None:
        """`prepare` runs once for each fresh batch, and puts it on the device."""
        self._prepare, self._waiting = prepare, Queue[Pair | Exception](MOST_WAITING)
        self._batches, self._is_closed = iter(fresh), False
        first = prepare(*next(self._batches))
        self._kept = [part.new_empty((capacity, *part.shape[1:])) for part in first]
        self._capacity, self.added = capacity, 0
        self._keep(first)
        self._fetcher = threading.Thread(target=self._fetch, daemon=True)
        self._fetcher.start()

    def _fetch(self) -> None:
        try:
            for batch in self._batches:
                if self._is_closed:
                    break
                self._waiting.put(batch)
        except Exception as error:  # it is raised again in the thread that trains
            self._waiting.put(error)

    def close(self) -> None:
        self._is_closed = True
        while not self._waiting.empty():
            self._waiting.get()
        self._fetcher.join()
        self._kept, self._batches = [], iter(())

    def _keep(self, batch: Pair) -> None:
        places = torch.arange(len(batch[0]), device=batch[0].device) + self.added
        for kept, part in zip(self._kept, batch, strict=True):
            kept[places % self._capacity] = part
        self.added += len(places)

    def draw(self, count: int) -> Pair:
        """It takes in what is ready, and never waits for more."""
        for _ in range(min(2, self._waiting.qsize())):
            if isinstance(batch := self._waiting.get(), Exception):
                raise batch
            self._keep(self._prepare(*batch))
        pictures, targets = self._kept
        picks = torch.randint(min(self.added, self._capacity), (count,), device=pictures.device)
        return pictures[picks], targets[picks]


def _varied(pictures: Tensor) -> tuple[Tensor, Tensor, Tensor]:
    """Mirrored, moved and tinted. Also each one's signs of x and y, and its move in pixels."""
    count, side, device = len(pictures), pictures.shape[1], pictures.device
    signs = torch.ones(count, 2, device=device)
    signs[:, 0] -= 2 * torch.randint(2, (count,), device=device)
    moves = torch.randint(-OnGpu.shift, OnGpu.shift + 1, (count, 2), device=device).float()
    matrices = torch.cat([signs.diag_embed(), (-2 * signs * moves / side)[..., None]], 2)
    planes = pictures.permute(0, 3, 1, 2).float()
    grid = functional.affine_grid(matrices, list(planes.shape), align_corners=False)
    planes = functional.grid_sample(planes, grid, "nearest", "border", align_corners=False)
    mixing = torch.eye(3, device=device) + OnGpu.tint * torch.randn(count, 3, 3, device=device)
    tinted = (planes.flatten(2).mT - PADDING) @ mixing + PADDING
    return tinted.clamp(0, 255).view(pictures.shape), signs, moves


def varied_squares(pictures: Tensor, targets: Tensor, placed: int) -> Pair:
    """After the class come `placed` numbers of the box and joints, as `square_batch` makes them."""
    pictures, signs, moves = _varied(pictures)
    points = torch.unflatten(targets[:, 1 : 1 + placed], 1, (-1, 2))
    points = points * signs[:, None] + moves[:, None] / pictures.shape[1]
    corners = torch.stack(points[:, :2].aminmax(dim=1), 1)
    places = torch.cat([corners, points[:, 2:]], 1).flatten(1)
    return pictures, torch.cat([targets[:, :1], places, targets[:, 1 + placed :]], 1)


def boxes_by_picture(count: int, rows: Tensor) -> Tensor:
    """From the rows of `scene_batch` to (count, MOST_BOXES, 5), with zeros where there is none."""
    picture = rows[:, 0].long()
    place = torch.arange(len(rows)) - torch.searchsorted(picture, picture)
    boxes = rows.new_zeros(count, MOST_BOXES, 5)
    boxes[picture, place.clamp(max=MOST_BOXES - 1)] = rows[:, 1:]
    return boxes


def varied_scenes(pictures: Tensor, boxes: Tensor) -> Pair:
    """Its targets are rows again."""
    pictures, signs, moves = _varied(pictures)
    middle = pictures.shape[1] / 2
    picture, place = (boxes[..., -1] > 0).nonzero(as_tuple=True)
    label, centres, sizes = torch.split(boxes[picture, place], [1, 2, 2], 1)
    centres = (centres - middle) * signs[picture] + middle + moves[picture]
    return pictures, torch.cat([picture[:, None], label, centres, sizes], 1)
