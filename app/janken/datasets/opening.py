"""Opens a folder, zip or label file, and works out which layout it has."""

import re
import tempfile
import zipfile
import zlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from janken.datasets.bbox_csv import read_bbox_csv
from janken.datasets.class_folders import read_class_folders
from janken.datasets.coco import read_coco
from janken.datasets.names import ClassNames
from janken.datasets.reading import Folder
from janken.datasets.records import LabelledPhoto
from janken.datasets.voc import read_voc
from janken.datasets.yolo import read_yolo
from janken.errors import InputError
from janken.files import visible_files
from janken.vision.photos import is_photo

MOST_ARCHIVE_BYTES = 50_000_000_000  # unpacked
MOST_ARCHIVE_FILES = 1_000_000
HELD_OUT_FOLDER = re.compile(r"(val|valid|validation|test)\d*", re.IGNORECASE)
READERS = {
    "YOLO": read_yolo,
    "COCO": read_coco,
    "Pascal VOC": read_voc,
    "bbox.csv": read_bbox_csv,
    "class folders": read_class_folders,
}


@dataclass(frozen=True)
class DataSet:
    path: Path
    unpacked: Path
    layout: str
    training: list[LabelledPhoto]
    held_out: list[LabelledPhoto]  # those in a folder named val, valid or test
    problems: list[str]

    @property
    def photos(self) -> list[LabelledPhoto]:
        return self.training + self.held_out

    @property
    def to_measure(self) -> list[LabelledPhoto]:
        return self.held_out or self.training

    def as_given(self, message: str) -> str:
        return message.replace(str(self.unpacked), str(self.path))


def thinned(photos: Sequence[LabelledPhoto], most: int) -> Sequence[LabelledPhoto]:
    """Evenly, from first to last."""
    return photos[:: max(1, -(-len(photos) // most))]


def _unpack(archive: Path, into: Path) -> None:
    try:
        with zipfile.ZipFile(archive) as packed:
            members = packed.infolist()
            if (
                len(members) > MOST_ARCHIVE_FILES
                or sum(m.file_size for m in members) > MOST_ARCHIVE_BYTES
            ):
                limits = f"{MOST_ARCHIVE_BYTES // 10**9} GB or {MOST_ARCHIVE_FILES:,} files"
                raise InputError(f"{archive}: unpacks to over the limit of {limits}")
            packed.extractall(into)  # which drops "..", drives and leading slashes from names
    except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError) as error:
        raise InputError(f"{archive}: cannot be unpacked: {error}") from error


def _files(path: Path, unpacked: Path) -> tuple[Path, list[Path]]:
    if path.is_dir():
        return path, visible_files(path)
    if not path.is_file():
        raise InputError(f"{path}: no such file or folder")
    if path.suffix.lower() == ".zip":
        _unpack(path, unpacked)
        return unpacked, visible_files(unpacked)
    if path.suffix.lower() not in (".yaml", ".yml", ".json", ".csv", ".tsv"):
        raise InputError(f"{path}: a data set is a folder, a zip, or its .yaml, .json or .csv file")
    root = path.resolve().parent
    root = root.parent if root.name.lower() == "annotations" else root
    wanted = (".txt",) if path.suffix.lower() in (".yaml", ".yml") else ()
    return root, [path, *(f for f in visible_files(root) if is_photo(f) or f.suffix in wanted)]


def _read(path: Path, unpacked: Path, mapping: Mapping[str, str]) -> DataSet:
    folder = Folder(*_files(path, unpacked), ClassNames(mapping))
    for layout, reader in READERS.items():
        if photos := reader(folder):
            folder.names.refuse_unknown(path)
            listed = {photo.path for photo in photos}
            unlisted = [
                f"{p}: is in no label file, so it is left out"
                for p in folder.photos
                if p not in listed
            ]
            data = DataSet(path, unpacked, layout, [], [], [])
            data.problems.extend(map(data.as_given, folder.problems + unlisted))
            for photo in photos:
                folders = photo.path.relative_to(folder.root).parts[:-1]
                is_held_out = any(map(HELD_OUT_FOLDER.fullmatch, folders))
                (data.held_out if is_held_out else data.training).append(photo)
            return data
    raise InputError(f"{path}: holds no labelled photos; Janken reads {', '.join(READERS)}")


@contextmanager
def open_data(paths: Sequence[Path], mapping: Mapping[str, str]) -> Iterator[list[DataSet]]:
    """A zip's files last as long as the context, and errors name them by their place in the zip."""
    with tempfile.TemporaryDirectory(prefix="janken-") as scratch:
        places = [Path(scratch, f"set-{number}-files") for number in range(len(paths))]
        try:
            yield [_read(path, place, mapping) for path, place in zip(paths, places, strict=True)]
        except InputError as error:
            message = str(error)
            for path, place in zip(paths, places, strict=True):
                message = message.replace(str(place), str(path))
            raise InputError(message) from error
