"""The `import` command."""

import argparse
import re
from pathlib import Path

from janken.cli import options
from janken.cli.weights import check_output
from janken.errors import InputError
from janken.files import refuse_to_overwrite


def anchors(text: str) -> list[float]:
    sides = [options.within(float, 1e-3)(side) for side in re.findall(r"[^\s,;x()\[\]]+", text)]
    if len(sides) != 18:
        raise argparse.ArgumentTypeError(
            f"nine widths and heights are 18 numbers, not {len(sides)}"
        )
    return sides


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("checkpoint", type=Path, metavar="CHECKPOINT", help="the experiment's .pth")
    add("labels", type=Path, nargs="?", metavar="BBOX_CSV", help="default: the bbox.csv beside it")
    add(
        "--anchors", type=anchors, metavar='"W,H ..."', help="nine, in pixels, in place of BBOX_CSV"
    )
    add("--out", type=Path, metavar="FILE", help="default: beside it, as .safetensors")
    options.add_force(parser)


def run(arguments: argparse.Namespace) -> None:
    out = arguments.out or arguments.checkpoint.with_suffix(".safetensors")
    labels = arguments.labels or arguments.checkpoint.with_name("bbox.csv")
    check_output(out, ".safetensors")
    refuse_to_overwrite(out, arguments.force)
    if not arguments.anchors and not labels.is_file():
        raise InputError(f"{labels}: no such file; the anchors come from it, or from --anchors")
    import numpy as np

    from janken.datasets.bbox_csv import read_rows
    from janken.datasets.reading import is_empty
    from janken.training.anchors import with_anchors, with_fitted_anchors
    from janken.training.foreign import import_darknet53
    from janken.training.nets.catalogue import ARCHITECTURES
    from janken.vision.boxes import sizes_wh

    spec = ARCHITECTURES["darknet53"].spec
    if arguments.anchors:
        spec = with_anchors(spec, np.reshape(arguments.anchors, (-1, 2)))
    else:
        boxes = np.reshape([row.box for row in read_rows(labels) if not is_empty(row.box)], (-1, 4))
        spec = with_fitted_anchors(spec, sizes_wh(boxes))
    import_darknet53(arguments.checkpoint, spec).save(out)
    print(f"Wrote {out}")
