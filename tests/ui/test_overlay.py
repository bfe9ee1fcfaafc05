from pathlib import Path

import pytest

from janken.ui import overlay
from janken.ui.eyes import Eyes
from tests.helpers import wait_until


@pytest.fixture
def explained(monkeypatch):
    pictures, page = [], overlay._page
    monkeypatch.setattr(
        overlay, "_page", lambda detector, p: pictures.append(p) or page(detector, p)
    )
    return pictures


def test_the_first_press_shows_scores_and_rates(player, explained):
    player.show("paper", 0.1)
    assert "fps" not in player.read()
    player.press("d")
    wanted = ("paper 0.97", "#1 player", "detector", "to screen", "janken.onnx")
    assert all(words in player.read() for words in wanted)
    assert explained == []


def test_the_second_press_explains_and_z_freezes_the_frame(player, explained):
    player.press("space", "d", "d")
    wait_until(lambda: "Z freezes" in player.read())
    player.press("z")
    for _ in range(5):
        player.show("rock", 2)
        assert "frozen" in player.read()
    assert (len(explained), player.engine.rounds) == (1, 0)
    player.press("d")
    assert "frozen" not in player.read()


@pytest.mark.parametrize("presses", ["d", "dd"])
def test_it_does_not_draw_over_the_statistics(player, presses, explained):
    player.choose("Statistics")
    before = player.read()
    player.press(*presses)
    assert (player.read(), explained) == (before, [])


def test_w_switches_between_the_given_weights(player, detector):
    given = {Path("a.onnx"): detector, Path("b.onnx"): type(detector)(detector.networks)}
    eyes = player.context.eyes = Eyes(None, given, None)
    player.press("d")
    for name in ("b.onnx", "a.onnx"):
        player.press("w")
        assert f"{name} (mobile)" in player.read()
        assert eyes.pipeline.reader.detector is given[Path(name)]
