"""Tournaments' speed beside a plain Python loop over OpenSpiel, and their statistics' honesty.

Usage: python -m benchmarks.tournaments [PART...] [--rounds N] [--scale X]
Parts: speed, workers, memory, rating, pairing, coverage. Times are wall-clock.
"""

import argparse
import math
import random
import subprocess
import sys
import tempfile
import time
from collections import Counter
from itertools import combinations
from pathlib import Path

import numpy as np
import pyspiel

from coffret.eval import match, read_results, tournament
from coffret.eval.statistics.ratings import ELO, rate
from coffret.eval.statistics.tally import Mean

from .figures import heading, summary

# OpenSpiel's gin rummy is a single deal, and its backgammon a single game without the cube.
PEERS = {
    "chess": "chess",
    "checkers": "checkers",
    "backgammon": "backgammon",
    "gin_rummy:hands=1": "gin_rummy",
}
RANDOM = ["random", "random"]
SECONDS = 1.0  # for each side, in each round
LONG_RUN = 25.0  # seconds of one worker's play, so that starting two does not dominate
# Linux's own figure, since getrusage would count the memory of the process that started this one.
PEAK_MEMORY = """
import sys
from coffret.eval import tournament
tournament(sys.argv[1], ["random"] * 2, games=int(sys.argv[2]), out=sys.argv[3])
print(open("/proc/self/status").read().split("VmHWM:")[1].split()[0])
"""


def our_rate(game, games, agents=RANDOM, **settings):
    """Games a second for a whole tournament: a new file, every game stored, the ratings."""
    with tempfile.TemporaryDirectory() as folder:
        began = time.perf_counter()
        tournament(game, agents, games=games, out=Path(folder, "games.db"), **settings)
        return games / (time.perf_counter() - began)


def games_for(seconds, game, agents=RANDOM):
    our_rate(game, 2, agents)  # which may compile
    games = 16
    while games / (speed := our_rate(game, games, agents)) < 0.7:
        games *= 4
    return 2 * math.ceil(speed * seconds / 2)


def their_game(game):
    state = game.new_initial_state()
    while not state.is_terminal():
        if state.is_chance_node():
            state.apply_action(random.choices(*zip(*state.chance_outcomes(), strict=True))[0])
        else:
            state.apply_action(random.choice(state.legal_actions()))
    return state


def their_rate(game):
    began, games = time.perf_counter(), 0
    while (spent := time.perf_counter() - began) < SECONDS:
        their_game(game)
        games += 1
    return games / spent


def speed(rounds, scale):
    heading("Random games a second", "Coffret, stored", "OpenSpiel loop", "Ratio", "Actions a game")
    for name, peer in PEERS.items():
        games, theirs = games_for(SECONDS, name), pyspiel.load_game(peer)
        pairs = np.array(
            [(our_rate(name, games, seed=seed), their_rate(theirs)) for seed in range(rounds)]
        )
        ours = np.mean([len(record.moves) for record in match(name, RANDOM, games=50).records])
        other = np.mean([len(their_game(theirs).history()) for _ in range(50)])
        rates = " | ".join(map(summary, pairs.T))
        ratio = summary(pairs[:, 0] / pairs[:, 1], 1)
        print(f"| {name} | {rates} | {ratio} | {ours:.0f} and {other:.0f} |", flush=True)


def workers(rounds, scale):
    heading("Games a second, start-up included", "Games", "One worker", "Two", "Ratio")
    for name, agents in ("chess", RANDOM), ("chess", ["minimax:nodes=1000", "heuristic"]):
        games = games_for(LONG_RUN * scale, name, agents)
        pairs = np.array(
            [[our_rate(name, games, agents, workers=n) for n in (1, 2)] for _ in range(2)]
        )
        rates, ratio = " | ".join(map(summary, pairs.T)), summary(pairs[:, 1] / pairs[:, 0], 2)
        print(f"| {name}, `{agents[0]}` | {games:,}, twice | {rates} | {ratio} |", flush=True)


