"""Each game's agents against `random` and `heuristic`, seats rotated over the same deals.

Usage: python benchmarks/strength.py [GAME...] [--games N] [--workers N]
"""

import argparse
import math

from coffret.agents import minimax
from coffret.eval import match
from coffret.rules import catalogue, load

ROLLOUT_GAMES = ("backgammon", "ludo")


def share(standing, games):
    """The share of points, with a 95% Wilson interval. It ignores the pairing, so it errs wide."""
    mean, z = (standing.wins + standing.draws / 2) / games, 1.96
    middle = (mean + z * z / (2 * games)) / (1 + z * z / games)
    half = z * math.sqrt(mean * (1 - mean) / games + (z / (2 * games)) ** 2) / (1 + z * z / games)
    return f"{100 * mean:.1f}% ({100 * (middle - half):.0f}-{100 * (middle + half):.0f})"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=catalogue(), metavar="GAME")
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--workers", type=int, default=1)
    args = parser.parse_args()
    print("| Game | Agent | Rival | Won-drawn-lost | Share of points |\n" + "|---" * 5 + "|")
    for name in args.names:
        pairings = [("heuristic", "random")]
        if minimax.suits(load(name)):
            pairings += [("minimax:nodes=10000", rival) for rival in ("random", "heuristic")]
        if name in ROLLOUT_GAMES:
            pairings += [("mcts:sims=100", "random")]
        for pairing in pairings:
            ours = match(name, pairing, games=args.games, seed=1, workers=args.workers).agents[0]
            record = f"{ours.wins}-{ours.draws}-{ours.losses}"
            cells = [name, *(f"`{spec}`" for spec in pairing), record, share(ours, args.games)]
            print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
