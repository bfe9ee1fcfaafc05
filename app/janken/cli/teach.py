import argparse
import json
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

from janken.cli import options, play
from janken.cli.weights import check_output, load_detector
from janken.errors import InputError
from janken.files import refuse_to_overwrite, write_atomically
from janken.paths import PLAYABLE_WEIGHTS

if TYPE_CHECKING:
    from janken.storage.settings import Settings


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


def _from_photos(arguments: argparse.Namespace, settings: Settings) -> None:
    from janken.storage.database import data_folder
    from janken.storage.lessons import TaughtHand
    from janken.vision.teaching.lesson import teach

    if not arguments.photos.is_dir():
        raise InputError(f"{arguments.photos}: no such folder")
    taught = TaughtHand(data_folder(), settings.player)
    in_use = shipped = load_detector(PLAYABLE_WEIGHTS)
    if settings["weights"] == "taught":
        with suppress(InputError):  # damaged weights are not in use, and this replaces them
            in_use = load_detector(taught.weights)

    def on_progress(share: float) -> None:
        if arguments.json:
            print(json.dumps({"progress": round(share, 3)}), flush=True)

    is_guided = arguments.photos.resolve() == taught.photos.resolve()
    weights, verdict = teach(
        shipped, in_use, arguments.photos, is_guided=is_guided, on_progress=on_progress
    )
    out = arguments.out or taught.weights
    if verdict.is_better:
        write_atomically(out, weights)
        settings["weights"] = "taught"
    figures = "Right, of {held_back} photos held back: {right_before} before, {right_after} after."
    outcome = f"Better: wrote {out}" if verdict.is_better else "No better: nothing changed."
    print(
        json.dumps(asdict(verdict))
        if arguments.json
        else f"{figures.format(**asdict(verdict))} {outcome}"
    )


def run(arguments: argparse.Namespace) -> None:
    from janken.storage.database import data_folder
    from janken.storage.history import History
    from janken.storage.lessons import delete_everyones_photos
    from janken.storage.settings import Settings

    if arguments.out:
        if not arguments.photos:
            raise InputError("--out goes with --photos")
        check_output(arguments.out, ".onnx")
        refuse_to_overwrite(arguments.out, arguments.force)
    history = History(None if arguments.out else data_folder())
    if arguments.reset:
        Settings(history)["weights"] = "shipped"
    elif arguments.delete_photos:
        delete_everyones_photos(data_folder())
        print("No photos are stored.")
    elif arguments.photos:
        _from_photos(arguments, Settings(history))
    else:
        play.run(arguments, first="teach")
    if unsaved := [notice.detail for notice in history.notices if notice.key != "history_damaged"]:
        raise InputError(f"cannot save the setting: {unsaved[0]}")
    if arguments.reset:
        print("The game uses the shipped weights.")