def memory(rounds, scale):
    heading("Peak memory, MB", "10,000 games", "100,000 games")
    for name in "checkers", "backgammon":
        peaks = []
        for games in 10_000, 100_000:
            with tempfile.TemporaryDirectory() as folder:
                command = [sys.executable, "-c", PEAK_MEMORY, name, str(games), f"{folder}/g.db"]
                peaks.append(int(subprocess.check_output(command)) / 1024)
        print(f"| {name} | {peaks[0]:.0f} | {peaks[1]:.0f} |", flush=True)


def rating(rounds, scale):
    heading("Reading a file and rating 100 agents", "Games", "Seconds")
    with tempfile.TemporaryDirectory() as folder:
        out = Path(folder, "games.db")
        games = tournament("mill", ["random", "heuristic"] * 50, games=22, out=out).games
        times = []
        for _ in range(3):
            began = time.perf_counter()
            read_results(out)
            times.append(time.perf_counter() - began)
    print(f"| mill, round-robin | {games:,} | {summary(times, 1)} |", flush=True)


def pairing(rounds, scale):
    """Unpaired is the margin that so many games would have, each on a deal of its own."""
    heading("95% margin of the mean return", "Rival", "Games", "Paired", "Unpaired", "Narrower by")
    games = 2 * round(500 * scale)
    for name in "gin_rummy:hands=1", "yatzy", "backgammon", "ludo:players=2", "checkers":
        sweeps = name in ("yatzy", "checkers")  # there `random` loses every game
        for rival in ["heuristic"] if sweeps else ["heuristic", "random"]:
            result, unpaired = match(name, ["heuristic", rival], games=games, seed=1), Mean()
            for number, record in enumerate(result.records):
                unpaired.add([record.returns[number % 2]])
            ours, theirs = result.agents[0].return_margin, unpaired.margin
            gain = f"{1 - ours / theirs:.0%}"
            cells = (
                f"{name}, `heuristic`",
                f"`{rival}`",
                f"{games:,}",
                f"{ours:.3f}",
                f"{theirs:.3f}",
            )
            print(f"| {' | '.join(cells)} | {gain} |", flush=True)


def simulated(rng, elo, seats, deals, luck):
    """A round-robin under Plackett and Luce's model. With `luck`, a deal decides all its games."""
    tables = np.array(list(combinations(range(len(elo)), seats)))
    seatings = np.concatenate([np.roll(tables, shift, axis=1) for shift in range(seats)])
    results = Counter()
    for _ in range(deals):
        # The noise is the seat's, and on a lucky deal it stays with the seat in every game.
        noise = rng.gumbel(size=seats if rng.random() < luck else seatings.shape)
        orders = np.take_along_axis(seatings, np.argsort(-elo[seatings] / ELO - noise), axis=1)
        results[tuple(tuple((agent,) for agent in order) for order in orders.tolist())] += 1
    return results


def coverage(rounds, scale):
    heading("Simulated tournaments", "Deals", "Decided by luck", "Runs", "95% intervals that hold")
    rng, runs = np.random.default_rng(0), round(400 * scale)
    for elo, seats, deals, luck in [
        ([-50, 50], 2, 10, 0),
        ([-50, 50], 2, 200, 0),
        ([-50, 50], 2, 200, 0.8),
        ([-250, 250], 2, 50, 0),
        ([-150, -50, 0, 50, 150], 2, 5, 0.5),
        ([-150, -50, 0, 50, 150], 2, 50, 0.5),
        ([-150, -50, 0, 50, 150], 4, 25, 0.5),
    ]:
        truth = np.array(elo, float)
        fits = (rate(len(elo), simulated(rng, truth, seats, deals, luck)) for _ in range(runs))
        held = [100 * np.mean(abs(fit.elo - truth) <= fit.margins) for fit in fits]
        title = f"{len(elo)} agents over {max(elo) - min(elo)} Elo, {seats} seats"
        print(f"| {title} | {deals} | {luck:.0%} | {runs} | {summary(held, 1)}% |", flush=True)


PARTS = {part.__name__: part for part in (speed, workers, memory, rating, pairing, coverage)}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=list(PARTS), metavar="PART")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--scale", type=float, default=1.0, help="multiplies the longer samples")
    args = parser.parse_args()
    for name in args.parts:
        PARTS[name](args.rounds, args.scale)


if __name__ == "__main__":
    main()
