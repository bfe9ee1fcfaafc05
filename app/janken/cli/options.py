"""Options that several commands take."""

import argparse
import math
import re
from collections.abc import Callable
from pathlib import Path

from janken.paths import LANGUAGES, PLAYABLE_WEIGHTS

BACKENDS = ("auto", "v4l2", "msmf", "dshow", "avfoundation")
LARGEST_INPUT_SIDE = 2048


def within[Number: (int, float)](
    kind: type[Number], least: float, most: float = math.inf
) -> Callable[[str], Number]:
    def number(text: str) -> Number:
        value = kind(text)
        if not least <= value <= most or value == math.inf:
            bounds = f"at least {least}" if most == math.inf else f"from {least} to {most}"
            raise argparse.ArgumentTypeError(f"must be {bounds}, not {text}")
        return value

    return number


def sides(text: str) -> tuple[str, str]:
    if not (found := re.fullmatch(r"(\d+)[x×](\d+)", text, re.IGNORECASE)):
        raise argparse.ArgumentTypeError(f"must be WIDTHxHEIGHT, such as 640x480, not {text}")
    return found[1], found[2]


def size(text: str) -> tuple[int, int]:
    width, height = map(int, sides(text))
    if any(side % 32 or not 64 <= side <= LARGEST_INPUT_SIDE for side in (width, height)):
        raise argparse.ArgumentTypeError(
            f"each side is a multiple of 32, from 64 to {LARGEST_INPUT_SIDE}"
        )
    return width, height


def renaming(text: str) -> tuple[str, str]:
    theirs, ours = text.rsplit("=", 1)
    return theirs, ours


def add_weights(parser: argparse.ArgumentParser, default: Path | None = PLAYABLE_WEIGHTS) -> None:
    about = "an .onnx or .safetensors file, in place of the shipped model"
    parser.add_argument("--weights", type=Path, metavar="FILE", default=default, help=about)


def add_json(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print JSON, one object on each line")


def add_force(
    parser: argparse.ArgumentParser, about: str = "replace what is already there"
) -> None:
    parser.add_argument("--force", action="store_true", help=about)


def add_language(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--lang", choices=LANGUAGES, help="default: the system's")


def add_backend(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--backend", choices=BACKENDS, default="auto", help="OpenCV's camera driver"
    )


def add_data(parser: argparse.ArgumentParser, name: str = "data", count: str = "+") -> None:
    about = "folders or zips: YOLO, COCO, Pascal VOC, labelme, bbox.csv, or a folder for each class"
    parser.add_argument(name, type=Path, nargs=count, metavar="DATA", default=[], help=about)
    about = "what to call a class of the data: rock, paper, scissors, other, none or ignore"
    parser.add_argument(
        "--map", type=renaming, action="append", default=[], metavar="THEIRS=OURS", help=about
    )
