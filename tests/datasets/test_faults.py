"""Every file is used as its author meant, or named."""

import json
import os
import sys
import unicodedata
import zipfile
from pathlib import Path

import cv2
import numpy as np
import pytest

from janken.datasets.opening import open_data
from janken.datasets.scratch import PREFIX, remove_leftovers, scratch_folder
from janken.vision.photos import write_photo
from tests.datasets.cases import (
    BOXES,
    HANDS,
    NAMES,
    build,
    coco,
    jpeg,
    labelme,
    photos,
    row,
    voc,
    yolo,
)
from tests.helpers import demo_picture, empty_room, run_python

YOLO = yolo() | {"data.yaml": NAMES}
CLASS_FOLDERS = {f"{hand}/1.jpg": jpeg(hand) for hand in HANDS}
needs_links = pytest.mark.skipif(sys.platform == "win32", reason="links need a privilege there")


def keypoints(hand, seen=""):
    x1, y1, x2, y2 = BOXES[hand]
    points = np.linspace((x1 / 320, y2 / 240), (x2 / 320, y1 / 240), 21)
    return row(hand, " ".join(f"{x} {y} {seen}" for x, y in points))


POSES = {f"labels/{hand}.txt": keypoints(hand) for hand in HANDS}


@pytest.fixture
def read(janken):
    """What `data` and `eval` say of a set."""

    def run(path, *words):
        facts, figures = (
            json.loads(janken(c, path, "--json", *words)[1][0]) for c in ("data", "eval")
        )
        return facts | figures | {"count": facts["photos"]}

    return run


READ_RIGHT = {
    "labelImg in two formats": yolo("", hands=["rock"])
    | photos()
    | {"classes.txt": "rock\npaper\nscissors"}
    | {f"{hand}.xml": voc(hand) for hand in HANDS},
    "labelme in class folders": CLASS_FOLDERS
    | {f"{hand}/1.json": labelme(hand, "1.jpg") for hand in HANDS},
    "labelme apart": CLASS_FOLDERS
    | {f"json/{hand}.json": labelme(hand, f"..\\{hand}\\1.jpg") for hand in HANDS},
    "keypoints": YOLO | POSES | {"data.yaml": NAMES + "kpt_shape: [21, 2]"},
    "keypoints with visibility": YOLO | {f"labels/{h}.txt": keypoints(h, 2) for h in HANDS},
    "labels below the photos": yolo("", "labels/") | {"data.yaml": NAMES},
    "lists that agree": YOLO | {"labels/classes.txt": "Guu\npaa\nchoki"},
    "a list of sources": YOLO | {"sources.tsv": "who\tlicence"},
    "utf-8": photos(hands=HANDS[1:])
    | {"été_à_côté.jpg": jpeg("rock"), "a.json": coco(names={"rock": "été_à_côté.jpg"})},
    "a decomposed file name": photos(hands=HANDS[1:])
    | {
        unicodedata.normalize("NFD", "グー.jpg"): jpeg("rock"),
        "a.json": coco(names={"rock": "グー.jpg"}),
    },
} | {
    f"drawn before EXIF turn {turn}": {
        f"{hand}.jpg": jpeg(hand, orientation=turn) for hand in HANDS
    }
    | {f"{hand}.xml": voc(hand) for hand in HANDS}
    for turn in (5, 6, 7, 8)
}


@pytest.mark.parametrize("case", READ_RIGHT)
def test_read_as_meant(read, case):
    found = read(build(READ_RIGHT[case]))
    assert (found["count"], found["right"], found["map50"], found["problems"]) == (3, 100, 100, [])


