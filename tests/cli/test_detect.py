import json

import cv2
import pytest

from app.vision.photos import read_photo, write_photo
from app.vision.sources import Clip, write_clip
from tests.helpers import demo_picture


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
