"""Times each command on a small and a large input: python -m tools.bench_commands DATA [NAME...]

DATA is a set of boxed photos, from which the inputs are made. Each time includes the launch.
Linux only.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path

import cv2

from janken.datasets.opening import open_data
from janken.datasets.records import LabelledPhoto, thinned
from janken.paths import PLAYABLE_WEIGHTS, TRAINABLE_WEIGHTS
from janken.vision.clip_writer import write_clip
from janken.vision.photos import is_photo, read_photo, write_photo
from tools.pick_photos import write_yolo_set

MAIN = Path(__file__).parents[1] / "main.py"
TRAIN = "--arch tiny --size 64x64 --epochs 1 --batch 64 --force"
COUNTS = (300, 3000, 30000)
COMMANDS = (
    "--help",
    "bench",
    "detect 1.jpg",
    "detect 48mp.jpg",
    *(f"detect {count}" for count in COUNTS),
    "detect phone",
    "detect 300 --out boxed --force",
    "detect 480p.mp4",
    "detect 2160p.mp4",
    "detect 480p.mp4 --out boxed --force",
    "--headless --source 480p.mp4",
    "--headless --source 2160p.mp4",
    "--headless --demo --rounds 20",
    *(f"data {count}" for count in COUNTS),
    "data phone",
    *(f"eval {count}" for count in COUNTS),
    *(f"eval {count} --weights w.onnx --weights w.onnx" for count in COUNTS),
    "eval phone",
    *(f"train {count} {TRAIN}" for count in COUNTS),
    f"train phone {TRAIN}",
    "export w.safetensors --force",
    "export w.safetensors --force --int8 --data 300",
    "export w.safetensors --force --int8 --data 3000",
)


def make_set(photos: Sequence[LabelledPhoto], count: int, folder: Path) -> None:
    """Where DATA is too small it is repeated, in folders of its own."""
    each = min(count, len(photos))
    write_yolo_set([photos[n * len(photos) // each] for n in range(each)], folder / "0")
    files = sorted(filter(is_photo, (folder / "0").iterdir()))
    shutil.move(folder / "0" / "classes.txt", folder)
    for number in range(len(files), count):
        photo, into = files[number % len(files)], folder / str(number // len(files))
        into.mkdir(exist_ok=True)
        for file in (photo, photo.with_suffix(".txt")):
            shutil.copy(file, into)


def make_inputs(photos: Sequence[LabelledPhoto], folder: Path, words: set[str]) -> None:
    """The sets that `words` name, 30 photos of 12 megapixels, and clips of 10 seconds."""
    for count in COUNTS:
        if str(count) in words:
            make_set(photos, count, folder / str(count))
    write_yolo_set(thinned(photos, 30), folder / "phone")
    for file in [file for file in (folder / "phone").iterdir() if is_photo(file)]:
        large = cv2.resize(read_photo(file), (4032, 3024))
        file.unlink()
        write_photo(file.with_suffix(".jpg"), large)
    picture = read_photo(photos[0].path)
    write_photo(folder / "1.jpg", picture)
    write_photo(folder / "48mp.jpg", cv2.resize(picture, (8064, 6048)))
    for width, height in ((640, 480), (3840, 2160)):
        stills = [cv2.resize(read_photo(p.path), (width, height)) for p in thinned(photos, 10)]
        write_clip(folder / f"{height}p.mp4", (s for s in stills for _ in range(30)), 30)
    (folder / "w.safetensors").symlink_to(TRAINABLE_WEIGHTS)
    (folder / "w.onnx").symlink_to(PLAYABLE_WEIGHTS)


def measure(command: str, folder: Path) -> str:
    """GNU time reads the peak, which for a child of this process would start at our own size."""
    words = ["time", "-f", "%M", "-o", "peak", sys.executable, str(MAIN), *command.split()]
    started = time.perf_counter()
    subprocess.run(words, cwd=folder, capture_output=True, check=True)
    seconds, kilobytes = time.perf_counter() - started, int((folder / "peak").read_text())
    return f"{seconds:6.2f} s {kilobytes / 1024:5.0f} MB  {command}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("names", nargs="*", help="only the commands that hold one of these words")
    arguments = parser.parse_args()
    commands = [c for c in COMMANDS if not arguments.names or set(arguments.names) & set(c.split())]
    with open_data([arguments.data], {}) as (data,), tempfile.TemporaryDirectory() as scratch:
        os.environ["JANKEN_HOME"] = scratch
        make_inputs(data.photos, Path(scratch), set(" ".join(commands).split()))
        for command in commands:
            print(measure(command, Path(scratch)), flush=True)


if __name__ == "__main__":
    main()
