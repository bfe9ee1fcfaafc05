import string
import wave

import numpy as np
import pygame
import pytest

from janken.game.chant import CHANTS
from janken.i18n import language_file
from janken.paths import ASSETS, LANGUAGES, VOICE
from janken.storage.history import History
from janken.storage.settings import Settings
from janken.ui.canvas import FONT_FILE, Canvas
from janken.ui.context import system_language
from janken.ui.mirror import Mirror
from janken.ui.sound import Sounds
from janken.ui.theme import CAMERA
from janken.vision.capture.sources import Frame


def test_the_font_has_every_glyph(player):
    font = pygame.Font(FONT_FILE, 30)

    def drawn(letter):
        return pygame.image.tobytes(font.render(letter, True, "white"), "RGBA")

    letters = set(
        "".join(text for code in LANGUAGES for text in language_file(code)["words"].values()) + "–"
    )
    assert [
        letter for letter in letters if not letter.isspace() and drawn(letter) == drawn("鬱")
    ] == []


def test_every_language_has_every_word_and_takes_the_same_values():
    def fields(code):
        parse, words = string.Formatter().parse, language_file(code)["words"]
        return {
            key: sum(field is not None for _, field, *_ in parse(text))
            for key, text in words.items()
        }

    assert all(fields(code) == fields("en") for code in LANGUAGES)


def test_japanese_is_in_words_that_a_child_reads():
    text = "".join(language_file("ja")["words"].values())
    assert [word for word in ("優勝", "学習型", "重み") if word in text] == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_spoken_line_has_its_words_and_a_recording(language, player):
    file = language_file(language)
    keys = {key for lines in file["speech"].values() for name in lines for key in name.split("+")}
    chant = CHANTS[file["chant"]]
    assert keys == {recording.stem for recording in (VOICE / language).iterdir()}
    assert (
        {f"chant_{word}" for word in chant.full + chant.after_draw if word}
        <= keys
        <= set(file["words"])
    )
    assert all(
        0.08 < pygame.mixer.Sound(VOICE / language / f"{key}.ogg").get_length() < 6 for key in keys
    )


def test_the_volumes_are_separate(sit):
    sounds = sit(voice="30", effects="0").context.sounds
    sounds.speak("en", "win")
    sounds.play("win")
    volumes = [pygame.mixer.Channel(number).get_sound().get_volume() for number in (0, 1)]
    assert volumes == pytest.approx([0.3, 0], abs=0.01)


def test_no_banner_covers_the_picture(player):
    picture = player.canvas.rect(CAMERA.inflate(-30, -30))
    player.press("space")
    player.show_until(player.throwing("paper"), lambda: player.engine.record)
    player.show(None, 0.1)
    player.read()
    shown = pygame.image.tobytes(player.canvas.surface.subsurface(picture), "RGB")
    player.context.mirror.draw(player.canvas, player.pipeline.frame)
    assert shown == pygame.image.tobytes(player.canvas.surface.subsurface(picture), "RGB")


@pytest.mark.parametrize(("locale", "language"), [("ja_JP.UTF-8", "ja"), ("de_DE.UTF-8", "en")])
def test_the_locale_chooses_the_language(monkeypatch, locale, language):
    monkeypatch.setenv("LC_ALL", locale)
    assert system_language() == language


@pytest.mark.parametrize("size", [(1280, 720), (500, 900), (2560, 1080)])
def test_a_box_lands_on_its_hand_in_the_mirror(size):
    picture = np.zeros((360, 640, 3), np.uint8)
    picture[36:108, 36:108] = (0, 0, 255)
    canvas, mirror = Canvas(pygame.Surface(size)), Mirror()
    mirror.draw(canvas, Frame(picture, 0))
    place = mirror.place_of((0.1, 0.1, 0.3, 0.3))
    assert place.left > mirror.area.centerx
    assert canvas.surface.get_at(canvas.rect(place).center)[:3] == (255, 0, 0)


def test_no_audio_device(monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "no such driver")
    sounds = Sounds(Settings(History(None)))
    sounds.play("beat")
    sounds.speak("en", "win")
    assert not pygame.mixer.get_init()


@pytest.mark.parametrize(("rate", "bits", "channels"), [(48000, 32, 6), (11025, 8, 1)])
def test_sounds_keep_their_length_in_any_mixer_format(rate, bits, channels):
    pygame.mixer.init(rate, bits, channels, allowedchanges=0)
    try:
        with wave.open(str(ASSETS / "sounds" / "pon.wav")) as file:
            seconds = file.getnframes() / file.getframerate()
        Sounds(Settings(History(None))).play("pon")
        assert pygame.mixer.Channel(1).get_sound().get_length() == pytest.approx(seconds, rel=0.02)
    finally:
        pygame.mixer.quit()
