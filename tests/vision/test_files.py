import struct

import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from janken.errors import InputError
from janken.vision import photos
from janken.vision.capture.containers import MATROSKA, MP4, RIFF, is_cut_short
from janken.vision.capture.sources import Clip, open_recording
from janken.vision.clip_writer import write_clip
from janken.vision.photos import read_photo, read_shrunk, write_photo
from tests.helpers import noisy_clip

PICTURE = np.random.default_rng(0).integers(0, 255, (32, 48, 3), np.uint8)
RGB = Image.fromarray(PICTURE[..., ::-1])


def turned(file):
    exif = Image.Exif()
    exif[0x0112] = 6
    RGB.transpose(Image.Transpose.ROTATE_90).save(file, "PNG", exif=exif)


SAVED = {
    "exif.png": turned,
    "alpha.png": lambda file: RGB.convert("RGBA").save(file),
    "16 bits.png": lambda file: write_photo(file, PICTURE.astype(np.uint16) * 257),
    "CAPITALS.PNG": RGB.save,
    "じゃんけん 写真.png": RGB.save,
}


@pytest.mark.parametrize("name", SAVED)
def test_a_photo_reads_the_same_however_it_was_saved(name, tmp_path):
    SAVED[name](tmp_path / name)
    assert (next(open_recording(tmp_path / name).frames()).picture == PICTURE).all()


@pytest.mark.parametrize("suffix", [".jpg", ".png", ".tif", ".webp"])
@pytest.mark.parametrize("orientation", [1, 3, 6, 7])
def test_a_photo_read_shrunk_is_the_whole_one_made_small(suffix, orientation, tmp_path):
    exif, file = Image.Exif(), tmp_path / f"a{suffix}"
    exif[0x0112] = orientation
    RGB.resize((963, 641)).save(file, exif=exif)
    whole, (small, size_wh) = read_photo(file), read_shrunk(file, 200)
    assert size_wh == whole.shape[1::-1] == ((963, 641) if orientation < 5 else (641, 963))
    assert max(small.shape) == 200
    assert np.abs(cv2.resize(whole, small.shape[1::-1]) - small.astype(int)).mean() < 8


def test_sixteen_bit_grey_is_scaled(tmp_path):
    write_photo(tmp_path / "grey.png", PICTURE[..., 0].astype(np.uint16) * 257)
    assert (read_photo(tmp_path / "grey.png") == PICTURE[..., :1]).all()


def test_what_is_transparent_is_not_seen(tmp_path):
    write_photo(tmp_path / "clear.png", np.dstack([PICTURE, np.zeros((32, 48), np.uint8)]))
    assert (read_photo(tmp_path / "clear.png") == 114).all()


def test_a_picture_past_the_limit(tmp_path, monkeypatch):
    monkeypatch.setattr(photos, "MOST_MEGAPIXELS", 0.001)
    RGB.save(tmp_path / "big.png")
    with pytest.raises(InputError, match="48x32 is over the limit"):
        read_photo(tmp_path / "big.png")


def patched_clip(file, atom, offset, content, count=4):
    picture = np.zeros((64, 96, 3), np.uint8)
    picture[:, :20] = 255
    write_clip(file, [picture] * count, 10)
    data = bytearray(file.read_bytes())
    start = data.rindex(atom) + offset
    data[start : start + len(content)] = content
    file.write_bytes(data)
    return list(Clip(file).frames())


def test_a_phone_clip_is_turned_upright(tmp_path):
    quarter_turn = struct.pack(">9i", 0, 1 << 16, 0, -1 << 16, 0, 0, 0, 0, 1 << 30)
    picture = patched_clip(tmp_path / "動画.mp4", b"tkhd", 44, quarter_turn)[0].picture
    assert picture.shape == (96, 64, 3)
    assert picture[:15].min() > 200


def test_a_clip_keeps_its_own_uneven_times(tmp_path, monkeypatch):
    stamps, real = [500.0, 520.0, 620.0, 650.0], cv2.VideoCapture

    class Uneven:
        def __init__(self, *arguments):
            self._real = real(*arguments)

        def __getattr__(self, name):
            return getattr(self._real, name)

        def get(self, name):
            read = int(self._real.get(cv2.CAP_PROP_POS_FRAMES))
            return stamps[read - 1] if name == cv2.CAP_PROP_POS_MSEC else self._real.get(name)

    write_clip(tmp_path / "phone.mp4", [PICTURE] * 4, 30)
    monkeypatch.setattr(cv2, "VideoCapture", Uneven)
    times = [frame.captured_at for frame in Clip(tmp_path / "phone.mp4").frames()]
    assert times == pytest.approx([0, 0.02, 0.12, 0.15])


@pytest.mark.parametrize("name", ["a.avi", "a.mkv"])
def test_a_clip_cut_short_gives_what_it_has_and_then_says_so(name, tmp_path):
    noisy_clip(file := tmp_path / name, "MJPG")
    assert len(list(Clip(file).frames())) == 200
    file.write_bytes(file.read_bytes()[: file.stat().st_size // 2])
    seen = []
    with pytest.raises(InputError, match=f"{name}: cut short"):
        seen.extend(Clip(file).frames())
    assert 80 < len(seen) < 120


def test_an_mp4_is_cut_short_only_when_its_media_is(tmp_path):
    noisy_clip(file := tmp_path / "a.mp4", "mp4v")
    whole = file.read_bytes()
    file.write_bytes(whole + b"a camera's own trailer")
    assert not is_cut_short(file)
    file.write_bytes(whole[: len(whole) // 2])
    assert is_cut_short(file)
    with pytest.raises(InputError, match="cut short"):
        Clip(file)


@given(st.sampled_from([MATROSKA, RIFF, b"\0\0\0\1" + MP4, b"\0\0\0\x08" + MP4]), st.binary())
def test_a_header_with_no_clip_is_refused(tmp_path_factory, start, rest):
    file = tmp_path_factory.mktemp("clip") / "a.mp4"
    file.write_bytes(start + rest)
    with pytest.raises(InputError, match=r"a\.mp4"):
        Clip(file)
