"""Says when each word of a round falls: on the game's own beat, or as the player's fist lands."""

import itertools
import math
from dataclasses import dataclass

from janken.game.chant import REST, Beat, Words, beats_from
from janken.game.pace import Pace
from janken.game.swing import QUICKEST_PUMP, Motion

SOUND_DELAY = 0.03  # a predicted word starts this early, to be heard on the landing
OFF_BEAT = 0.22  # of the time between two of the player's landings
LEAST_FIRST_STROKE = 0.18  # hand sizes


@dataclass(frozen=True)
class Cue:
    """A mode's own words, which are always led."""

    words: Words
    beat_seconds: float


class Conductor:
    def __init__(self, pace: Pace, cue: Cue | None, *, after_draw: bool) -> None:
        self._pace, self._cue, self._after_draw = pace, cue, after_draw
        self.chant: tuple[Beat, ...] = ()  # all of it, while the game leads
        self.spoken: list[Beat] = []
        self._due: list[Beat] = []
        self._followed_at = -math.inf  # when the latest word fell

    @property
    def pon_at(self) -> float | None:
        return self.chant[-1].at if self.chant else None

    @property
    def words(self) -> Words:
        """Those that the round is expected to have."""
        if self.chant:
            return tuple(beat.word for beat in self.chant)
        return self._words_for(self._pace.pumps)

    def lead(self, now: float, *, at_once: bool = False) -> None:
        chant = self._pace.chant
        words = chant.after_draw if self._after_draw else chant.full
        if at_once:
            words = tuple(itertools.dropwhile(lambda word: word == REST, words))
        cue = self._cue or Cue(words, self._pace.beat_seconds)
        self.chant = beats_from(now, cue.words, cue.beat_seconds)
        self._due, self.spoken = list(self.chant), []

    def give_way(self) -> None:
        self.chant, self._due = (), []

    def is_off_beat(self, motion: Motion) -> bool:
        """Landing on every beat or on every other one is in time."""
        if len(motion.pumps) < 2:
            return False
        beats = (motion.pumps[-1].landed_at - motion.pumps[-2].landed_at) / self._pace.beat_seconds
        return min(abs(beats - 1), abs(beats / 2 - 1)) > OFF_BEAT

    def is_a_pause(self, landed_at: float) -> bool:
        """Whether the chant itself has a fist lie still after landing then."""
        gaps = itertools.pairwise([*(beat.at for beat in self.chant), math.inf])
        return any(
            -0.25 < landed_at - at < (0.4 if following < math.inf else math.inf)
            for at, following in gaps
            if following - at > 1.5 * self._pace.beat_seconds
        )

    def follow(self, motion: Motion, now: float) -> None:
        """Gives the fall under way its word, as soon as its landing can be foreseen."""
        fall = motion.fall
        if not fall or fall.top_at < self._followed_at or self.chant:
            return
        at = motion.next_landing_at
        if not motion.pumps:
            is_pump = (
                fall.is_fist and fall.was_raised and fall.bottom - fall.top > LEAST_FIRST_STROKE
            )
            at = now if is_pump and 0 < now - fall.landed_at < 0.2 else None
        if at is not None and at - self._followed_at >= QUICKEST_PUMP - SOUND_DELAY:
            words = self._words_for(self._pace.pumps)
            word = words[min(len(motion.pumps), len(words) - 1)]
            self.spoken = self.spoken[: len(motion.pumps)]
            self._due.append(Beat(max(now, at - SOUND_DELAY), word))
            self._followed_at = self._due[-1].at

    def finish(self, now: float, pumps: int) -> None:
        """Only the throw itself shows which beat was the last."""
        if not any(beat.is_last for beat in self.spoken):
            self._due = [Beat(now, self._words_for(pumps)[-1], is_last=True)]
        self.chant = ()

    def due(self, now: float) -> list[Beat]:
        fallen = [beat for beat in self._due if beat.at <= now + 1e-4]
        self._due = self._due[len(fallen) :]
        self.spoken += fallen
        return fallen

    def _words_for(self, pumps: int) -> Words:
        again = tuple(filter(None, self._pace.chant.after_draw))
        if self._after_draw and len(again) == pumps + 1:
            return again
        return self._pace.chant.words_for(pumps)
