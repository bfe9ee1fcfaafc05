from pathlib import Path

import pytest

from janken.datasets.copies import pick_held_out
from janken.datasets.opening import open_data
from janken.datasets.records import LabelledPhoto
from tests.datasets.cases import HANDS, NAMES, build, coco, jpeg, photos, voc, yolo

REST, PAPER = ("rock", "scissors"), ("paper",)
FLAT = yolo() | {"data.yaml": NAMES}
VOC = photos("JPEGImages/") | {f"Annotations/{hand}.xml": voc(hand) for hand in HANDS}


def in_two(train, held, settings=""):
    files = yolo(train, hands=REST) | yolo(held, hands=PAPER)
    return files | {"data.yaml": NAMES + settings}


PAPER_HELD_OUT = {
    "testing folder": in_two("training/images/", "testing/images/"),
    "words around the name": in_two("rps/", "rps-test-set/"),
    "inside a folder called test": in_two("test/train/", "test/val/"),
    "yaml folders": in_two("images/a/", "images/b/", "train: images/a\nval: images/b"),
    "yaml from another machine": in_two(
        "a/images/", "b/images/", "train: [/home/test/a/images]\ntest: ['C:\\me\\b\\images']"
    ),
    "yaml over folder names": in_two("test1/", "test2/", "train: test1\nval: test2"),
    "yaml lists": FLAT
    | {
        "data.yaml": NAMES + "train: a.txt\nval: b.txt",
        "a.txt": "./images/rock.jpg\n./images/scissors.jpg",
        "b.txt": "./images/paper.jpg\n",
    },
    "autosplit": FLAT | {"autosplit_val.txt": "./images/paper.jpg"},
    "cvat": in_two("obj_train_data/", "obj_Validation_data/"),
    "darknet": yolo("obj/")
    | {
        "obj.names": "rock\npaper\nscissors",
        "obj.data": "train = data/a.txt\r\nvalid = data/b.txt\r\n",
        "a.txt": "data/obj/rock.jpg\ndata/obj/scissors.jpg",
        "b.txt": "data/obj/paper.jpg",
    },
    "coco twice": photos("images/")
    | {"result.json": coco(), "train.json": coco(REST), "val.json": coco(PAPER)},
    "coco 2017": photos("images/")
    | {
        "annotations/instances_train2017.json": coco(REST),
        "annotations/instances_val2017.json": coco(PAPER),
    },
    "voc lists": VOC
    | {
        "ImageSets/Main/train.txt": "rock\nscissors",
        "ImageSets/Main/trainval.txt": "rock\nscissors\npaper",
        "ImageSets/Main/val.txt": "paper",
        "ImageSets/Main/rock_val.txt": "paper -1",
    },
    "voc label folders": photos("images/")
    | {f"xml/{'val' if hand in PAPER else 'train'}/{hand}.xml": voc(hand) for hand in HANDS},
}


def sides(files):
    with open_data([build(files)], {}) as (data,):
        stems = [sorted(p.path.stem for p in side) for side in (data.training, data.held_out)]
        return *stems, data.problems


@pytest.mark.parametrize("case", PAPER_HELD_OUT)
def test_every_way_to_state_a_split(case):
    assert sides(PAPER_HELD_OUT[case]) == (["rock", "scissors"], ["paper"], [])


@pytest.mark.parametrize(
    "files",
    [
        FLAT | {"data.yaml": NAMES + "train: images\nval: images"},
        yolo("my test photos/") | {"data.yaml": NAMES},
    ],
)
def test_what_only_looks_like_a_split(files):
    assert sides(files) == (sorted(HANDS), [], [])


def test_photos_on_both_sides_and_on_neither_are_named():
    lists = {"train.txt": "rock.jpg\npaper.jpg\nlost.jpg", "val.txt": "paper.jpg"}
    training, held_out, (lost, both, neither) = sides(FLAT | lists)
    assert (training, held_out) == (["rock"], ["paper"])
    assert "train.txt:3: there is no photo named 'lost.jpg'" in lost
    assert "paper.jpg" in both and "both sides" in both
    assert "scissors.jpg: is on neither side" in neither


def test_a_held_out_copy_of_a_training_photo_is_named():
    files = in_two("train/", "val/") | {"val/paper.jpg": jpeg("rock")}
    assert "rock.jpg is a copy" in sides(files)[2][0]


@pytest.mark.parametrize(
    "name", ["{n}_jpg.rf.{n}abc{copy}.jpg", "{n}_aug{copy}.jpg", "{n}-same-bytes-{copy}.jpg"]
)
def test_copies_stay_on_one_side(name):
    every = [
        LabelledPhoto(Path(name.format(n=n, copy=copy)), (n,), (), digest=str(n) * ("same" in name))
        for n in range(40)
        for copy in range(3)
    ]
    held_out = pick_held_out(every, 0.1, 0)
    assert (len(held_out), len({photo.labels for photo in held_out})) == (12, 4)
