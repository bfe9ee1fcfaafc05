from dataclasses import replace

import numpy as np
import pytest
import timm
import torch

from janken.cli.train import ARCHITECTURES as NAMES
from janken.paths import TRAINABLE_WEIGHTS
from janken.training.export import REFINER_OUTPUTS, playable
from janken.training.losses import ClassicWeights, classic_loss, iou_loss
from janken.training.model import Model
from janken.training.nets.catalogue import ARCHITECTURES
from janken.training.nets.darknet import Darknet53Yolo, TinyYolo
from janken.training.nets.vgg import VggYolo
from janken.vision.boxes import iou, overlaps
from janken.vision.decoding import decode_heads
from janken.vision.detector import CascadeDetector
from janken.vision.framing import as_batch
from janken.vision.networks import Networks
from tests.helpers import demo_picture


@pytest.mark.parametrize(
    ("net", "outputs", "size", "parameters", "shapes"),
    [
        (Darknet53Yolo, 24, (480, 640), 61_723_880, [(15, 20), (30, 40), (60, 80)]),
        (VggYolo, 125, (416, 416), 14_778_813, [(13, 13)]),
        (TinyYolo, 255, (416, 416), 8_852_366, [(13, 13), (26, 26)]),
    ],
)
def test_the_reference_networks(net, outputs, size, parameters, shapes):
    with torch.device("meta"):
        built = net(outputs, False)
        heads = built(torch.zeros(1, 3, *size))
    assert sum(tensor.numel() for tensor in built.parameters()) == parameters
    assert [tuple(head.shape[1:]) for head in heads] == [(outputs, *shape) for shape in shapes]


def test_the_command_line_offers_every_architecture():
    assert set(NAMES) == set(ARCHITECTURES)


def test_vgg16_gives_its_sources_activations():
    source, ours = timm.create_model("vgg16", mlp_ratio=0.01), VggYolo(25, False)
    pictures = torch.randn(1, 3, 64, 64)
    assert not torch.equal(ours.trunk(pictures), source.forward_features(pictures))
    ours.take_trunk_from(source)
    assert torch.equal(ours.trunk(pictures), source.forward_features(pictures))


@pytest.mark.parametrize("arch", ["mobile", "tiny", "vgg16"])
@pytest.mark.parametrize("is_classic", [False, True])
def test_what_the_loss_teaches_is_what_decoding_reads(arch, is_classic):
    spec = ARCHITECTURES[arch].spec
    width = len(spec.anchors[0]) * 9
    heads = [torch.zeros(1, width, 128 // s, 192 // s, requires_grad=True) for s in spec.strides]
    targets = torch.tensor([[0, 2, 130.0, 45.0, 70.0, 60.0]])
    optimiser = torch.optim.Adam(heads, 0.1)
    for step in range(150):
        optimiser.param_groups[0]["lr"] = 0.1 * (1 - step / 150)
        optimiser.zero_grad()
        terms = (
            classic_loss(heads, targets, spec, ClassicWeights())
            if is_classic
            else iou_loss(heads, targets, spec)
        )
        sum(terms.values()).backward()
        optimiser.step()
    boxes, _, shares, _ = decode_heads([head.detach().numpy() for head in heads], spec, 0.6)
    assert overlaps(boxes, np.array([[95, 15, 165, 75]]))[0].min() > 0.9
    assert set(shares.argmax(1)) == {2}


def test_classic_decoding_by_hand():
    spec = replace(
        ARCHITECTURES["tiny"].spec,
        classes=("rock", "scissors", "paper"),
        anchors=(((40, 20),),),
        strides=(32,),
    )
    head = np.full((1, 8, 2, 3), -9.0)
    assert len(decode_heads([head], spec, 0.5)[0]) == 0
    head[0, :, 1, 2] = [0, 0, np.log(2), 0, 9, -9, 9, -9]
    boxes, _, shares, _ = decode_heads([head], spec, 0.5)
    assert boxes.tolist() == [pytest.approx([40, 38, 120, 58])]
    assert shares.round(2).tolist() == [[0, 0, 1, 0]]


def test_the_class_term_counts_only_where_there_is_a_hand():
    spec = ARCHITECTURES["vgg16"].spec
    head = torch.zeros(1, 45, 4, 4, requires_grad=True)
    terms = classic_loss([head], torch.tensor([[0, 1, 40.0, 40, 50, 50]]), spec, ClassicWeights())
    terms["class"].backward()
    assert list(terms) == ["box", "objectness", "class", "no-object"]
    assert head.grad.count_nonzero() == 4


def in_torch(model):
    """The same networks without an export, for the same detector."""

    def wrap(net, outputs):
        @torch.inference_mode()
        def run(batch):
            return [output.numpy() for output in net(torch.from_numpy(batch))[:outputs]]

        return run

    yolo = wrap(model.yolo, len(model.spec.strides))
    return Networks(model.spec, yolo, wrap(model.refiner, len(REFINER_OUTPUTS)))


def test_torch_and_onnx_agree():
    model = Model.load(TRAINABLE_WEIGHTS)
    ours, exported, picture = in_torch(model), playable(model), demo_picture("scissors")
    for name, batch in ("yolo", picture[:192, 300:556]), ("refiner", picture[150:262, 400:512]):
        for a, b in zip(
            *(getattr(n, name)(as_batch([batch])) for n in (ours, exported)), strict=True
        ):
            assert np.allclose(a, b, atol=2e-3)


def test_the_two_shipped_files_are_one_model(detector):
    trainable = CascadeDetector(in_torch(Model.load(TRAINABLE_WEIGHTS)))
    picture = demo_picture("paper")
    # Rounding may let another anchor win, so both refiners are given the same proposal.
    ours, theirs = (each.propose(picture)[0] for each in (detector, trainable))
    (a,), (b,) = (each.confirm(picture, [ours]) for each in (detector, trainable))
    assert iou(ours.box_xyxy, theirs.box_xyxy) > 0.88
    assert detector.spec == trainable.spec
    assert np.allclose(a.box_xyxy, b.box_xyxy, atol=8)
    assert np.allclose(a.probs, b.probs, atol=0.05)
