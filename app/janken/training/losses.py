"""The losses. Each returns its terms by name, already weighted, so that each can be plotted."""

import math
from dataclasses import dataclass

import torch
from torch import Tensor
from torch.nn import functional
from torchvision.ops import box_convert, complete_box_iou_loss

from janken.vision.decoding import OBJECTNESS, decode_boxes
from janken.vision.spec import ModelSpec

ANCHOR_REACH = 2.0  # a box goes to every anchor within this factor of its width and height


@dataclass(frozen=True)
class ClassicWeights:
    box: float = 0.1
    objectness: float = 1.0
    classes: float = 1.0
    no_object: float = 0.01


@dataclass(frozen=True)
class Matches:
    """The predictions of one scale that answer for a labelled box."""

    objectness: Tensor  # of every prediction: (batch, anchors, rows, columns)
    where: tuple[Tensor, ...]  # indexes `objectness`
    raw: Tensor  # (n, 5 + classes)
    targets: Tensor  # (n, 6): picture, class, centre x, centre y, width, height
    cell_xy: Tensor
    anchor_wh: Tensor
    stride: int


def _anchor_choice(size_wh: Tensor, anchors_wh: Tensor, best_only: bool) -> Tensor:
    shared = torch.minimum(size_wh[:, None], anchors_wh).prod(2)
    iou = shared / (size_wh.prod(1, keepdim=True) + anchors_wh.prod(1) - shared)
    best = functional.one_hot(iou.argmax(1), len(anchors_wh)).bool()
    near = (size_wh[:, None] / anchors_wh).log().abs().amax(2) < math.log(ANCHOR_REACH)
    return best if best_only else best | near


def match(heads: list[Tensor], targets: Tensor, spec: ModelSpec, best_only: bool) -> list[Matches]:
    anchors = targets.new_tensor(spec.anchors)  # (scales, anchors, 2)
    chosen = _anchor_choice(targets[:, 4:], anchors.flatten(0, 1), best_only)
    chosen = torch.unflatten(chosen, 1, anchors.shape[:2])
    found = []
    for scale, (head, stride) in enumerate(zip(heads, spec.strides, strict=True)):
        grid = torch.unflatten(head.float(), 1, (anchors.shape[1], -1))  # (n, anchors, 5+c, h, w)
        box, anchor = chosen[:, scale].nonzero(as_tuple=True)
        centre = targets[box, 2:4] / stride
        if spec.box_encoding == "scaled" and not best_only:  # the two nearest cells answer too
            nearest = (centre % 1 - 0.5).sign()
            steps = targets.new_tensor([[0, 0], [1, 0], [0, 1]])
            centre = (centre + steps[:, None] * nearest).flatten(0, 1)
            box, anchor = box.repeat(3), anchor.repeat(3)
        last_cell = targets.new_tensor([head.shape[3] - 1, head.shape[2] - 1])
        cell = torch.minimum(centre.floor().clamp(min=0), last_cell)
        picture, (x, y) = targets[box, 0].long(), cell.long().T
        where, raw = (picture, anchor, y, x), grid[picture, anchor, :, y, x]
        found.append(
            Matches(
                grid[:, :, OBJECTNESS],
                where,
                raw,
                targets[box],
                cell,
                anchors[scale, anchor],
                stride,
            )
        )
    return found


def _class_loss(matches: Matches, spec: ModelSpec) -> Tensor:
    logits, labels = matches.raw[:, 5:], matches.targets[:, 1].long()
    if spec.class_activation == "softmax":
        return functional.cross_entropy(logits, labels, reduction="sum", label_smoothing=0.05)
    wanted = functional.one_hot(labels, logits.shape[1]).float()
    return functional.binary_cross_entropy_with_logits(logits, wanted, reduction="sum")


def _summed(rows: list[dict[str, Tensor]], divisor: int) -> dict[str, Tensor]:
    return {name: torch.stack([row[name] for row in rows]).sum() / divisor for name in rows[0]}


def iou_loss(heads: list[Tensor], targets: Tensor, spec: ModelSpec) -> dict[str, Tensor]:
    """Complete IoU, and a focal objectness that learns how well its own box fits."""
    rows, scales = [], match(heads, targets, spec, best_only=False)
    for found in scales:
        placed = (found.raw, found.cell_xy, found.anchor_wh, found.stride, spec.box_encoding)
        guess = box_convert(torch.cat(decode_boxes(*placed, xp=torch), 1), "cxcywh", "xyxy")
        misfit = complete_box_iou_loss(guess, box_convert(found.targets[:, 2:], "cxcywh", "xyxy"))
        wanted = torch.zeros_like(found.objectness)
        wanted[found.where] = (1.25 - misfit.detach()).clamp(0.3, 1)
        entropy = functional.binary_cross_entropy_with_logits(
            found.objectness, wanted, reduction="none"
        )
        focal = entropy * (found.objectness.sigmoid() - wanted).square()
        classes = _class_loss(found, spec)
        rows.append(
            {"box": 1.5 * misfit.sum(), "objectness": 2 * focal.sum(), "class": 0.4 * classes}
        )
    return _summed(rows, max(len(heads[0]), sum(len(found.raw) for found in scales)))


def classic_loss(
    heads: list[Tensor], targets: Tensor, spec: ModelSpec, weights: ClassicWeights
) -> dict[str, Tensor]:
    """YOLOv3's four terms, summed per picture. Classes count only where there is a hand."""
    rows = []
    for found in match(heads, targets, spec, best_only=True):
        placed = (found.raw, found.cell_xy, found.anchor_wh, found.stride, spec.box_encoding)
        centre, size = decode_boxes(*placed, xp=torch)
        offset = (centre - found.targets[:, 2:4]) / found.stride
        error = torch.cat([offset, (size.clamp(min=1e-6) / found.targets[:, 4:]).log()])
        is_empty = torch.ones_like(found.objectness)
        is_empty[found.where] = 0
        rows.append(
            {
                "box": weights.box * error.square().sum(),
                "objectness": weights.objectness
                * functional.softplus(-found.raw[:, OBJECTNESS]).sum(),
                "class": weights.classes * _class_loss(found, spec),
                "no-object": weights.no_object
                * (functional.softplus(found.objectness) * is_empty).sum(),
            }
        )
    return _summed(rows, len(heads[0]))


def _error_where_known(guess: Tensor, wanted: Tensor) -> Tensor:
    known = wanted.isfinite()
    return ((guess.float() - wanted.nan_to_num()).abs() * known).sum() / known.sum().clamp(min=1)


def refiner_loss(outputs: list[Tensor], targets: Tensor) -> dict[str, Tensor]:
    """`targets` rows are the class, the box and the joints, with NaN for what is not known."""
    logits, boxes, _, joints = outputs
    return {
        "class": functional.cross_entropy(
            logits.float(), targets[:, 0].long(), label_smoothing=0.04
        ),
        "box": 3 * _error_where_known(boxes, targets[:, 1:5]),
        "joints": 6 * _error_where_known(joints, targets[:, 5:]),
    }
