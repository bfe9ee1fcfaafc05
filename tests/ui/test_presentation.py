import string
import wave

import numpy as np
import pygame
import pytest

from janken.paths import ASSETS
from janken.ui.canvas import FONT_FILE, Canvas
from janken.ui.i18n import WORDS, system_language
from janken.ui.mirror import Mirror
from janken.ui.sound import Sounds
from janken.vision.capture.sources import Frame


def test_the_font_has_every_glyph(player):
    font = pygame.Font(FONT_FILE, 30)

    def drawn(letter):
        return pygame.image.tobytes(font.render(letter, True, "white"), "RGBA")

    letters = {letter for pair in WORDS.values() for text in pair for letter in text} | set("–・")
    assert [
        letter for letter in letters if not letter.isspace() and drawn(letter) == drawn("鬱")
    ] == []


def test_both_languages_take_the_same_values():
    for key, pair in WORDS.items():
        counts = [
            sum(field is not None for _, field, *_ in string.Formatter().parse(t)) for t in pair
        ]
        assert counts[0] == counts[1], key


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
    sounds = Sounds(True)
    sounds.play("beat")
    assert sounds.loaded == {}


@pytest.mark.parametrize(("rate", "bits", "channels"), [(48000, 32, 6), (11025, 8, 1)])
def test_sounds_keep_their_length_in_any_mixer_format(rate, bits, channels):
    pygame.mixer.init(rate, bits, channels, allowedchanges=0)
    try:
        with wave.open(str(ASSETS / "sounds" / "pon.wav")) as file:
            seconds = file.getnframes() / file.getframerate()
        assert Sounds(True).loaded["pon"].get_length() == pytest.approx(seconds, rel=0.02)
    finally:
        pygame.mixer.quit()
