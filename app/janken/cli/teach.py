import argparse
import json
from dataclasses import asdict
from pathlib import Path

from janken.cli import options, play
from janken.cli.weights import check_output, players_detector
from janken.errors import INSTALL_TRAINING, InputError
from janken.files import refuse_to_overwrite, write_atomically
from janken.paths import TRAINABLE_WEIGHTS
from janken.weights import load_model


def add_arguments(parser: argparse.ArgumentParser) -> None:
    play.add_window_arguments(parser)
    add = parser.add_mutually_exclusive_group().add_argument
    add(
        "--photos",
        type=Path,
        metavar="DIR",
        help="no window: learn from DIR/rock, paper and scissors",
    )
    add("--reset", action="store_true", help="go back to the shipped weights")
    add("--delete-photos", action="store_true", help="delete the photos that teaching took")
    parser.add_argument(
        "--out",
        type=Path,
        metavar="FILE",
        help="with --photos: an .onnx to write, leaving the game as it is",
    )
    options.add_json(parser)
    options.add_force(parser)


def _from_photos(arguments: argparse.Namespace) -> None:
    from tqdm import tqdm

    from janken.storage.history import History, data_folder
    from janken.storage.lessons import TaughtHand
    from janken.training.teaching import teach

    if not arguments.photos.is_dir():
        raise InputError(f"{arguments.photos}: no such folder")
    taught, history = TaughtHand(data_folder()), History(None if arguments.out else data_folder())
    in_use = players_detector(history, taught, history.uses_taught)
    is_guided = arguments.photos.resolve() == taught.photos.resolve()
    with tqdm(
        desc="learning", total=100, disable=arguments.json, bar_format="{l_bar}{bar}| {remaining}"
    ) as bar:

        def on_progress(share: float) -> None:
            bar.update(round(100 * share) - bar.n)
            if arguments.json:
                print(json.dumps({"progress": round(share, 3)}), flush=True)

        weights, verdict = teach(
            load_model(TRAINABLE_WEIGHTS), in_use, arguments.photos, is_guided, on_progress
        )
    out = arguments.out or taught.weights
    if verdict.is_better:
        write_atomically(out, weights)
        history.use_taught(True)
    figures = "Right, of {held_back} photos held back: {right_before} before, {right_after} after."
    outcome = f"Better: wrote {out}" if verdict.is_better else "No better: nothing changed."
    print(
        json.dumps(asdict(verdict))
        if arguments.json
        else f"{figures.format(**asdict(verdict))} {outcome}"
    )


def run(arguments: argparse.Namespace) -> None:
    from janken.storage.history import History, data_folder
    from janken.storage.lessons import TaughtHand, can_train

    if arguments.out:
        if not arguments.photos:
            raise InputError("--out goes with --photos")
        check_output(arguments.out, ".onnx")
        refuse_to_overwrite(arguments.out, arguments.force)
    if arguments.reset:
        history = History(data_folder())
        history.use_taught(False)
        if unsaved := [
            notice.detail for notice in history.notices if notice.key != "memory_damaged"
        ]:
            raise InputError(f"cannot save the setting: {unsaved[0]}")
        print("The game uses the shipped weights.")
    elif arguments.delete_photos:
        TaughtHand(data_folder()).delete_photos()
        print("No photos are stored.")
    elif not can_train():
        raise InputError(f"teaching needs torch; in Janken's folder, run: {INSTALL_TRAINING}")
    elif arguments.photos:
        _from_photos(arguments)
    else:
        play.run(arguments, first="teach")
