import argparse
from dataclasses import asdict, replace
from pathlib import Path
from typing import TYPE_CHECKING

from janken.cli import datasets, options
from janken.cli.options import within
from janken.cli.weights import check_output
from janken.errors import InputError
from janken.files import refuse_to_overwrite
from janken.weights import load_model

if TYPE_CHECKING:
    from janken.datasets.opening import DataSet
    from janken.datasets.records import LabelledPhoto
    from janken.training.model import Model
    from janken.training.run import RunOptions

ARCHITECTURES = ("mobile", "darknet53", "vgg16", "tiny")
DEVICES = ("auto", "cpu", "cuda", "mps")
LEAST_TO_HOLD_OUT = 50  # photos; a smaller set is all needed for training


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    options.add_data(parser, count="*")
    add("--arch", choices=ARCHITECTURES, help="default: mobile, the shipped one")
    add("--weights", type=Path, metavar="FILE", help="a .safetensors to fine-tune")
    add(
        "--epochs", type=within(int, 1), default=50, metavar="N", help="for each stage (default 50)"
    )
    add("--out", type=Path, metavar="FILE", help="default: runs/ARCH.safetensors")
    add(
        "--rendered",
        type=within(int, 0, 10**6),
        default=0,
        metavar="N",
        help="add N rendered hands",
    )
    add(
        "--hold-out",
        type=within(float, 0, 0.5),
        default=0.1,
        metavar="SHARE",
        help="to measure on, if the data states no split",
    )
    add("--batch", type=within(int, 1, 1024), metavar="N", help="default: by architecture")
    add("--lr", type=within(float, 1e-8, 1), metavar="RATE", help="default: by architecture")
    add("--size", type=options.size, metavar="WxH", help="of the network's input")
    add("--fit-anchors", action="store_true", help="by k-means on the data's boxes")
    add("--loss", choices=("iou", "classic"), default="iou", help="classic is YOLOv3's four terms")
    add(
        "--loss-weights",
        type=within(float, 0),
        nargs=4,
        metavar=("BOX", "OBJECT", "CLASS", "NO_OBJECT"),
        help="of the classic loss (default 0.1 1 1 0.01)",
    )
    add("--no-augment", action="store_true", help="show the YOLO each photo whole and unchanged")
    add("--no-pretrained", action="store_true", help="start at random, and download nothing")
    add("--no-arbiter", action="store_true", help="the result will not ask the shipped arbiter")
    add("--freeze-trunk", action="store_true", help="train only what follows the pretrained layers")
    add("--device", choices=DEVICES, default="auto", help="default: a GPU if there is one")
    add("--seed", type=within(int, 0, 2**32), default=0, metavar="N")
    add(
        "--more",
        action="store_true",
        help="carry a finished run on to --epochs, replacing its weights",
    )
    options.add_force(parser, "start over, replacing the run and its weights")


def _split(
    sets: list[DataSet], arguments: argparse.Namespace, with_copies: bool
) -> tuple[list[list[LabelledPhoto]], list[LabelledPhoto]]:
    from janken.datasets.copies import pick_held_out

    archives = [data.training for data in sets]
    held_out = [photo for data in sets for photo in data.held_out if not photo.is_one_hand]
    if not any(archives) and not arguments.rendered:  # all on one side is no split
        archives, held_out = [data.photos for data in sets], []
    scenes = [photo for photos in archives for photo in photos if not photo.is_one_hand]
    if held_out or len(scenes) < LEAST_TO_HOLD_OUT:
        return archives, held_out
    held_out = pick_held_out(scenes, arguments.hold_out, arguments.seed, with_copies=with_copies)
    paths = {photo.path for photo in held_out}
    return [[photo for photo in photos if photo.path not in paths] for photos in archives], held_out


