import json
import os
import sys

import cv2
import numpy as np
import pytest
from PIL import Image

from janken.vision.capture.sources import Clip, Frame
from janken.vision.clip_writer import write_clip
from janken.vision.explanation import explain
from janken.vision.photos import read_photo, write_photo
from tests.helpers import demo_picture, noisy_clip, run_python


def test_an_empty_folder(refuses):
    refuses(["detect", "."], "no photos")


def test_one_bad_file_is_named_and_the_rest_are_done(janken, tmp_path):
    write_photo(tmp_path / "in" / "a.JPG", demo_picture("rock"))
    (tmp_path / "in" / "b.png").write_text("broken")
    (tmp_path / "in" / "._a.JPG").write_text("from a Mac")
    write_photo(tmp_path / "in" / "deeper" / "c.png", demo_picture("paper"))
    status, out, err = janken("detect", "in", "--json")
    photos = [json.loads(line) for line in out]
    assert status == 1
    assert ["b.png" in line for line in err] == [True]
    assert [[found["label"] for found in photo["detections"]] for photo in photos] == [
        ["rock"],
        ["paper"],
    ]
    assert list(photos[0]) == ["file", "width", "height", "detections"]
    assert list(photos[0]["detections"][0]) == ["label", "score", "box"]


def test_a_large_photo_is_boxed_in_its_own_pixels(janken, tmp_path):
    write_photo(tmp_path / "a.jpg", demo_picture("paper"))
    write_photo(tmp_path / "b.jpg", cv2.resize(demo_picture("paper"), None, fx=6, fy=6))
    small, large = map(json.loads, janken("detect", ".", "--json", "--out", "boxed")[1])
    assert (large["width"], large["height"]) == (6 * small["width"], 6 * small["height"])
    box = [value / 6 for value in large["detections"][0]["box"]]
    assert box == pytest.approx(small["detections"][0]["box"], abs=6)
    assert len(read_photo(tmp_path / "boxed" / "b.jpg")) == large["height"]


def test_a_clip_gives_a_line_for_each_frame_and_a_boxed_copy(janken, tmp_path):
    write_clip(tmp_path / "a.mp4", [demo_picture("scissors")] * 5, 10)
    _, out, _ = janken("detect", "a.mp4", "--json", "--out", "boxed")
    assert [json.loads(line)["time"] for line in out] == [0, 0.1, 0.2, 0.3, 0.4]
    assert len(list(Clip(tmp_path / "boxed" / "a.mp4").frames())) == 5


def test_copies_never_replace_photos(janken, refuses, tmp_path):
    write_photo(tmp_path / "a.jpg", demo_picture("rock"))
    before = (tmp_path / "a.jpg").read_bytes()
    assert janken("detect", "a.jpg", "--out", ".", "--force")[0] == 0
    assert (tmp_path / "a.jpg").read_bytes() == before
    assert (read_photo(tmp_path / "a-boxed.jpg") != read_photo(tmp_path / "a.jpg")).any()
    refuses(["detect", "a.jpg", "--out", "."], "a-boxed.jpg", "--force")


def test_bench_prints_one_line(janken):
    status, (line,), _ = janken("bench", "--json")
    report = json.loads(line)
    assert status == 0
    assert report["frames"] >= 150
    assert report["cpu_ms"] > 0
    assert 0 < report["median_ms"] <= report["p99_ms"]
    assert report["hands_per_frame"] > 0.95


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux allows such a name")
def test_a_clip_named_in_shift_jis(janken, tmp_path):
    name = os.fsdecode("手".encode("shift_jis"))
    write_clip(tmp_path / name / f"{name}.mp4", [demo_picture("rock")] * 2, 10)
    status, out, _ = janken("detect", name, "--out", f"{name}-boxed")
    assert (status, ["rock" in line for line in out]) == (0, [True, True])
    assert len(list(Clip(tmp_path / f"{name}-boxed" / f"{name}.mp4").frames())) == 2


def test_a_name_that_the_output_cannot_spell(tmp_path, monkeypatch):
    write_photo(tmp_path / "手.jpg", demo_picture("rock"))
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    done = run_python("from janken.cli import main; sys.exit(main(['detect', '.']))")
    assert done.stdout.startswith(r"\u624b.jpg: rock")


@pytest.mark.parametrize("name", ["photo", "photo.jpg_large"])
def test_a_photo_under_any_name_is_a_photo(janken, tmp_path, name):
    write_photo(tmp_path / "a.jpg", demo_picture("rock"))
    (tmp_path / name).write_bytes((tmp_path / "a.jpg").read_bytes())
    usual, odd = map(json.loads, janken("detect", "a.jpg", name, "--json")[1])
    assert odd == usual | {"file": name}


