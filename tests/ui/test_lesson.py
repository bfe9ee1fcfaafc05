import tempfile
import threading

import pytest

from janken.storage.history import History
from janken.ui.scenes import teach
from janken.vision.capture.sources import Frame
from tests.helpers import demo_picture, odd_player, wait_until


@pytest.fixture(autouse=True)
def short_lessons(monkeypatch):
    monkeypatch.setattr(teach, "PHOTOS_PER_HAND", 4)
    monkeypatch.setattr(teach, "PHOTOS", 12)


def take_photos(player, picture_of):
    def pose():
        if player.scene == "Lesson":
            picture = picture_of(player.game.scene._hand)
            player.pipeline.frame = Frame(picture[:, ::-1].copy(), 0)

    player.choose("More games", "Teach", "Take the photos")
    player.show_until(pose, lambda: player.scene == "Learning")


def outcome(player):
    wait_until(lambda: player.show(None, 0.05) or "Learning your" not in player.read(), 60)
    return player.read()


def test_a_lesson_is_the_players_own_and_can_be_deleted(player, home):
    player.choose("Player", "New player", "Panda")
    take_photos(player, odd_player)
    assert "After: 3 of 3" in outcome(player)
    assert History(home).settings() == {"player": "2", "weights.2": "taught"}
    assert player.context.eyes.weights == home / "player-2" / "taught.onnx"
    assert len(list(home.glob("player-2/photos/*/scissors/*.jpg"))) == 4
    player.press("m")
    player.choose("Settings", "Delete my photos")
    assert list(home.rglob("*.jpg"))
    player.press("space")
    assert not list(home.rglob("*.jpg"))
    player.press("m")
    player.choose("Player", "Cat")
    assert player.context.eyes.weights.name == "janken.onnx"


def test_leaving_before_the_last_photo_stores_nothing(player, home):
    player.choose("More games", "Teach", "Take the photos")
    player.show(None, 5)
    player.press("m")
    assert not home.exists()


def test_leaving_while_it_learns_leaves_no_copy_of_a_photo(player, home, tmp_path, monkeypatch):
    (scratch := tmp_path / "scratch").mkdir()
    monkeypatch.setenv("TMPDIR", str(scratch))
    monkeypatch.setattr(tempfile, "tempdir", str(scratch))
    take_photos(player, demo_picture)
    player.press("m")
    while any(thread.name == "teacher" for thread in threading.enumerate()):
        assert list(scratch.iterdir()) == []
        threading.Event().wait(0.02)
    assert [file.name for file in home.iterdir()] == ["photos"]


def test_a_lesson_of_one_shape_is_refused_on_screen(player):
    take_photos(player, lambda hand: demo_picture("paper"))
    assert "Rock and Paper look the same" in outcome(player)
