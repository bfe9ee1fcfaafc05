"""Pascal VOC: one XML file for each photo."""

from xml.etree import ElementTree

from janken.datasets.reading import Folder, checked_box, numbers, read_text
from janken.datasets.records import LabelledPhoto
from janken.errors import InputError

CORNERS = ("xmin", "ymin", "xmax", "ymax")


def read_voc(folder: Folder) -> list[LabelledPhoto]:
    photos = []
    stems = {photo.stem for photo in folder.photos}
    for file in folder.with_suffix(".xml"):
        try:
            root = ElementTree.fromstring(read_text(file).lstrip())
        except ElementTree.ParseError as error:
            raise InputError(f"{file}:{error.position[0]}: not valid XML") from error
        if root.tag != "annotation":
            continue
        hands = []
        for number, thing in enumerate(root.findall("object"), 1):
            where = f"{file}: object {number}"
            x1, y1, x2, y2 = numbers(
                (thing.findtext(f"bndbox/{c}", f"no {c}") for c in CORNERS), where
            )
            hands.append((thing.findtext("name", ""), checked_box(x1, y1, x2, y2, where)))
        # Renaming both files leaves the name inside stale.
        name = file.stem if file.stem in stems else root.findtext("filename", file.stem)
        photos.append(
            folder.labelled(folder.photo_named(name, file, str(file)), hands, in_pixels=True)
        )
    return photos
