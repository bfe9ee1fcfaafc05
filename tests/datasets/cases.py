"""Builds small data sets from the demo's rendered hands."""

import io
import json
from functools import cache
from pathlib import Path

import cv2
from PIL import Image

from tests.helpers import demo_picture

HANDS = ("rock", "paper", "scissors")
SIZE = WIDTH, HEIGHT = 320, 240
BOXES = {
    "rock": [202, 123, 265, 204],
    "paper": [186, 77, 295, 207],
    "scissors": [197, 80, 264, 204],
}
NAMES = "names: [rock, paper, scissors]\n"


@cache
def jpeg(hand, size=SIZE, orientation=1, quality=90):
    picture = cv2.resize(demo_picture(hand), size, interpolation=cv2.INTER_AREA)
    stream, exif = io.BytesIO(), Image.Exif()
    exif[0x0112] = orientation
    Image.fromarray(picture[..., ::-1]).save(stream, "JPEG", exif=exif, quality=quality)
    return stream.getvalue()


def row(hand, more=""):
    x1, y1, x2, y2 = BOXES[hand]
    box = (x1 + x2) / 2 / WIDTH, (y1 + y2) / 2 / HEIGHT, (x2 - x1) / WIDTH, (y2 - y1) / HEIGHT
    return " ".join(map(str, [HANDS.index(hand), *box])) + f" {more}"


def photos(place="", hands=HANDS):
    return {f"{place}{hand}.jpg": jpeg(hand) for hand in hands}


def yolo(images="images/", labels=None, hands=HANDS, more=""):
    labels = images.replace("images", "labels") if labels is None else labels
    return photos(images, hands) | {f"{labels}{hand}.txt": row(hand, more) for hand in hands}


def coco(hands=HANDS, extra=(), names=None, **fields):
    images = [
        {
            "id": hand,
            "file_name": (names or {}).get(hand, f"{hand}.jpg"),
            "width": WIDTH,
            "height": HEIGHT,
        }
        for hand in hands
    ]
    notes = [
        {
            "image_id": hand,
            "category_id": hand,
            "bbox": [x1, y1, x2 - x1, y2 - y1],
            **fields.get(hand, {}),
        }
        for hand in hands
        for x1, y1, x2, y2 in [BOXES[hand]]
    ]
    categories = [{"id": hand, "name": hand} for hand in HANDS]
    content = {"images": images, "categories": categories, "annotations": [*notes, *extra]}
    return json.dumps(content, ensure_ascii=False)


def voc(hand, name=None, difficult=0):
    sides = zip(("xmin", "ymin", "xmax", "ymax"), BOXES[hand], strict=True)
    return (
        f"<annotation><size><width>{WIDTH}</width><height>{HEIGHT}</height></size><object>"
        f"<name>{name or hand}</name><difficult>{difficult}</difficult><bndbox>"
        + "".join(f"<{side}>{value}</{side}>" for side, value in sides)
        + "</bndbox></object></annotation>"
    )


def labelme(hand, photo, points=None, kind="rectangle"):
    x1, y1, x2, y2 = BOXES[hand]
    shape = {"label": hand, "points": points or [[x2, y1], [x1, y2]], "shape_type": kind}
    return json.dumps(
        {"shapes": [shape], "imagePath": photo, "imageWidth": WIDTH, "imageHeight": HEIGHT}
    )


def build(files, root="set"):
    for name, content in files.items():
        (file := Path(root, name)).parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content if isinstance(content, bytes) else content.encode())
    return Path(root)
