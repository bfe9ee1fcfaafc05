"""Fit the learner's prior on the even-numbered games: python -m tools.fit_opponent_prior CSV"""

import argparse
import json
from pathlib import Path

import numpy as np
import torch

from janken.game.learner import PRIOR_FILE, evidence
from janken.game.patterns import ROWS, Situations
from tools.human_games import read_games

LEANING_PENALTY = 150.0
TRUST_PENALTY = 60.0
OPENING_ROUNDS, OPENING_WEIGHT = 25, 3.0  # a match here is short, so early rounds count for more


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", type=Path)
    rows = []
    for game in read_games(parser.parse_args().games, odd=False):
        seen = Situations()
        for player, other in game:
            if seen.rounds:
                weight = OPENING_WEIGHT if seen.rounds < OPENING_ROUNDS else 1.0
                rows.append((evidence(seen.counts()), seen.cells, player, weight))
            seen.add(player, other)
    signs, cells, played, weights = (torch.tensor(np.array(c)) for c in zip(*rows, strict=True))
    trust = torch.zeros(signs.shape[1], dtype=torch.float64, requires_grad=True)
    leanings = torch.zeros(3 * ROWS, dtype=torch.float64, requires_grad=True)
    optimiser = torch.optim.LBFGS([trust, leanings], max_iter=120, line_search_fn="strong_wolfe")

    def loss() -> torch.Tensor:
        optimiser.zero_grad()
        logits = (signs * trust[:, None]).sum(1) + leanings[cells].sum(1)
        total = torch.nn.functional.cross_entropy(logits, played, reduction="none") @ weights
        total += LEANING_PENALTY * leanings.square().sum() + TRUST_PENALTY * trust.square().sum()
        torch.autograd.backward(total)
        return total

    optimiser.step(loss)  # type: ignore[no-untyped-call]
    fitted = {"leanings": leanings, "trust": trust}
    rounded = {name: [round(v, 4) for v in values.tolist()] for name, values in fitted.items()}
    PRIOR_FILE.write_text(json.dumps(rounded) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
