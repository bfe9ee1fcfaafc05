import sys
from ctypes.util import find_library

import numpy as np
import pytest

from janken.datasets.records import LabelledPhoto
from janken.training.data import scenes, squares
from janken.training.data.corpus import load_corpus
from janken.training.data.rendered import rendered_hands
from janken.training.data.store import boxes_around
from janken.vision.compositing import lay_over
from janken.vision.framing import letterbox
from janken.vision.photos import write_photo
from janken.vision.spec import RefinerSpec


@pytest.fixture
def corpus(tmp_path, monkeypatch):
    """One photo whose hand is a pure green disc."""
    for module in (scenes, squares):
        monkeypatch.setattr(module, "camera_effects", lambda rng, picture, *_, **__: picture)
    y, x = np.mgrid[:600, :800]
    picture = np.zeros((600, 800, 3), np.uint8)
    picture[np.hypot(x - 500, y - 300) < 100] = (0, 255, 0)
    write_photo(tmp_path / "a.png", picture)
    return load_corpus(
        [[LabelledPhoto(tmp_path / "a.png", (1,), ((400, 200, 600, 400),), True)]], [], tmp_path
    )


def green_box(picture):
    rows, columns = np.nonzero(picture[..., 1].astype(int) - picture[..., 0] > 100)
    return [columns.min(), rows.min(), columns.max() + 1, rows.max() + 1]


def test_boxes_follow_their_hand_through_augmentation(corpus):
    rng = np.random.default_rng(0)
    views = [
        view for _ in range(40) if len((view := scenes.training_scene(rng, corpus, 128, 20)).boxes)
    ]
    assert len(views) > 25
    assert np.median([np.abs(view.boxes[0] - green_box(view.picture)).max() for view in views]) < 3


def test_unaugmented_photos_are_framed_as_the_detector_frames_them(corpus):
    (view,) = scenes.whole_photos(corpus.scenes, (128, 256))
    assert np.array_equal(view.picture, letterbox(corpus.scenes[0].stored.read(), (128, 256))[0])
    assert np.abs(view.boxes[0] - green_box(view.picture)).max() < 2


def test_the_second_looks_boxes_follow_their_hand(corpus):
    rng, source = np.random.default_rng(0), squares.Squares(corpus, RefinerSpec(112, 1.25, 0.3))
    drawn = [square for _ in range(40) if (square := source.draw(rng)).box is not None]
    assert {square.label for square in drawn} == {1}
    assert np.median([np.abs(s.box.clip(0, 112) - green_box(s.picture)).max() for s in drawn]) < 4


@pytest.mark.skipif(sys.platform == "linux" and not find_library("EGL"), reason="needs OpenGL")
def test_rendered_hands_are_what_their_labels_say(tmp_path, detector):
    examples, right = rendered_hands(tmp_path, 30), 0
    for example in examples:
        hand = np.pad(example.stored.read(), ((80, 80), (80, 80), (0, 0)))
        found = detector.detect(lay_over(np.full_like(hand[..., :3], 90), hand))
        box = boxes_around(example.outlines[0]) + 80
        right += any(
            d.likeliest == example.labels[0] and np.abs(d.box_xyxy - box).max() < 20 for d in found
        )
    assert right >= 22
    assert [e.stored for e in rendered_hands(tmp_path, 30)] == [e.stored for e in examples]