@pytest.mark.parametrize("suffix", [".jpg", ".png", ".webp", ".tif", ".bmp"])
def test_half_a_photo(refuses, tmp_path, suffix):
    write_photo(file := tmp_path / f"a{suffix}", demo_picture("rock"))
    file.write_bytes(file.read_bytes()[: file.stat().st_size // 2])
    refuses(["detect", file], file, "not a picture" if suffix == ".tif" else "cut short")


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [("a.jpg", b"", "is empty"), ("a.mp4", b"", "is empty"), ("a.HEIC", b"ftypheic", "as JPEG")],
)
def test_a_file_that_cannot_be_read_is_told_why(refuses, tmp_path, name, content, cause):
    (tmp_path / name).write_bytes(content)
    refuses(["detect", name], name, cause)


def test_floating_point_pixels(refuses, tmp_path):
    write_photo(tmp_path / "a.tif", np.full((8, 8), 0.5, np.float32))
    refuses(["detect", "a.tif"], "floating-point")


@pytest.mark.parametrize(
    ("name", "codec", "lost", "fault"),
    [("a.mp4", "mp4v", (0.3, 0.6), "damaged"), ("a.mkv", "MJPG", (0.5, 1), "cut short")],
)
def test_a_clip_with_a_blank_stretch_is_named(janken, tmp_path, name, codec, lost, fault):
    noisy_clip(file := tmp_path / name, codec)
    content = np.fromfile(file, np.uint8)
    content[slice(*(int(share * len(content)) for share in lost))] = 0
    content.tofile(file)
    status, out, (error,) = janken("detect", name, "--out", "boxed")
    assert status == 1
    assert f"{name}: {fault}" in error
    assert 30 < len(out) == len(list(Clip(next(tmp_path.glob("boxed/*"))).frames())) < 150


def test_a_size_with_one_side(refuses):
    refuses(["bench", "--size", "640"], "WIDTHxHEIGHT")


def test_many_cores_keep_the_order(janken, tmp_path, monkeypatch):
    monkeypatch.setattr("janken.parallel.cores", lambda: 4)
    for number in range(20):
        side = 0.2 if number % 2 else 2
        write_photo(
            tmp_path / f"{number:02}.jpg", cv2.resize(demo_picture("rock"), None, fx=side, fy=side)
        )
    write_clip(tmp_path / "09.mp4", [demo_picture("paper")] * 2, 10)
    files = [json.loads(line)["file"] for line in janken("detect", ".", "--json")[1]]
    assert (len(files), files) == (22, sorted(files))


def test_wildcards_that_the_shell_left(janken, refuses, tmp_path):
    for name in ("b[1].png", "a.png", "c.jpg"):
        write_photo(tmp_path / name, demo_picture("rock"))
    assert [line.split(":")[0] for line in janken("detect", "*.png")[1]] == ["a.png", "b[1].png"]
    assert len(janken("detect", "b[1].*")[1]) == 1
    refuses(["detect", "*.gif"], "*.gif: no such file")


def test_a_camera_gives_a_line_for_each_frame(janken, refuses, monkeypatch):
    def frames(camera):
        yield from (Frame(demo_picture("paper"), number / 10) for number in range(3))
        raise KeyboardInterrupt

    monkeypatch.setattr("janken.vision.capture.camera.Camera.frames", frames)
    status, out, _ = janken("detect", "--camera", 1, "--json")
    lines = [(f["file"], f["time"], f["detections"][0]["label"]) for f in map(json.loads, out)]
    assert (status, lines) == (130, [("camera 1", time, "paper") for time in (0, 0.1, 0.2)])
    refuses(["detect", "a.jpg", "--camera", 0], "--camera takes no PATH")
    refuses(["detect"], "PATH", "--camera")


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces this limit")
def test_a_photo_too_large_for_the_memory_is_named_and_the_rest_are_done(tmp_path):
    Image.new("1", (15_800, 15_800)).save(tmp_path / "a.png", transparency=0)
    write_photo(tmp_path / "b.jpg", demo_picture("rock"))
    done = run_python(
        "import resource; resource.setrlimit(resource.RLIMIT_AS, (2 * 10**9,) * 2)\n"
        "from janken.cli import main; sys.exit(main(['detect', '.']))"
    )
    assert (done.returncode, done.stdout[:11]) == (1, "b.jpg: rock")
    assert done.stderr == "janken: a.png: too large for the memory that is free\n"


def test_explain_saves_a_page_and_agrees_with_detect(janken, refuses, detector, tmp_path):
    write_photo(tmp_path / "a.png", picture := demo_picture("paper"))
    assert janken("detect", "a.png", "--explain")[0] == 0
    assert read_photo(tmp_path / "a-explained.jpg").shape == (510, 1240, 3)
    refuses(["detect", "a.png", "--explain"], "a-explained.jpg", "--force")
    explanation = explain(detector, picture)
    kept = [proposal.hand for proposal in explanation.proposals if proposal.fate == "kept"]
    assert [(h.label, h.score) for h in kept] == [
        (h.label, h.score) for h in detector.detect(picture)
    ]
    assert "suppressed" in {proposal.fate for proposal in explanation.proposals}
    assert max(heat.max() for heat in explanation.heat_maps.values()) == pytest.approx(
        explanation.proposals[0].objectness
    )