EMPTY_BOX = {"image_id": "rock", "category_id": "rock", "bbox": [0, 0, 0, 0]}
NAMED = {
    "raw photos": (YOLO | {"raw/rock/1.jpg": jpeg("rock")}, 3, "1.jpg: no label file"),
    "not drawn yet": (YOLO | {"images/x.jpg": jpeg("rock")}, 3, "x.jpg: has no label file, but"),
    "confidences": (yolo(more="0.91") | {"data.yaml": NAMES}, 3, "column 6"),
    "an empty box": (photos() | {"a.json": coco(extra=[EMPTY_BOX])}, 3, "annotation 4: the box"),
    "only an empty box": (photos() | {"a.json": coco(rock=EMPTY_BOX)}, 2, "its hand has no box"),
    "resized": (photos() | {"a.json": coco(), "rock.jpg": jpeg("rock", (640, 480))}, 3, "scaled"),
    "reshaped": (photos() | {"a.json": coco(), "rock.jpg": jpeg("rock", (240, 320))}, 2, "320x240"),
    "damaged": (YOLO | {"images/rock.jpg": jpeg("rock")[:2000]}, 2, "rock.jpg: cut short"),
    "an empty list": (YOLO | {"val.txt": ""}, 3, "val.txt: lists no photo"),
    "a zip inside": (YOLO | {"more.zip": ""}, 3, "more.zip: is not read"),
    "unknown labels": (CLASS_FOLDERS | {"boxes.json": "[]"}, 3, "boxes.json: is not read"),
    "no photo": (YOLO | {"labels/x.txt": row("rock")}, 3, "x.txt: has no photo"),
}


@pytest.mark.parametrize("case", NAMED)
def test_named_by_data_and_eval_alike(janken, read, case):
    files, measured, problem = NAMED[case]
    found = read(build(files))
    assert (found["photos"], found["right"], found["empty"]) == (measured, 100, 0)
    assert problem in found["problems"][-1]
    status, _, err = janken("eval", "set")
    assert (status, [line.strip() for line in err[1:]]) == (found["unusable"], found["problems"])


@pytest.mark.parametrize(
    ("files", "named"),
    [
        (YOLO | {"labels/classes.txt": "paper\nrock\nscissors"}, ["classes.txt", "data.yaml"]),
        (YOLO | {"rock.xml": voc("rock", "paper")}, ["rock.txt", "rock.xml", "differently"]),
        (YOLO | POSES, ["47 columns", "kpt_shape: [21, 2]"]),
        (
            {"Rock-samples/0.jpg": jpeg("rock"), "Class 2/0.jpg": jpeg("paper")},
            ['--map "Class 2=other" --map "Rock-samples=rock"'],
        ),
    ],
)
def test_a_doubt_is_a_refusal(refuses, files, named):
    refuses(["data", build(files)], *named)


def test_a_room_with_no_label_file_shows_no_hand(read):
    write_photo(build(YOLO) / "images" / "room.jpg", empty_room())
    found = read("set")
    assert (found["photos"], found["empty"], len(found["problems"])) == (4, 1, 1)


@pytest.mark.parametrize(
    ("points", "kind"),
    [([[60, 50], [60, 80]], "circle"), ([[30, 50], [60, 20], [90, 80]], "polygon")],
)
def test_labelme_shapes(points, kind):
    files = {"a.jpg": jpeg("rock"), "a.json": labelme("rock", "old.png", points, kind)}
    with open_data([build(files)], {}) as (data,):
        assert data.photos[0].boxes_xyxy == ((30, 20, 90, 80),)


@pytest.mark.parametrize(
    "labels",
    [
        {"a.json": coco(rock={"iscrowd": 1, "category_id": "paper"})},
        {"rock.xml": voc("rock", "paper", 1)} | {f"{hand}.xml": voc(hand) for hand in HANDS[1:]},
    ],
)
def test_crowds_and_difficult_hands_are_neither_missed_nor_false_alarms(read, labels):
    found = read(build(photos() | labels))
    assert (found["ignored"], found["empty"], found["boxes"]["paper"]) == (1, 0, 1)
    assert (np.sum(found["confusion"]), found["right"], found["map50"]) == (2, 100, 100)


def test_whole_photos_are_scored_by_class(read):
    files = {f"me/{name}": photo for name, photo in CLASS_FOLDERS.items()}
    write_photo(
        build(files | {"you/rock/monday/1.jpg": jpeg("paper")}) / "none/1.jpg", empty_room()
    )
    found = read("set")
    assert (found["unboxed"], found["empty"], found["problems"]) == (5, 1, [])
    assert (found["right"], found["wrong"], found["map"]) == (75, 25, None)


