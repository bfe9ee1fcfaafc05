"""Rules, referee, matches and opponents. Time is always an argument."""

from app.game.opponents import make_opponent
from app.hands import Hand

__all__ = ["Hand", "make_opponent"]
