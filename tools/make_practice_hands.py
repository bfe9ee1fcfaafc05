"""Render the hands that teaching replays: python -m tools.make_practice_hands"""

import tempfile
from pathlib import Path

from app.training.data.practice import save_practice_hands
from app.training.data.rendered import rendered_hands

COUNT = 700

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        save_practice_hands(rendered_hands(Path(scratch), COUNT))
