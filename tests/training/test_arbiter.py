from dataclasses import replace

import numpy as np
import pytest
import torch

from janken.training.arbitrating import INDEX_TIP, MIDDLE_TIP, save_as_int8, shows_its_shape
from janken.training.data.store import Example
from janken.training.model import OnPictures
from janken.training.nets.arbiter import ArbiterNet
from janken.training.nets.catalogue import ARCHITECTURES
from janken.training.recipe import Arbiter
from janken.vision.framing import as_batch
from janken.vision.networks import INPUT_NAME, open_session
from tests.helpers import demo_picture


@pytest.mark.parametrize(("gap", "is_shown"), [(5, False), (40, True)])
def test_scissors_whose_blades_overlap_are_left_out(gap, is_shown):
    joints = np.zeros((21, 2))
    joints[[INDEX_TIP, MIDDLE_TIP]] = [60, 0], [60, gap]
    scissors = Example(None, np.array([2]), np.array([[[0, 0], [100, 50]]]), joints)
    assert shows_its_shape(scissors) is is_shown
    assert shows_its_shape(replace(scissors, labels=np.array([1])))


def test_the_saved_arbiter_answers_as_it_did_in_torch(tmp_path):
    torch.manual_seed(0)
    arbiter = ArbiterNet(4, Arbiter.side, pretrained=False)
    del arbiter.trunk.blocks[2:]  # for speed
    torch.nn.init.normal_(arbiter.classify.weight, std=0.1)
    net = OnPictures(arbiter, ARCHITECTURES["mobile"].spec).eval()
    save_as_int8(net, file := tmp_path / "arbiter.onnx")
    batch = as_batch([demo_picture("paper")[200:312, 420:532]])
    (logits,) = open_session(file, file).run(None, {INPUT_NAME: batch})
    wanted = net(torch.from_numpy(batch))[0].detach().numpy()
    assert np.abs(logits - wanted).max() < 0.1 * np.ptp(wanted)
