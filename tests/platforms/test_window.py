import os
import sys
from types import SimpleNamespace

import pygame
import pytest

from janken.ui import window
from tests.helpers import run_python


@pytest.mark.parametrize("desktop_wh", [(1280, 720), (1366, 768), (1440, 900), (1920, 1080)])
def test_it_opens_clear_of_the_taskbar_and_the_dock(desktop_wh):
    """1280x720 points is 1080p at 150%. The window is centred."""
    width, height = window._opening_size(desktop_wh)
    assert width < desktop_wh[0]
    assert (desktop_wh[1] - height) / 2 >= 70
    assert width / height == pytest.approx(16 / 9, abs=0.01)


def test_the_mouse_is_in_pixels_on_a_scaled_screen():
    scaled = SimpleNamespace(size=(800, 450), get_surface=lambda: pygame.Surface((1200, 675)))
    with window.open_window():
        pygame.event.clear()
        pygame.event.post(pygame.Event(pygame.MOUSEBUTTONDOWN, pos=(100, 200), button=1))
        (click,) = window._events(scaled)
    assert tuple(click.pos) == (150, 300)


def test_text_input_is_off_and_again_when_the_focus_comes(monkeypatch):
    calls = []
    monkeypatch.setattr(pygame.key, "stop_text_input", lambda: calls.append("off"))
    with window.open_window() as opened:
        assert calls == ["off"]
        pygame.event.clear()
        pygame.event.post(pygame.Event(pygame.WINDOWFOCUSGAINED))
        window._events(opened)
    assert calls == ["off", "off"]


def test_the_screen_stays_awake(monkeypatch):
    monkeypatch.setenv("SDL_VIDEO_ALLOW_SCREENSAVER", "1")
    with window.open_window():
        assert not pygame.display.get_allow_screensaver()


REAL_WINDOW = """
from janken.ui import window
from janken.cli import main
import ctypes
run = window.run
def noted(opened, *rest):
    print(window.pygame.display.get_driver(), ctypes.windll.user32.IsProcessDPIAware())
    run(opened, *rest)
window.run = noted
sys.exit(main(["--demo", "--rounds", "1", "--log", "記録.jsonl"]))
"""


@pytest.mark.skipif(sys.platform != "win32", reason="for Windows' own video driver")
def test_the_demo_plays_in_a_real_window_that_windows_does_not_stretch(tmp_path):
    env = {name: value for name, value in os.environ.items() if name != "SDL_VIDEODRIVER"}
    result = run_python(REAL_WINDOW, env=env)
    assert (result.returncode, result.stdout, result.stderr) == (0, "windows 1\n", "")
    assert '"round": 1' in (tmp_path / "記録.jsonl").read_text()
