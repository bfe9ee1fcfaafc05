import argparse
import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from janken.cli import complain, options
from janken.cli.weights import load_detector
from janken.errors import InputError
from janken.files import refuse_to_overwrite, visible_files

if TYPE_CHECKING:
    from janken.vision.arrays import Picture
    from janken.vision.detector import CascadeDetector, Detection


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "paths", type=Path, nargs="+", metavar="PATH", help="photos, clips or folders"
    )
    options.add_weights(parser)
    options.add_json(parser)
    parser.add_argument(
        "--out", type=Path, metavar="DIR", help="write copies with the boxes drawn on"
    )
    options.add_force(parser)


def _line(
    file: Path,
    size_wh: Sequence[int],
    hands: list["Detection"],
    when: dict[str, float],
    as_json: bool,
) -> str:
    if not as_json:
        said = [
            f"{h.label} {h.score:.2f} at {h.box_xyxy.round().astype(int).tolist()}" for h in hands
        ]
        moment = f" {when['time']:.2f} s" if when else ""
        return f"{file}{moment}: {', '.join(said) or 'no hand'}"
    found = [
        {"label": h.label, "score": round(h.score, 4), "box": h.box_xyxy.round(1).tolist()}
        for h in hands
    ]
    width, height = size_wh
    return json.dumps(
        {"file": str(file), **when, "width": width, "height": height, "detections": found}
    )


def _do_photo(file: Path, detector: "CascadeDetector", copy: Path | None, as_json: bool) -> None:
    from janken.vision.annotation import annotated
    from janken.vision.detector import LONGEST_SIDE
    from janken.vision.photos import read_photo, read_shrunk, write_photo

    picture, size_wh = read_shrunk(file, LONGEST_SIDE)
    hands = detector.detect(picture, size_wh)
    print(_line(file, size_wh, hands, {}, as_json))
    if copy:
        whole = picture if max(size_wh) <= LONGEST_SIDE else read_photo(file)
        write_photo(copy, annotated(whole, hands))


def _do_clip(file: Path, detector: "CascadeDetector", copy: Path | None, as_json: bool) -> None:
    from janken.vision.annotation import annotated
    from janken.vision.capture.sources import Clip
    from janken.vision.clip_writer import write_clip
    from janken.vision.follower import Follower

    clip, follower = Clip(file), Follower(detector)
    damage: list[InputError] = []  # told once the copy has what there is

    def boxed() -> Iterator["Picture"]:
        try:
            for number, frame in enumerate(clip.frames()):
                hands = follower.follow(frame.picture)
                when = {"frame": number, "time": round(frame.captured_at, 3)}
                print(_line(file, frame.picture.shape[1::-1], hands, when, as_json))
                yield annotated(frame.picture, hands) if copy else frame.picture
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


def run(arguments: argparse.Namespace) -> int:
    from janken.vision.photos import CLIP_SUFFIXES, holds_photo, is_photo

    if arguments.out and arguments.out.is_file():
        raise InputError(f"{arguments.out}: --out must name a folder")
    detector, status = load_detector(arguments.weights), 0
    jobs: list[tuple[Path, Path]] = []  # each file, and its name below --out
    for path in arguments.paths:
        if not path.is_dir():
            jobs.append((path, Path(path.name)))
        elif inside := [
            f for f in visible_files(path) if is_photo(f) or f.suffix.lower() in CLIP_SUFFIXES
        ]:
            jobs += [(file, file.relative_to(path)) for file in inside]
        else:
            status = complain(f"{path}: holds no photos or clips")
    taken = {file.resolve() for file, _ in jobs}
    for file, name in jobs:
        try:
            if not file.is_file():
                raise InputError(f"{file}: no such file")
            do, suffix = (_do_photo, ".jpg") if holds_photo(file) else (_do_clip, ".mp4")
            copy = arguments.out and _copy_of(name, arguments.out, suffix, taken, arguments.force)
            do(file, detector, copy, arguments.json)
        except InputError as error:
            status = complain(error)
    return status
