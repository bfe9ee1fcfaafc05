"""Render the hands that teaching replays: python -m tools.make_practice_hands"""

import tempfile
from pathlib import Path

from janken.training.data.practice import save_practice_hands
from janken.training.data.rendered import rendered_hands

COUNT = 700

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        save_practice_hands(rendered_hands(Path(scratch), COUNT))
