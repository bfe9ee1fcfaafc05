import argparse
import glob
import json
import os
import sys
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from janken.cli import complain, options
from janken.cli.weights import load_detector
from janken.errors import InputError
from janken.files import refuse_to_overwrite, visible_files
from janken.game.support import without_supports
from janken.parallel import map_in_order

if TYPE_CHECKING:
    from janken.vision.arrays import Picture
    from janken.vision.capture.sources import Frame
    from janken.vision.detection import Detection
    from janken.vision.detector import CascadeDetector


class Job(NamedTuple):
    file: Path
    is_photo: bool
    copy: Path | None


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "paths", type=Path, nargs="*", metavar="PATH", help="photos, clips or folders"
    )
    about = "in place of PATH: a line for each live frame, until Ctrl-C"
    parser.add_argument("--camera", type=options.within(int, 0, 999), metavar="N", help=about)
    options.add_weights(parser)
    options.add_json(parser)
    parser.add_argument(
        "--out", type=Path, metavar="DIR", help="write copies with the boxes drawn on"
    )
    about = "draw how the detector got there, into --out or else the current folder"
    parser.add_argument("--explain", action="store_true", help=about)
    options.add_force(parser)


def _line(
    file: Path | str,
    size_wh: Sequence[int],
    hands: list[Detection],
    when: dict[str, float],
    as_json: bool,
) -> str:
    from janken.library.detector import as_reported

    found, (width, height) = as_reported(hands), size_wh
    if as_json:
        fields = {"width": width, "height": height, "detections": [*map(asdict, found)]}
        return json.dumps({"file": str(file), **when, **fields})
    said = [f"{hand.label} {hand.score:.2f} at {[*map(round, hand.box)]}" for hand in found]
    moment = f" {when['time']:.2f} s" if when else ""
    return f"{file}{moment}: {', '.join(said) or 'no hand'}"


def _photo_line(job: Job, detector: CascadeDetector, arguments: argparse.Namespace) -> str:
    from janken.vision.annotation import annotated
    from janken.vision.detector import LONGEST_SIDE
    from janken.vision.explanation import explain
    from janken.vision.explanation_page import draw_page
    from janken.vision.photos import read_photo, read_shrunk, within_memory, write_drawing

    file, _, copy = job
    with within_memory(file):
        picture, size_wh = read_shrunk(file, LONGEST_SIDE)
        hands = detector.detect(picture, size_wh)
        if copy and arguments.explain:
            write_drawing(copy, draw_page(explain(detector, picture)))
            print(f"Wrote {copy}", file=sys.stderr)
        elif copy:
            whole = picture if max(size_wh) <= LONGEST_SIDE else read_photo(file)
            write_drawing(copy, annotated(whole, without_supports(hands)))
    return _line(file, size_wh, hands, {}, arguments.json)


def _followed(
    source: Path | str, frames: Iterator[Frame], detector: CascadeDetector, as_json: bool
) -> Iterator[tuple[Picture, list[Detection]]]:
    """Prints each frame's line as it goes."""
    from janken.vision.tracker import Tracker

    tracker = Tracker(detector)
    for number, frame in enumerate(frames):
        hands = without_supports([*tracker.follow(frame.picture, frame.captured_at).values()])
        when = {"frame": number, "time": round(frame.captured_at, 3)}
        print(_line(source, frame.picture.shape[1::-1], hands, when, as_json), flush=True)
        yield frame.picture, hands


def _do_camera(number: int, detector: CascadeDetector, as_json: bool) -> None:
    from janken.vision.capture.camera import Camera

    for _ in _followed(f"camera {number}", Camera(number).frames(), detector, as_json):
        pass


def _do_clip(file: Path, detector: CascadeDetector, copy: Path | None, as_json: bool) -> None:
    from janken.vision.annotation import annotated
    from janken.vision.capture.sources import Clip
    from janken.vision.clip_writer import write_clip

    clip = Clip(file)
    damage: list[InputError] = []  # told once the copy has what there is

    def boxed() -> Iterator[Picture]:
        try:
            for picture, hands in _followed(file, clip.frames(), detector, as_json):
                yield annotated(picture, hands) if copy else picture
        except InputError as error:
            damage.append(error)

    if copy:
        write_clip(copy, boxed(), clip.fps)
    else:
        for _ in boxed():
            pass
    if damage:
        raise damage[0]


