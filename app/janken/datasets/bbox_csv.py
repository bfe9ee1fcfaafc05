"""The Darknet-53 experiment's `bbox.csv`, as written or as a spreadsheet has saved it."""

import csv
import io
import re
from pathlib import Path

from janken.datasets.reading import Folder, Mark, box_from_xywh
from janken.datasets.records import LabelledPhoto
from janken.datasets.text import read_text
from janken.errors import InputError

CLASS_OF_LETTER = {"r": "rock", "s": "scissors", "p": "paper"}
_HEADER = re.compile(r"^.*?\b(?:name|bbox)[ \"]*([,;\t|]).*\b(?:name|bbox)\b.*$", re.I | re.M)


def read_rows(file: Path) -> list[Mark]:
    """Each is named after its photo."""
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
                    Mark(cells[titles.index("name")].strip(), box_from_xywh(values, where), where)
                )
    except csv.Error as error:
        raise InputError(f"{file}:{above + reader.line_num}: {error}") from error
    return rows


def _holds_boxes(table: Path) -> bool:
    """Other tables, such as a list of sources, often come with a data set."""
    lines = read_text(table).splitlines()
    return table.stem.lower() == "bbox" or any(map(_HEADER.search, lines))


def read_bbox_csv(folder: Folder) -> list[LabelledPhoto]:
    marks: dict[tuple[Path, Path], list[Mark]] = {}
    for file in filter(_holds_boxes, folder.with_suffix(".csv", ".tsv")):
        for row in read_rows(file):
            if (letter := row.name[:1].lower()) not in CLASS_OF_LETTER:
                raise InputError(
                    f"{row.where}: a name starts with r, s or p, for its class, "
                    f"not {row.name[:40]!r}"
                )
            photo = folder.photo_named(row.name, file, row.where)
            marks.setdefault((photo, file), []).append(row._replace(name=CLASS_OF_LETTER[letter]))
    return [folder.labelled(photo, found, file) for (photo, file), found in marks.items()]
