import numpy as np
import torch

from janken.training.model import OnPictures
from janken.training.nets.arbiter import ArbiterNet
from janken.training.nets.catalogue import ARCHITECTURES
from janken.training.quantising import save_arbiter
from janken.training.recipe import ARBITER
from janken.vision.framing import as_batch
from janken.vision.networks import INPUT_NAME, open_session
from tests.helpers import demo_picture


def test_the_saved_arbiter_answers_as_it_did_in_torch(tmp_path):
    torch.manual_seed(0)
    arbiter = ArbiterNet(4, ARBITER, pretrained=False)
    del arbiter.trunk.blocks[2:]  # for speed
    torch.nn.init.normal_(arbiter.classify.weight, std=0.1)
    net = OnPictures(arbiter, ARCHITECTURES["mobile"].spec).eval()
    save_arbiter(net, ARBITER.side, file := tmp_path / "arbiter.onnx")
    batch = as_batch([demo_picture("paper")[200:312, 420:532]])
    (logits,) = open_session(file, file).run(None, {INPUT_NAME: batch})
    wanted = net(torch.from_numpy(batch))[0].detach().numpy()
    assert np.abs(logits - wanted).max() < 0.1 * np.ptp(wanted)
