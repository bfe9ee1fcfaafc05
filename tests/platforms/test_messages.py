import json
import os
import sys

import pytest

from janken import errors
from janken.cli import bench
from janken.vision.clip_writer import write_clip
from janken.vision.photos import write_photo
from tests.helpers import demo_picture, run_python

JANKEN = "from janken.cli import main\nsys.exit(main(sys.argv[1:]))"


def test_detect_takes_japanese_paths(janken, tmp_path):
    write_photo(tmp_path / "写真" / "グー.png", demo_picture("rock"))
    write_clip(tmp_path / "写真" / "動画.mp4", [demo_picture("paper")] * 2, 30)
    status, out, err = janken("detect", "写真", "--json", "--out", "結果")
    assert (status, err) == (0, [])
    labels = [json.loads(line)["detections"][0]["label"] for line in out]
    assert labels == ["rock", "paper", "paper"]
    assert len(list((tmp_path / "結果").rglob("*.*"))) == 2


def test_ffmpeg_adds_nothing_to_the_one_line(tmp_path):
    write_clip(tmp_path / "clip.mp4", [demo_picture("paper")] * 2, 30)
    os.truncate(tmp_path / "clip.mp4", 2000)
    env = {name: value for name, value in os.environ.items() if not name.startswith("OPENCV")}
    result = run_python(JANKEN, "detect", "clip.mp4", env=env)
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (1, "", 1)


@pytest.mark.parametrize(
    ("module", "remedy"),
    [("onnxruntime_pybind11_state", "Visual C++"), ("cv2", "Media Feature Pack")],
)
def test_a_missing_part_of_windows_gets_one_line(refuses, monkeypatch, module, remedy):
    def run(_):
        raise ImportError(f"DLL load failed while importing {module}: not found", name=module)

    monkeypatch.setattr(bench, "run", run)
    refuses(["bench"], remedy)


@pytest.mark.parametrize(
    ("system", "python", "typed"),
    [
        ("win32", r"C:\janken\python.exe", r"C:\janken\python.exe"),
        ("win32", r"C:\My Games\python.exe", r'& "C:\My Games\python.exe"'),
        ("darwin", "/My Games/python", "'/My Games/python'"),
    ],
)
def test_the_install_hint_can_be_pasted(monkeypatch, system, python, typed):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", system)
        patch.setattr(sys, "executable", python)
        found = errors._python()
    assert found == typed
