"""The opponent that learns. `docs/opponents.md` explains it and holds its figures."""

import json
import random
from dataclasses import dataclass

import numpy as np

from janken.game.patterns import Array, Repeats, Situations
from janken.hands import HANDS, Hand
from janken.paths import ASSETS

PRIOR_FILE = ASSETS / "opponent-prior.json"
PAYOFF = np.array([[0, -1, 1], [1, 0, -1], [-1, 1, 0]])  # [our hand, theirs]
LEARNING_RATE = 0.004
TACTIC_MEMORIES = np.array([0.8, 0.93, 0.98, 0.997])[:, None]
ADVISER_MEMORY = 0.985
LEAD_NEEDED = 5.0  # net wins by which a tactic must lead the forecast before it is trusted
FORM_MEMORY = 0.95
OUTGUESSED = -4.0  # recent net wins under which it plays at random
DEBT_MEMORY = 0.998
DEBT_FORGIVEN = 8.0  # net losses beyond these raise that bar, so that a lure works only so often


@dataclass(frozen=True)
class Prior:
    """How people play, fitted by `tools/fit_opponent_prior.py`."""

    leanings: Array  # a logit for each cell of `Situations`
    trust: Array  # a weight for each row of `evidence`

    @staticmethod
    def load() -> Prior:
        fields = json.loads(PRIOR_FILE.read_text(encoding="utf-8"))
        return Prior(**{name: np.array(values) for name, values in fields.items()})


def evidence(counts: Array) -> Array:
    logs = np.log(counts + 1.5)
    return np.asarray(logs - logs.sum(1, keepdims=True) / 3)


class Learner:
    """A forecast made for people, a crowd of tactics for sharper rivals, and chance as a refuge."""

    name = "learner"

    def __init__(self, seed: int | None = None, prior: Prior | None = None) -> None:
        self._rng = random.Random(seed)
        self._prior = prior or Prior.load()
        self._trust = self._prior.trust.copy()
        self._player, self._self, self._repeats = Situations(), Situations(), Repeats()
        self._plan()
        self._tactic_wins = np.zeros((len(TACTIC_MEMORIES), len(self._tactics)))
        self._adviser_wins = np.zeros(1 + len(TACTIC_MEMORIES))
        self._form = self._debt = 0.0
        self._consult()

    @property
    def _is_outguessed(self) -> bool:
        return self._form < OUTGUESSED + max(0.0, self._debt - DEBT_FORGIVEN) / 2

    def choose(self) -> Hand:
        # A fixed first hand would be a gift to anyone who plays twice.
        if self._is_outguessed or not self._player.rounds:
            return self._rng.choice(HANDS)
        return HANDS[self._choice]

    def observe(self, player: Hand, computer: Hand) -> None:
        theirs, ours = HANDS.index(player), HANDS.index(computer)
        wins = PAYOFF[:, theirs]
        self._debt = DEBT_MEMORY * self._debt - (0 if self._is_outguessed else wins[self._choice])
        # Form counts what it meant to play, so it can tell when to leave its refuge.
        self._form = FORM_MEMORY * self._form + wins[self._choice]
        self._adviser_wins = ADVISER_MEMORY * self._adviser_wins + wins[self._advice]
        self._tactic_wins = TACTIC_MEMORIES * self._tactic_wins + wins[self._tactics]
        self._trust += LEARNING_RATE * (self._evidence[:, theirs] - self._evidence @ self._forecast)
        self._player.add(theirs, ours)
        self._self.add(ours, theirs)
        self._repeats.add(theirs, ours)
        self._plan()
        self._consult()

    def _plan(self) -> None:
        counts = self._player.counts()
        self._evidence = evidence(counts)
        logits = self._trust @ self._evidence + self._prior.leanings[self._player.cells].sum(0)
        odds = np.exp(logits - logits.max())
        self._forecast = odds / odds.sum()
        # Guesses at their hand, and at what they expect of ours; each tried three ways round.
        tables = np.vstack([self._forecast, counts, self._self.counts()])
        guesses = [(tables @ PAYOFF.T).argmax(1), tables.argmax(1), self._repeats.sequels().ravel()]
        self._tactics = ((np.concatenate(guesses)[:, None] + np.arange(3)) % 3).ravel()

    def _consult(self) -> None:
        """The advisers are the forecast, and the best tactic by each length of history."""
        expected = PAYOFF @ self._forecast + [self._rng.gauss(0, 0.02) for _ in HANDS]
        self._advice = np.append(expected.argmax(), self._tactics[self._tactic_wins.argmax(1)])
        standing = self._adviser_wins.copy()
        standing[0] += LEAD_NEEDED
        self._choice = int(self._advice[standing.argmax()])