def test_crops_and_cutouts_are_told_from_whole_photos():
    for hand in HANDS:
        x1, y1, x2, y2 = 2 * np.array(BOXES[hand])
        write_photo(Path("set/crops", hand, "1.jpg"), demo_picture(hand)[y1:y2, x1:x2])
        write_photo(
            Path("set/whole", hand, "1.png"), cv2.cvtColor(demo_picture(hand), cv2.COLOR_BGR2BGRA)
        )
    write_photo(
        Path("set/cutouts/rock/1.png"),
        np.pad(np.full((300, 300, 4), 255, np.uint8), ((9,), (9,), (0,))),
    )
    with open_data([Path("set")], {}) as (data,):
        kinds = {(photo.path.parts[1], photo.is_one_hand) for photo in data.photos}
    assert kinds == {("crops", True), ("cutouts", True), ("whole", False)}


def test_its_own_pictures_are_never_data(janken, read, monkeypatch):
    monkeypatch.chdir(
        build(
            yolo("") | {"data.yaml": NAMES, "old-run/run.json": "{}", "old-run/a.jpg": jpeg("rock")}
        )
    )
    janken("data", ".", "--out", "mine.png")
    janken("eval", ".", "--out", ".")
    janken("detect", "rock.jpg", "--out", ".")
    found = read(".")
    assert Path("rock-boxed.jpg").exists()
    assert (found["photos"], found["problems"]) == (3, [])


@needs_links
def test_links_are_followed_without_looping(janken, read):
    build(yolo("../store/", "labels/") | {"data.yaml": NAMES}, build({"set/a": ""}, ".") / "set")
    Path("set/images").symlink_to("../store")
    Path("store/back").symlink_to("../set")
    Path("set/up").symlink_to("..")
    assert (read("set")["photos"], len(janken("detect", "set")[1])) == (3, 3)


def test_an_unreadable_folder_is_named(janken, refuses, monkeypatch):
    build(YOLO | yolo("locked/"))
    scandir = os.scandir

    def guarded(path):  # root may read any folder, whatever its mode
        if str(path).endswith("locked"):
            raise PermissionError(13, "Permission denied")
        return scandir(path)

    monkeypatch.setattr(os, "scandir", guarded)
    refuses(["data", "set"], "locked", "Permission denied")
    status, out, (error,) = janken("detect", "set")
    assert (status, len(out), "locked" in error) == (1, 3, True)


@pytest.mark.parametrize(("encoding", "form"), [("cp932", "NFC"), ("utf-8", "NFD")])
def test_japanese_names_in_a_zip_that_does_not_say_so(read, encoding, form):
    names = [
        unicodedata.normalize(form, name).encode(encoding) for name in ("グー", "パー", "チョキ")
    ]
    stand_ins = [letter * len(name) for letter, name in zip("XYZ", names, strict=True)]
    with zipfile.ZipFile("a.zip", "w") as archive:
        for stand_in, hand in zip(stand_ins, HANDS, strict=True):
            archive.writestr(f"{stand_in}/1.jpg", jpeg(hand))
    content = Path("a.zip").read_bytes()
    for stand_in, name in zip(stand_ins, names, strict=True):
        content = content.replace(f"{stand_in}/1".encode(), name + b"\\1")
    Path("a.zip").write_bytes(content)
    found = read("a.zip")
    assert (found["photos"], found["right"]) == (3, 100)


def test_a_killed_process_leaves_scratch_only_until_the_next(tmp_path):
    run_python(
        "import os, pathlib; from janken.datasets.scratch import scratch_folder\n"
        "with scratch_folder(pathlib.Path()): os._exit(9)"
    )
    (left,) = tmp_path.glob(f"{PREFIX}*/")
    with scratch_folder(tmp_path) as in_use:
        remove_leftovers(tmp_path)
        assert (left.exists(), in_use.exists()) == (False, True)
    assert list(tmp_path.iterdir()) == []
