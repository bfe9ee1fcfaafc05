import argparse
import tempfile
from pathlib import Path
from typing import TYPE_CHECKING

from janken.cli import datasets, options
from janken.cli.weights import check_output
from janken.errors import InputError
from janken.files import refuse_to_overwrite, write_atomically
from janken.weights import load_model

if TYPE_CHECKING:
    from janken.training.model import Model


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("weights", type=Path, metavar="WEIGHTS", help="a .safetensors file")
    parser.add_argument("--out", type=Path, metavar="FILE", help="default: beside it, as .onnx")
    parser.add_argument("--int8", action="store_true", help="calibrate and measure on --data")
    options.add_data(parser, "--data")
    options.add_force(parser)


def _as_int8(model: Model, arguments: argparse.Namespace) -> bytes:
    from janken.datasets.evaluation import evaluate
    from janken.datasets.records import thinned
    from janken.datasets.scratch import scratch_folder
    from janken.training.data.corpus import load_corpus
    from janken.training.data.practice import practice_hands
    from janken.training.export import playable, to_onnx
    from janken.training.quantising import to_int8
    from janken.vision.networks import networks_from

    with (
        datasets.opened(arguments) as sets,
        scratch_folder(Path(tempfile.gettempdir())) as scratch,
    ):
        datasets.show_problems(sets)
        archives = [datasets.boxed(d, thinned(d.training or d.held_out, 150)) for d in sets]
        corpus = load_corpus(archives, practice_hands(scratch), scratch)
        graph = to_onnx(model, to_int8(corpus, model.spec))
        photos = thinned([p for data in sets for p in data.to_measure if not p.is_one_hand], 500)
        for name, networks in (
            ("float", playable(model)),
            ("int8", networks_from(graph, arguments.weights)),
        ):
            print(f"{name:5} {evaluate(networks, photos).summary()}")
    return graph


def run(arguments: argparse.Namespace) -> None:
    out = arguments.out or arguments.weights.with_suffix(
        ".int8.onnx" if arguments.int8 else ".onnx"
    )
    check_output(out, ".onnx")
    if arguments.int8 and not arguments.data:
        raise InputError("--int8 needs --data: labelled photos to calibrate and measure on")
    model = load_model(arguments.weights)
    refuse_to_overwrite(out, arguments.force)
    from janken.training.export import to_onnx

    write_atomically(out, _as_int8(model, arguments) if arguments.int8 else to_onnx(model))
    print(f"Wrote {out} ({out.stat().st_size / 1e6:.1f} MB)")
