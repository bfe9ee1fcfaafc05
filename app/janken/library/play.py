"""`janken.play`."""

import os
from collections.abc import Generator
from pathlib import Path

from janken.engine.events import Event
from janken.engine.headless import play_source
from janken.engine.loop import Engine
from janken.engine.sources import open_source
from janken.errors import InputError
from janken.game.chant import CHANTS
from janken.game.modes import MODES
from janken.game.modes.base import Choices
from janken.game.modes.drill import PACES
from janken.game.modes.group import PICKS
from janken.game.opponents import OPPONENTS
from janken.game.pace import TEMPOS
from janken.game.seats import MOST_SEATS
from janken.paths import PLAYABLE_WEIGHTS
from janken.vision.detector import CascadeDetector
from janken.weights import load_any_networks

_OPTIONS = {
    "mode": MODES,
    "opponent": OPPONENTS,
    "tempo": TEMPOS,
    "chant": CHANTS,
    "pace": PACES,
    "players": (None, *range(2, MOST_SEATS + 1)),
    "pick": PICKS,
}


def play(
    source: int | str | os.PathLike[str] = 0,
    *,
    mode: str = Choices.mode,
    opponent: str = Choices.opponent,
    tempo: str = Choices.tempo,
    chant: str = Choices.chant,
    pace: str = Choices.pace,
    players: int | None = None,
    pick: str = Choices.pick,
    rounds: int | None = None,
    seed: int | None = None,
    weights: str | os.PathLike[str] | None = None,
    demo: bool = False,
) -> Generator[Event]:
    """Plays as `janken --headless` does, and yields each event as it happens.

    `source` is a camera's number, a clip or a photo. Leaving the loop releases the camera.
    """
    choices = Choices(mode, opponent, tempo, chant, pace, players, pick)
    for name, options in _OPTIONS.items():
        if (value := getattr(choices, name)) not in options:
            listed = ", ".join(str(option) for option in options if option)
            raise InputError(f"{name} must be one of {listed}, not {value!r}")
    if rounds is not None and rounds < 1:
        raise InputError(f"rounds must be at least 1, not {rounds}")
    engine = Engine(choices, seed, rounds, is_headless=True)
    detector = CascadeDetector(load_any_networks(Path(weights or PLAYABLE_WEIGHTS)))
    opened = open_source(engine, None if demo else str(source))
    return play_source(engine, opened, detector)
