"""The learner against recorded people and, with `pip install open_spiel`, the RoShamBo bots.

python -m tools.bench_opponent [--humans CSV] [--bots MATCHES]
"""

import argparse
import time
from pathlib import Path
from statistics import fmean

from janken import make_opponent
from janken.game.learner import PAYOFF
from janken.hands import HANDS
from tools.human_games import read_games

THROWS = 1000


def against_humans(file: Path) -> None:
    games, seconds = [], 0.0
    for seed, game in enumerate(read_games(file, odd=True)):
        opponent, wins = make_opponent("learner", seed), []
        started = time.process_time()
        for player, other in game:
            wins.append(int(PAYOFF[HANDS.index(opponent.choose()), player]))
            opponent.observe(HANDS[player], HANDS[other])
        seconds += time.process_time() - started
        games.append(wins)
    whole = [win for wins in games for win in wins]
    opening = [win for wins in games for win in wins[:20]]
    print(
        f"net wins per 100 rounds: {100 * fmean(whole):.1f}; first 20: {100 * fmean(opening):.1f}"
    )
    print(f"{1e3 * seconds / len(whole):.2f} ms to choose and observe")


def _one_match(bot_name: str, seed: int) -> int:
    import pyspiel

    game = pyspiel.load_game(f"repeated_game(stage_game=matrix_rps(),num_repetitions={THROWS})")
    state, bot = game.new_initial_state(), pyspiel.make_roshambo_bot(1, bot_name, THROWS)
    opponent, total = make_opponent("learner", seed), 0
    while not state.is_terminal():
        ours, theirs = HANDS.index(opponent.choose()), bot.step(state)
        state.apply_actions([ours, theirs])
        opponent.observe(HANDS[theirs], HANDS[ours])
        total += int(PAYOFF[ours, theirs])
    return total


def against_bots(matches: int) -> None:
    import pyspiel

    means = {
        name: fmean(_one_match(name, seed) for seed in range(matches))
        for name in pyspiel.roshambo_bot_names()
    }
    print(", ".join(f"{name} {means[name]:.0f}" for name in sorted(means, key=means.__getitem__)))
    print(f"{len(means)} bots: mean {fmean(means.values()):.1f}; worst: {min(means.values()):.1f}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--humans", type=Path, metavar="CSV")
    parser.add_argument("--bots", type=int, metavar="MATCHES", help="how many against each bot")
    arguments = parser.parse_args()
    if arguments.humans:
        against_humans(arguments.humans)
    if arguments.bots:
        against_bots(arguments.bots)
