from enum import StrEnum

from janken.hands import HANDS, Hand


class Result(StrEnum):
    """Always the player's; with two players, the left one's."""

    DRAW = "draw"
    WIN = "win"
    LOSE = "lose"
    VOID = "void"


# By how many places the player's hand comes after the other in rock, paper, scissors.
DECIDED = (Result.DRAW, Result.WIN, Result.LOSE)


def judge(player: Hand, other: Hand) -> Result:
    return DECIDED[(HANDS.index(player) - HANDS.index(other)) % 3]


def hand_to(result: Result, against: Hand) -> Hand:
    return HANDS[(HANDS.index(against) + DECIDED.index(result)) % 3]
