"""Opens a folder, zip or label file, reads every layout in it, and checks what it finds."""

import os
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from janken.datasets import checking
from janken.datasets.archives import unpack
from janken.datasets.bbox_csv import read_bbox_csv, read_rows
from janken.datasets.class_folders import read_class_folders, with_crops_marked
from janken.datasets.coco import read_coco
from janken.datasets.copies import leaks
from janken.datasets.labelme import read_labelme
from janken.datasets.names import ClassNames
from janken.datasets.outputs import without_own_output
from janken.datasets.reading import Folder
from janken.datasets.records import LabelledPhoto
from janken.datasets.records import thinned as thinned
from janken.datasets.scratch import scratch_folder
from janken.datasets.splits import held_out_paths
from janken.datasets.voc import read_voc
from janken.datasets.yolo import read_yolo
from janken.errors import InputError
from janken.files import visible_files
from janken.vision.photos import CLIP_SUFFIXES, is_photo

READERS = {
    "YOLO": read_yolo,
    "COCO": read_coco,
    "Pascal VOC": read_voc,
    "labelme": read_labelme,
    "bbox.csv": read_bbox_csv,
}
CLASS_FOLDERS = "class folders"
UNREAD_SUFFIXES = CLIP_SUFFIXES | {".zip", ".rar", ".7z", ".gif", ".heif", ".jp2", ".ppm", ".dng"}


@dataclass(frozen=True)
class DataSet:
    path: Path
    unpacked: Path
    layout: str
    training: list[LabelledPhoto]
    held_out: list[LabelledPhoto]
    unusable: list[LabelledPhoto]  # their problems come first
    problems: list[str]

    @property
    def photos(self) -> list[LabelledPhoto]:
        return self.training + self.held_out

    @property
    def to_measure(self) -> list[LabelledPhoto]:
        return self.held_out or self.training

    def as_given(self, message: str) -> str:
        return message.replace(str(self.unpacked), str(self.path))


def _files(path: Path, unpacked: Path) -> tuple[Path, list[Path]]:
    if path.is_dir():
        root = path.resolve() if ".." in path.parts else path
        return root, visible_files(root)
    if not path.is_file():
        raise InputError(f"{path}: no such file or folder")
    if path.suffix.lower() == ".zip":
        unpack(path, unpacked)
        return unpacked, visible_files(unpacked)
    if path.suffix.lower() not in (".yaml", ".yml", ".json", ".csv", ".tsv"):
        raise InputError(f"{path}: a data set is a folder, a zip, or its .yaml, .json or .csv file")
    file = Path(os.path.normpath(path.absolute()))
    root = file.parent.parent if file.parent.name.lower() == "annotations" else file.parent
    wanted = (".txt",) if path.suffix.lower() in (".yaml", ".yml") else ()
    return root, [file, *(f for f in visible_files(root) if is_photo(f) or f.suffix in wanted)]


def _labels(path: Path, folder: Folder) -> tuple[str, list[LabelledPhoto]]:
    """The layouts found, and each photo once for every file that labels it."""
    found = {layout: photos for layout, reader in READERS.items() if (photos := reader(folder))}
    folder.names.refuse_unknown(path)
    if found:
        photos = [photo for photos in found.values() for photo in photos]
        drawn = {photo.path for photo in photos if photo.label_file}
        return " and ".join(found), [p for p in photos if p.label_file or p.path not in drawn]
    photos = read_class_folders(folder)
    folder.names.refuse_unknown(path, CLASS_FOLDERS)
    if not photos:
        for table in folder.with_suffix(".csv", ".tsv"):
            read_rows(table)  # it was meant for the labels, so say what it lacks
        layouts = ", ".join([*READERS, CLASS_FOLDERS])
        raise InputError(f"{path}: holds no labelled photos; Janken reads {layouts}")
    return CLASS_FOLDERS, photos


def _name_unread(folder: Folder, layout: str) -> None:
    """Files that may hold photos or boxes, but in a form that no reader took."""
    unread = folder.with_suffix(*UNREAD_SUFFIXES)
    if layout == CLASS_FOLDERS:
        unread += folder.with_suffix(".json", ".xml", ".csv")
        unread += [file for file in folder.with_suffix(".txt") if folder.namesakes(file.stem)]
    folder.problems += [f"{file}: is not read as a photo or as labels" for file in unread]


def _read(path: Path, unpacked: Path, mapping: Mapping[str, str]) -> DataSet:
    root, files = _files(path, unpacked)
    folder = Folder(root, without_own_output(files), ClassNames(mapping))
    layout, labelled = _labels(path, folder)
    _name_unread(folder, layout)
    held_paths = held_out_paths(labelled, folder)
    labelled = [photo for photo in labelled if photo.path not in folder.left_out]
    surveys, faults = checking.survey_all(photo.path for photo in labelled)
    photos = []
    for photo in (photo for photo in labelled if photo.path in surveys):
        try:
            photos.append(checking.placed(photo, surveys[photo.path], folder))
        except InputError as error:
            faults[photo.path] = str(error)
    folder.left_out |= set(faults)
    photos = checking.each_once([p for p in photos if p.path not in faults], surveys, folder)
    photos = checking.without_forgotten_hands(photos, folder)
    if layout == CLASS_FOLDERS:
        photos = with_crops_marked(photos, surveys)
    if not photos:
        raise InputError([*faults.values(), *folder.problems][0])
    training = [photo for photo in photos if photo.path not in held_paths]
    held_out = [photo for photo in photos if photo.path in held_paths]
    unusable = {photo.path: photo for photo in labelled if photo.path in faults}
    data = DataSet(path, unpacked, layout, training, held_out, list(unusable.values()), [])
    problems = [*faults.values(), *folder.problems, *leaks(training, held_out)]
    data.problems.extend(map(data.as_given, dict.fromkeys(problems)))
    return data


@contextmanager
def open_data(paths: Sequence[Path], mapping: Mapping[str, str]) -> Iterator[list[DataSet]]:
    """A zip's files last as long as the context, and errors name them by their place in the zip."""
    with scratch_folder(Path(tempfile.gettempdir())) as scratch:
        places = [scratch / f"set-{number}-files" for number in range(len(paths))]
        try:
            yield [_read(path, place, mapping) for path, place in zip(paths, places, strict=True)]
        except InputError as error:
            message = str(error)
            for path, place in zip(paths, places, strict=True):
                message = message.replace(str(place), str(path))
            raise InputError(message) from error
