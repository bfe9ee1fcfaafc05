import json
import shutil
import zipfile
from contextlib import suppress
from pathlib import Path

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from janken.datasets import archives
from janken.datasets.opening import open_data
from janken.errors import InputError
from janken.hands import CLASSES
from janken.vision.photos import write_photo

PICTURE = np.zeros((100, 200, 3), np.uint8)
ROW = "0.25 0.4 0.3 0.4"  # the box below
BOX = [20, 20, 80, 60]
COCO = {
    "categories": [{"id": 0, "name": "hands"}, {"id": 7, "name": "Scissors"}],
    "images": [{"id": 3, "file_name": "s1.jpg"}],
    "annotations": [{"image_id": 3, "category_id": 7, "bbox": [20, 20, 60, 40]}],
}
VOC = (
    "<annotation><filename>old.jpg</filename><object><name>CHOKI</name><bndbox><xmin>20</xmin>"
    "<ymin>20</ymin><xmax>80.0</xmax><ymax>60</ymax></bndbox></object></annotation>"
)
LABELME = {"shapes": [{"label": "choki", "points": [[20, 20], [80, 60]]}], "imagePath": "s1.jpg"}
CSV = 'name, bbox\ns1,"[20,20,60,40]"\n'
LAYOUTS = {
    "roboflow": {
        "data.yaml": "train: ../train/images\nnames: ['Paper', 'Rock', 'Scissors']",
        "train/images/s1.jpg": None,
        "train/labels/s1.txt": f"2 {ROW}",
    },
    "ultralytics": {
        "hands.yaml": "path: /elsewhere\nnames:\n  0: choki\n  1: guu",
        "images/train/s1.JPG": None,
        "labels/train/s1.txt": f"\ufeff0 {ROW}\r\n\r\n",
    },
    "polygon": {
        "classes.txt": "scissors\nrock\n",
        "images/s1.jpg": None,
        "labels/s1.txt": "0 0.1 0.2 0.4 0.3 0.2 0.6",
    },
    "darknet": {"obj.names": "paa\nchoki", "s1.jpg": None, "s1.txt": f"1 {ROW}"},
    "coco": {"train/_annotations.coco.json": json.dumps(COCO), "train/s1.jpg": None},
    "voc": {"Annotations/s1.xml": VOC, "JPEGImages/s1.jpg": None},
    "labelme": {"s1.json": json.dumps(LABELME), "s1.jpg": None},
    "csv": {"bbox.csv": CSV, "s1.jpg": None},
}


