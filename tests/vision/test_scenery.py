import cv2
import numpy as np

from janken.vision.scenery import Scenery
from tests.helpers import DEMO_HAND, demo_picture, empty_room

BOX = np.array([DEMO_HAND], float)


def after(*sweeps):
    scenery = Scenery()
    for picture in sweeps:
        scenery.remember(picture)
    return scenery


def test_what_has_always_been_there_is_scenery_in_any_light():
    statue = demo_picture("rock")
    assert after(*[statue] * 9).holds(cv2.convertScaleAbs(statue, alpha=0.6), BOX)[0]


def test_somebody_walking_past_does_not_bring_it_to_life():
    statue = demo_picture("rock")
    assert after(*[statue] * 9, *[empty_room()] * 3, statue).holds(statue, BOX)[0]


def test_a_hand_that_has_just_come_is_none():
    fist = demo_picture("rock")
    assert not after(*[empty_room()] * 9, fist, fist).holds(fist, BOX)[0]
