"""Who sets the pace of a round, and what the game has learnt of this player's timing."""

from collections import deque

from janken.game.chant import CHANTS

BEAT_SECONDS = {"slow": 0.55, "normal": 0.4, "fast": 0.3}
TEMPOS = ("auto", "follow", *BEAT_SECONDS)
FIRST_WAIT, SHORTEST_WAIT, LONGEST_WAIT = 0.65, 0.5, 1.45
WAIT_MARGIN = 0.3
REMEMBERED_THROWS = 6


class Pace:
    def __init__(self, tempo: str, chant: str) -> None:
        self.tempo, self.chant = tempo, CHANTS[chant]
        self.pumps = self.chant.usual_pumps  # before the player's last throw of their own
        self.prefers_own = False
        self._lateness: deque[float] = deque(maxlen=REMEMBERED_THROWS)

    @property
    def follows(self) -> bool:
        return self.tempo not in BEAT_SECONDS

    @property
    def leads(self) -> bool:
        return self.tempo != "follow"

    @property
    def beat_seconds(self) -> float:
        return BEAT_SECONDS.get(self.tempo, BEAT_SECONDS["normal"])

    @property
    def held_wait(self) -> float:
        """How long after the last beat a fist must stay a fist to count as rock."""
        least = FIRST_WAIT if len(self._lateness) < 3 else SHORTEST_WAIT
        return min(LONGEST_WAIT, max([least, *(late + WAIT_MARGIN for late in self._lateness)]))

    def note_lateness(self, seconds: float) -> None:
        self._lateness.append(seconds)