def lay_out(files, root=Path("set")):
    shutil.rmtree(root, ignore_errors=True)
    for name, content in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        if content is None:
            write_photo(root / name, PICTURE)
        else:
            (root / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return root


def hands(path, **mapping):
    with open_data([Path(path)], mapping) as (data,):
        return [
            (CLASSES[label], box.round().tolist())
            for photo in data.photos
            for label, box in zip(photo.labels, photo.read(max(PICTURE.shape))[1], strict=True)
        ]


def test_an_empty_folder():
    with pytest.raises(InputError, match="no labelled photos"):
        hands(".")


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_as_a_folder_and_a_zip(layout):
    root = lay_out(LAYOUTS[layout] | {"__MACOSX/._s1.jpg": "junk"})
    assert hands(root) == hands(shutil.make_archive("set", "zip", ".", root)) == [("scissors", BOX)]


def test_box_and_polygon_rows_in_one_file():
    files = LAYOUTS["polygon"] | {"labels/s1.txt": f"0 0.1 0.2 0.4 0.3 0.2 0.6\n1 {ROW}"}
    assert hands(lay_out(files)) == [("scissors", BOX), ("rock", BOX)]


def test_namesakes_stay_in_their_own_split():
    files = {f"{s}/{n}": c for s in ("train", "valid") for n, c in LAYOUTS["csv"].items()}
    with open_data([lay_out(files)], {}) as (data,):
        assert [p.path.parent.name for p in data.training + data.held_out] == ["train", "valid"]
        assert len(data.held_out) == 1


@pytest.mark.parametrize(
    "content",
    [
        "\ufeffname;bbox\r\ns1;[20,20,60,40]\r\n;\r\n",
        'name\t bbox\r\ns1\t"[20, 20, 60, 40]"\r\n'.encode("utf-16"),
        'sep=,\n私の手,\n\n"Name","BBox",memo\n"S1.jpg","[20,20,60,40]",チョキ\n'.encode("cp932"),
        ",name,bbox\r0,s1,[20,20,60,40]\r",
        'bbox,name\n"[20,20,60,40]",s1\n',
    ],
)
def test_bbox_csv_after_a_spreadsheet(content):
    assert hands(lay_out(LAYOUTS["csv"] | {"bbox.csv": content})) == [("scissors", BOX)]


def test_unknown_names_are_listed_and_can_be_mapped():
    root = lay_out({"classes.txt": "Fist\nface", "a.jpg": None, "a.txt": f"0 {ROW}\n1 {ROW}"})
    with pytest.raises(InputError, match=r"'Fist', 'face'.*--map"):
        hands(root)
    assert hands(root, fist="Rock", face="ignore") == [("rock", BOX)]


@pytest.mark.parametrize(
    ("layout", "file", "content", "message"),
    [
        ("darknet", "s1.txt", f"1 {ROW}\n1 0.5 0.5 x 0.1", "s1.txt:2: 'x' is not a number"),
        ("darknet", "s1.txt", "1 0.5 0.5 nan 0.1", "s1.txt:1: 'nan'"),
        ("darknet", "s1.txt", "1 0.5 0.5 0.1", "s1.txt:1: a row is"),
        ("darknet", "s1.txt", "1 50 40 60 40", "s1.txt:1: YOLO numbers are shares"),
        ("darknet", "s1.txt", "1 0.5 0.5 0 0.1", "s1.txt:1: the box has no width"),
        ("darknet", "s1.txt", f"5 {ROW}", "s1.txt:1: there is no class 5"),
        ("darknet", "s1.txt", f"1 {ROW}\n" * 1001, "over the limit of 1000"),
        ("darknet", "obj.names", "", "no class names"),
        ("roboflow", "data.yaml", "a: 1\nnames: [a", "data.yaml:2: not valid YAML"),
        ("csv", "bbox.csv", CSV + 's2,"[1,2,3,4]"', "bbox.csv:3: there is no photo named 's2'"),
        ("csv", "bbox.csv", CSV + 's1,"[1,2,3]"', "bbox.csv:3: a box is four numbers"),
        ("csv", "bbox.csv", CSV + 'x1,"[1,2,3,4]"', "bbox.csv:3: a name starts with"),
        ("csv", "bbox.csv", CSV + 's1,"[900,2,3,4]"', "s1.jpg: a labelled box lies outside"),
        ("voc", "Annotations/s1.xml", "<annotation>\n<a>", "s1.xml:2: not valid XML"),
        ("coco", "train/_annotations.coco.json", "{\n,", "json:2: not valid JSON"),
    ],
    ids=range(15),
)
def test_a_bad_label_names_its_place_in_the_zip(layout, file, content, message):
    archive = shutil.make_archive("bad", "zip", lay_out(LAYOUTS[layout] | {file: content}))
    with pytest.raises(InputError, match=rf"bad\.zip.*{message}"):
        hands(archive)


def test_an_archive_cannot_write_outside_its_folder(tmp_path):
    with zipfile.ZipFile("sly.zip", "w") as archive:
        for name in ("../outside.txt", f"{tmp_path}/absolute.txt"):
            archive.writestr(name, "x")
    archives.unpack(Path("sly.zip"), tmp_path / "inside")
    assert {path.name for path in tmp_path.iterdir()} == {"sly.zip", "inside"}


def test_an_archive_past_the_limit(monkeypatch):
    monkeypatch.setattr(archives, "MOST_ARCHIVE_BYTES", 100)
    with pytest.raises(InputError, match="over the limit"):
        hands(shutil.make_archive("big", "zip", lay_out(LAYOUTS["csv"])))


SPLINTERS = st.sampled_from(
    ['"', "[", "]", "{", "null", "-1", "1e999", ",", "\n", "\0", ":", "<", "é", "[]"]
)
EDITS = st.lists(
    st.tuples(st.integers(0, 100), st.integers(0, 8), SPLINTERS | st.text(max_size=3)),
    min_size=1,
    max_size=3,
)


@pytest.mark.parametrize(
    ("layout", "file"),
    [(k, name) for k, files in LAYOUTS.items() for name, text in files.items() if text],
)
@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(edits=EDITS)
def test_a_mangled_label_file_is_read_sanely_or_refused(layout, file, edits):
    text = LAYOUTS[layout][file]
    for place, length, splinter in edits:
        start = place * len(text) // 100
        text = text[:start] + splinter + text[start + length :]
    with suppress(InputError):
        for _, (x1, y1, x2, y2) in hands(lay_out(LAYOUTS[layout] | {file: text})):
            assert 0 <= x1 <= x2 <= 200
            assert 0 <= y1 <= y2 <= 100
