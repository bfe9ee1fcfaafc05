"""The Darknet-53 experiment's `bbox.csv`, as written or as a spreadsheet has saved it."""

import csv
import io
import re
from pathlib import Path

from janken.datasets.reading import Folder, box_from_xywh, read_text
from janken.datasets.records import Box, LabelledPhoto
from janken.errors import InputError

CLASS_OF_LETTER = {"r": "rock", "s": "scissors", "p": "paper"}
_HEADER = re.compile(r"^.*?\b(?:name|bbox)[ \"]*([,;\t|]).*\b(?:name|bbox)\b.*$", re.I | re.M)


def read_rows(file: Path) -> list[tuple[str, Box, str]]:
    """Each row's name and box, and where it stands."""
    text = "\n".join(read_text(file).splitlines())
    if not (header := _HEADER.search(text)):
        raise InputError(f"{file}: no header row with the columns name and bbox")
    above = text.count("\n", 0, header.start())
    reader = csv.reader(
        io.StringIO(text[header.start() :]), delimiter=header[1], skipinitialspace=True
    )
    rows = []
    try:
        titles = [title.strip().lower() for title in next(reader)]
        if not {"name", "bbox"} <= set(titles):
            raise csv.Error("the header needs the columns name and bbox")
        for cells in reader:
            where = f"{file}:{above + reader.line_num}"
            if "".join(cells).strip():
                # An unquoted box spills over the next cells, so look for its brackets.
                box = re.search(r"[\[(]([^\])]*)[\])]", ",".join(cells[titles.index("bbox") :]))
                if not box or len(cells) <= titles.index("name"):
                    raise csv.Error('a row is a name and a box, such as r1,"[80,250,180,170]"')
                values = re.split(r"\s*[,;]\s*|\s+", box[1].strip())
                rows.append(
                    (cells[titles.index("name")].strip(), box_from_xywh(values, where), where)
                )
    except csv.Error as error:
        raise InputError(f"{file}:{above + reader.line_num}: {error}") from error
    return rows


def read_bbox_csv(folder: Folder) -> list[LabelledPhoto]:
    hands: dict[Path, list[tuple[str, Box]]] = {}
    tables = folder.with_suffix(".csv", ".tsv")
    for file in [table for table in tables if table.stem.lower() == "bbox"] or tables:
        for name, box, where in read_rows(file):
            if (letter := name[:1].lower()) not in CLASS_OF_LETTER:
                raise InputError(
                    f"{where}: a name starts with r, s or p, for its class, not {name[:40]!r}"
                )
            hands.setdefault(folder.photo_named(name, file, where), []).append(
                (CLASS_OF_LETTER[letter], box)
            )
    return [folder.labelled(photo, boxes, in_pixels=True) for photo, boxes in hands.items()]
