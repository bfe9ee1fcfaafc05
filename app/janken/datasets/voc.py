"""Pascal VOC: one XML file for each photo."""

from xml.etree import ElementTree

from janken.datasets.reading import Folder, Mark, is_set, numbers, stated_size
from janken.datasets.records import LabelledPhoto
from janken.datasets.text import read_text
from janken.errors import InputError

CORNERS = ("xmin", "ymin", "xmax", "ymax")


def _mark(thing: ElementTree.Element, where: str) -> Mark:
    x1, y1, x2, y2 = numbers((thing.findtext(f"bndbox/{c}", f"no {c}") for c in CORNERS), where)
    is_difficult = is_set(thing.findtext("difficult"))
    return Mark(thing.findtext("name", ""), (x1, y1, x2, y2), where, is_difficult)


def read_voc(folder: Folder) -> list[LabelledPhoto]:
    photos = []
    for file in folder.with_suffix(".xml"):
        try:
            root = ElementTree.fromstring(read_text(file).lstrip())
        except ElementTree.ParseError as error:
            raise InputError(f"{file}:{error.position[0]}: not valid XML") from error
        if root.tag == "annotation":
            things = enumerate(root.findall("object"), 1)
            marks = [_mark(thing, f"{file}: object {number}") for number, thing in things]
            photo = folder.photo_of(file, root.findtext("filename", ""))
            size_wh = stated_size(root.findtext("size/width"), root.findtext("size/height"))
            photos.append(folder.labelled(photo, marks, file, size_wh))
    return photos
