"""Rules, referee, matches and opponents. Time is always an argument."""

from janken.game.opponents import make_opponent
from janken.hands import Hand

__all__ = ["Hand", "make_opponent"]
