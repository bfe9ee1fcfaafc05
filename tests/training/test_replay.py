import itertools
import time
from contextlib import closing

import pytest
import torch

from janken.training.replay import Replay, boxes_by_picture, varied_scenes, varied_squares

SIDE, BOX = 64, (10, 20, 26, 50)


def white_boxes(count):
    pictures = torch.zeros(count, SIDE, SIDE, 3, dtype=torch.uint8)
    pictures[:, BOX[1] : BOX[3], BOX[0] : BOX[2]] = 255
    return pictures


def white_box_in(picture):
    rows, columns = (picture.mean(2) > 128).nonzero().T.tolist()
    return [min(columns), min(rows), max(columns) + 1, max(rows) + 1]


def numbered(count=None):
    for first in itertools.islice(itertools.count(step=4), count):
        numbers = torch.arange(first, first + 4)
        yield numbers, -numbers


def test_a_replayed_square_keeps_its_box_and_joints_on_the_hand():
    torch.manual_seed(0)
    places = torch.tensor([*BOX, 12, 22]) / SIDE - 0.5
    row = torch.cat([torch.tensor([2.0]), places, torch.tensor([7.0])])
    pictures, targets = varied_squares(white_boxes(20), row.repeat(20, 1), placed=6)
    sides = set()
    for picture, (label, *pixels, rest) in zip(pictures, targets.tolist(), strict=True):
        *box, x, y = (round((at + 0.5) * SIDE) for at in pixels)
        assert (label, box, y - box[1], rest) == (2, white_box_in(picture), 2, 7)
        sides.add((box[0] > SIDE / 2 - 2, x - box[0]))
    assert sides == {(False, 2), (True, 14)}


def test_a_replayed_scene_keeps_its_boxes_on_the_hands():
    torch.manual_seed(0)
    rows = torch.tensor([[picture, 1.0, 18, 35, 16, 30] for picture in (0, 0, *range(2, 12))])
    pictures, varied = varied_scenes(white_boxes(12), boxes_by_picture(12, rows))
    assert torch.equal(varied[:, :2], rows[:, :2])
    for picture, _, x, y, width, height in varied.tolist():
        box = [x - width / 2, y - height / 2, x + width / 2, y + height / 2]
        assert box == white_box_in(pictures[int(picture)])


def test_the_oldest_pictures_make_way_and_each_keeps_its_target():
    with closing(Replay(numbered(5), 8, lambda *batch: batch)) as replay:
        deadline = time.monotonic() + 10
        while replay.added < 20 and time.monotonic() < deadline:
            replay.draw(1)
        pictures, targets = replay.draw(500)
    assert set(pictures.tolist()) == set(range(12, 20))
    assert torch.equal(pictures, -targets)


def test_a_failure_to_make_pictures_stops_the_training():
    def failing():
        yield from numbered(1)
        raise OSError("the disk is gone")

    replay, deadline = Replay(failing(), 8, lambda *batch: batch), time.monotonic() + 10
    with closing(replay), pytest.raises(OSError, match="disk"):
        while time.monotonic() < deadline:
            replay.draw(1)