def _model(arguments: argparse.Namespace, scenes: list[LabelledPhoto]) -> Model:
    from janken.training.anchors import box_sizes, with_fitted_anchors
    from janken.training.model import Model
    from janken.training.nets.catalogue import ARCHITECTURES

    if arguments.weights:
        model = load_model(arguments.weights)
        if arguments.arch not in (None, model.spec.arch):
            raise InputError(f"{arguments.weights}: is a {model.spec.arch}, not a {arguments.arch}")
        if arguments.no_arbiter:
            model.spec = replace(model.spec, arbiter=None)
        return model
    spec = ARCHITECTURES[arguments.arch or "mobile"].spec
    spec = spec.at_size(arguments.size) if arguments.size else spec
    if arguments.fit_anchors:
        spec = with_fitted_anchors(spec, box_sizes(scenes, spec))
    return Model.fresh(spec, arguments.seed, pretrained=not arguments.no_pretrained)


def _check(arguments: argparse.Namespace, out: Path, folder: Path) -> None:
    check_output(out, ".safetensors")
    if not folder.is_dir():
        refuse_to_overwrite(out, arguments.force)
    elif out.exists() and not (arguments.force or arguments.more):
        raise InputError(
            f"{out}: already exists; add --more to train it on, or --force to start over"
        )
    if not arguments.data and not arguments.rendered:
        raise InputError("train needs DATA, or --rendered N")
    if arguments.weights and (arguments.size or arguments.fit_anchors):
        raise InputError("--size and --fit-anchors are for a new network, not with --weights")


def _run_options(arguments: argparse.Namespace, model: Model) -> RunOptions:
    from janken.training.losses import ClassicWeights
    from janken.training.nets.catalogue import ARCHITECTURES
    from janken.training.run import RunOptions

    is_classic = arguments.loss == "classic" or arguments.loss_weights
    return RunOptions(
        batch=arguments.batch or ARCHITECTURES[model.spec.arch].batch,
        rendered=arguments.rendered,
        seed=arguments.seed,
        classic=ClassicWeights(*arguments.loss_weights or ()) if is_classic else None,
        learning_rate=arguments.lr,
        is_fine_tuning=bool(arguments.weights),
        augments=not arguments.no_augment,
        freezes_trunk=arguments.freeze_trunk,
    )


def _refuse_unusable(sets: list[DataSet]) -> None:
    for data in sets:
        if data.unusable:
            others = f" and the {len(data.unusable) - 1} others" if data.unusable[1:] else ""
            raise InputError(f"{data.problems[0]}; mend or remove it{others} before training")


def run(arguments: argparse.Namespace) -> None:
    from janken.datasets.outputs import note_trained_on, run_folder_of

    out = arguments.out or Path("runs", f"{arguments.arch or 'mobile'}.safetensors")
    folder = run_folder_of(out)
    _check(arguments, out, folder)
    from janken.training.hardware import find_hardware
    from janken.training.record import digest_of_weights, record_of, resumable_record
    from janken.training.run import Run

    hardware = find_hardware(arguments.device)
    is_first, earlier = hardware.rank == 0, None if arguments.force else resumable_record(folder)
    with_copies = earlier is None or earlier.keeps_copies_together
    with datasets.opened(arguments) as sets:
        datasets.show_problems([d for d in sets if is_first and len(d.problems) > bool(d.unusable)])
        _refuse_unusable(sets)
        given, held_out = _split(sets, arguments, with_copies)
        pairs = zip(sets, given, strict=True)
        archives = [datasets.boxed(data, photos, quiet=not is_first) for data, photos in pairs]
        scenes = [photo for photos in archives for photo in photos if not photo.is_one_hand]
        model = _model(arguments, scenes)
        run_options = _run_options(arguments, model)
        # A run that writes over its own starting weights cannot know them again.
        is_known = arguments.weights and arguments.weights.resolve() != out.resolve()
        start = digest_of_weights(model) if is_known else None
        training = Run(model, run_options, folder, hardware, held_out)
        record = record_of(model, asdict(run_options), given, start, with_copies)
        training.claim_folder(record, earlier)
        if arguments.weights and held_out and is_first:
            print(f"Before, on held-out photos. {training.measure()}")
        training.train(archives, arguments.epochs)
        if is_first:
            model.save(out)
            note_trained_on(out, (photo for photos in given for photo in photos))
            print(training.report(scenes))
            print(f"Wrote {out}; its curves, samples and figures are in {folder}")