def _copy_of(name: Path, folder: Path, suffix: str, taken: set[Path], force: bool) -> Path:
    """A name of its own: never an input's, nor another copy's."""
    copy = folder / (name if name.suffix.lower() == suffix else f"{name}{suffix}")
    while copy.resolve() in taken:
        copy = copy.with_stem(f"{copy.stem}-boxed")
    refuse_to_overwrite(copy, force)
    taken.add(copy.resolve())
    copy.parent.mkdir(parents=True, exist_ok=True)
    return copy


def _expanded(path: Path) -> list[Path]:
    """Windows' shells leave wildcards to the program."""
    if os.path.lexists(path):
        return [path]
    pattern = str(path).replace("[", "[[]")  # there, only * and ? are special
    return sorted(map(Path, glob.glob(pattern))) or [path]  # noqa: PTH207, it may be absolute


def _named_files(paths: Sequence[Path]) -> tuple[list[tuple[Path, Path]], list[InputError]]:
    """Each file with its name below --out, and what is wrong with the folders."""
    from janken.vision.photos import CLIP_SUFFIXES, is_photo

    named, faults = [], list[InputError]()
    for path in (match for given in paths for match in _expanded(given)):
        if not path.is_dir():
            named.append((path, Path(path.name)))
            continue
        known = len(faults)
        files = visible_files(path, faults.append)
        inside = [file for file in files if is_photo(file) or file.suffix.lower() in CLIP_SUFFIXES]
        named += [(file, file.relative_to(path)) for file in inside]
        if not inside and len(faults) == known:
            faults.append(InputError(f"{path}: holds no photos or clips"))
    return named, faults


def _jobs(
    named: list[tuple[Path, Path]], arguments: argparse.Namespace
) -> Iterator[Job | InputError]:
    from janken.vision.photos import holds_photo

    taken = {Path(os.path.realpath(file)) for file, _ in named} if arguments.out else set()
    for file, name in named:
        try:
            if not file.is_file():
                raise InputError(f"{file}: no such file")
            is_photo = holds_photo(file)
            if arguments.explain:
                if not is_photo:
                    raise InputError(
                        f"{file}: --explain is for photos; in the window, press D twice"
                    )
                name = name.with_name(f"{name.stem}-explained.jpg")
            suffix = ".jpg" if is_photo else ".mp4"
            copy = arguments.out and _copy_of(name, arguments.out, suffix, taken, arguments.force)
            yield Job(file, is_photo, copy)
        except InputError as error:
            yield error
        except PermissionError as error:
            yield InputError(f"{error.filename}: {error.strerror}")


def _do_files(arguments: argparse.Namespace, detector: CascadeDetector) -> int:
    from janken.vision.photos import ONE_AT_A_TIME

    def ahead(job: Job | InputError) -> str | Job | InputError:
        """Photos are done ahead, on every core. A clip waits for its turn, since it prints."""
        if isinstance(job, InputError) or not job.is_photo:
            return job
        try:
            return _photo_line(job, detector, arguments)
        except InputError as error:
            return error

    named, faults = _named_files(arguments.paths)
    if len(named) > 1:  # so that a damaged one is not blamed on each doubtful photo
        detector.open_arbiter()
    status = max(map(complain, faults), default=0)
    for outcome in map_in_order(ahead, _jobs(named, arguments)):
        try:
            if isinstance(outcome, InputError):
                raise outcome
            if isinstance(outcome, Job):
                _do_clip(outcome.file, detector, outcome.copy, arguments.json)
            else:
                print(outcome)
        except InputError as error:
            with ONE_AT_A_TIME:
                status = complain(error)
    return status


def run(arguments: argparse.Namespace) -> int:
    if arguments.camera is not None:
        if arguments.paths or arguments.out or arguments.explain:
            raise InputError("--camera takes no PATH, --out or --explain")
        _do_camera(arguments.camera, load_detector(arguments.weights), arguments.json)
        return 0
    if not arguments.paths:
        raise InputError("detect needs a PATH, or --camera N")
    if arguments.explain:
        arguments.out = arguments.out or Path()
    if arguments.out and arguments.out.is_file():
        raise InputError(f"{arguments.out}: --out must name a folder")
    return _do_files(arguments, load_detector(arguments.weights))
