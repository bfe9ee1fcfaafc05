"""A few hundred rendered hands that ship, to calibrate on where there is no OpenGL."""

from collections.abc import Sequence
from pathlib import Path

import cv2
import numpy as np

from janken.paths import ASSETS
from janken.training.data.store import Example, append_picture
from janken.vision.compositing import premultiplied

PRACTICE_FILE = ASSETS / "practice-hands.npz"


def save_practice_hands(examples: Sequence[Example]) -> None:
    straight = (cv2.cvtColor(example.stored.read(), cv2.COLOR_mRGBA2RGBA) for example in examples)
    packed = [
        cv2.imencode(".webp", picture, [cv2.IMWRITE_WEBP_QUALITY, 80])[1] for picture in straight
    ]
    np.savez_compressed(
        PRACTICE_FILE,
        webp=np.concatenate(packed),
        ends=np.cumsum([len(picture) for picture in packed]),
        labels=np.array([example.labels for example in examples]),
        outlines=np.array([example.outlines for example in examples]),
        joints=np.array([example.joints for example in examples]),
    )


def practice_hands(scratch: Path) -> list[Example]:
    with np.load(PRACTICE_FILE) as hands:
        packed = np.split(hands["webp"], hands["ends"][:-1])
        labelling = zip(hands["labels"], hands["outlines"], hands["joints"], strict=True)
    pictures = (
        premultiplied(np.asarray(cv2.imdecode(webp, cv2.IMREAD_UNCHANGED))) for webp in packed
    )
    return [
        Example(append_picture(scratch / "practice.bin", picture), *labels)
        for picture, labels in zip(pictures, labelling, strict=True)
    ]
