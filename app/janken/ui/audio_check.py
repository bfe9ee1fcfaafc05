"""Whether sound can play, for `janken doctor`."""

import pygame

from janken.hush import libraries_hushed


def describe_audio() -> str | None:
    """The driver and format, if a device opens. Not its name, which is often its owner's."""
    try:
        with libraries_hushed():
            pygame.mixer.init()
    except pygame.error:
        return None
    rate, _, channels = pygame.mixer.get_init() or (0, 0, 0)
    description = f"{pygame.mixer.get_driver()}, {rate} Hz, {channels} channels"
    pygame.mixer.quit()
    return description
