import sys

import pygame
import pytest

from tools import bundle_main


@pytest.mark.parametrize(
    ("words", "status", "text"),
    [(["--source", "gone.mp4"], 1, "gone.mp4: no such file"), (["--version"], 0, "janken ")],
)
def test_a_bundle_with_no_console_speaks_in_a_dialog(monkeypatch, words, status, text):
    shown = []
    monkeypatch.setattr(pygame.display, "message_box", lambda _, said, kind: shown.append(said))
    monkeypatch.setattr(sys, "stdout", None)
    assert bundle_main.main(words) == status
    assert len(shown) == 1
    assert text in shown[0]
