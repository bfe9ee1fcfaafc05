import shutil
from dataclasses import replace

import numpy as np
import onnx
import pytest

from janken.errors import InputError
from janken.game.referee import UNSURE_PROB
from janken.hands import Hand
from janken.paths import PLAYABLE_WEIGHTS
from janken.vision.detector import CascadeDetector
from janken.vision.framing import as_batch
from janken.vision.networks import load_networks
from janken.vision.tracker import Tracker
from tests.helpers import DEMO_HAND, demo_picture, write_yolo_set

TORN = [-9, 0, 0.1, -9, -9]  # between paper and scissors
FAINT = [-9, 0, -9, -9, 0.1]  # paper, if it is a hand at all
PAPER, NO_HAND = [0, 9, 0, 0, 0], [0, 0, 0, 0, 9]


def cascade(detector, refiner=None, arbiter=PAPER):
    """Its networks give these logits, and the list counts the arbiter's answers."""
    networks, asked = detector.networks, []

    def refine(batch):
        logits, *rest = networks.refiner(batch)
        return [logits if refiner is None else np.array([refiner], float), *rest]

    def arbitrate(batch):
        asked.append(batch)
        return [np.array([arbiter], float)]

    spec = replace(networks.spec, rule=replace(networks.spec.rule, yolo_vote=0))
    return CascadeDetector(replace(networks, spec=spec, refiner=refine, arbiter=arbitrate)), asked


def labels_in_video(judge, pictures):
    tracker = Tracker(judge)
    return [[h.label for h in tracker.read(p, n / 30).hands] for n, p in enumerate(pictures)]


@pytest.mark.parametrize("hand", Hand)
def test_the_shipped_arbiter_reads_each_shape(detector, hand):
    square = detector.square(demo_picture(hand), np.array(DEMO_HAND), detector.spec.arbiter.side)
    assert detector.networks.arbiter(as_batch([square]))[0].argmax() == list(Hand).index(hand)


def test_a_sure_hand_is_not_asked_about(detector):
    judge, asked = cascade(detector, PAPER, NO_HAND)
    assert [hand.label for hand in judge.detect(demo_picture("paper"))] == ["paper"]
    assert labels_in_video(judge, [demo_picture("paper")] * 10) == [["paper"]] * 10
    assert not asked


@pytest.mark.parametrize("doubt", [TORN, FAINT])
def test_photo_and_video_settle_a_doubt_alike_and_a_still_hand_is_asked_about_once(detector, doubt):
    judge, asked = cascade(detector, doubt)
    assert [hand.label for hand in judge.detect(demo_picture("paper"))] == ["paper"]
    asked.clear()
    assert labels_in_video(judge, [demo_picture("paper")] * 30)[1:] == [["paper"]] * 29
    assert len(asked) == 1


def test_what_only_passes_for_a_hand_is_not_asked_about_again_in_every_sweep(detector):
    judge, asked = cascade(detector, FAINT, NO_HAND)
    assert labels_in_video(judge, [demo_picture("paper")] * 30) == [[]] * 30
    assert len(asked) == 1


def test_a_swinging_hand_is_not_asked_about(detector):
    judge, asked = cascade(detector, TORN)
    labels_in_video(judge, [np.roll(demo_picture("rock"), -30 * n, axis=1) for n in range(11)])
    assert len(asked) == 1  # in the first frame, before it has moved


def test_an_answer_does_not_outlast_the_shape(detector):
    answer = list(TORN)
    judge, _ = cascade(detector, answer, [-20, 20, -20, -20, -20])
    tracker = Tracker(judge)
    assert [hand.label for hand in tracker.read(demo_picture("paper"), 0).hands] == ["paper"]
    answer[:] = [9, 0, 0, 0, 0]
    assert [hand.label for hand in tracker.read(demo_picture("paper"), 0.03).hands] == ["rock"]


def test_weights_that_are_copied_alone_use_the_shipped_arbiter(detector, tmp_path):
    copy = shutil.copy(PLAYABLE_WEIGHTS, tmp_path / "mine.onnx")
    assert load_networks(copy).arbiter is detector.networks.arbiter


def test_a_missing_arbiter_is_named(tmp_path):
    graph = onnx.load(PLAYABLE_WEIGHTS)
    for entry in graph.metadata_props:
        entry.value = entry.value.replace("janken-arbiter.onnx", "gone.onnx")
    onnx.save(graph, tmp_path / "mine.onnx")
    with pytest.raises(InputError, match=r"needs the file gone\.onnx beside it"):
        load_networks(tmp_path / "mine.onnx")


def test_a_hand_that_a_lesson_knows_is_not_asked_about(detector):
    judge, asked = cascade(detector, TORN)
    refine = judge.networks.refiner
    taught = replace(judge.networks, refiner=lambda batch: [*refine(batch), np.array([5.0])])
    assert CascadeDetector(taught).detect(demo_picture("paper"))
    assert not asked


@pytest.mark.parametrize(("length", "cause"), [(None, "not an arbiter"), (9999, "cut short")])
def test_a_bad_arbiter_is_named_once(janken, tmp_path, length, cause):
    shutil.copy(PLAYABLE_WEIGHTS, tmp_path / "mine.onnx")
    (tmp_path / "janken-arbiter.onnx").write_bytes(PLAYABLE_WEIGHTS.read_bytes()[:length])
    write_yolo_set(tmp_path / "set")
    status, out, (line,) = janken("detect", "set", "--weights", "mine.onnx")
    assert (status, out) == (1, [])
    assert f"janken-arbiter.onnx: {cause}" in line


def test_a_narrow_verdict_names_the_hand_but_does_not_lock_a_throw(detector):
    judge, _ = cascade(detector, TORN, [0, 2.2, 0, 0, 0])
    (hand,) = judge.detect(demo_picture("paper"))
    assert hand.label == "paper"
    assert max(hand.probs) < UNSURE_PROB
