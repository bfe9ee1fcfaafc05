"""Janken: rock-paper-scissors against the computer, through a webcam.

The names below are the library, which `docs/library.md` describes. They load on first use, so that
`janken --help` stays quick.
"""

import importlib
from typing import TYPE_CHECKING

__version__ = "0.6.0"

if TYPE_CHECKING:
    from janken.engine.events import Event as Event
    from janken.errors import InputError as InputError
    from janken.game.opponents import make_opponent as make_opponent
    from janken.hands import Hand as Hand
    from janken.library.detector import DetectedHand as DetectedHand
    from janken.library.detector import Detector as Detector
    from janken.library.play import play as play
else:
    _MODULES = {
        "DetectedHand": "library.detector",
        "Detector": "library.detector",
        "Event": "engine.events",
        "Hand": "hands",
        "InputError": "errors",
        "make_opponent": "game.opponents",
        "play": "library.play",
    }
    __all__ = list(_MODULES)

    def __getattr__(name: str) -> object:
        if name not in _MODULES:
            raise AttributeError(f"module 'janken' has no attribute '{name}'")
        return getattr(importlib.import_module(f"janken.{_MODULES[name]}"), name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *_MODULES})
