"""From the command to the first prompt after a computer's move, with an empty cache and a full one.

For the browser, it runs from starting the server to the frame that offers the person a move.

Usage: python -m benchmarks.startup [GAME...] [--runs N] [--opponent LEVEL]
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from functools import partial

import numpy as np

from coffret.rules import catalogue, load

from .figures import heading, summary
from .table import Table, serving

COFFRET = [sys.executable, "-m", "coffret.cli"]


def in_terminal(name, opponent, cache):
    """The person takes the last seat, and leaves at the first prompt."""
    seats = load(name).players
    command = [*COFFRET, "play", name, "--seat", str(seats - 1), "--seed", "1"]
    command += ["--opponent", opponent] * (seats > 1)
    with tempfile.TemporaryDirectory() as saves:
        environment = {**os.environ, **cache, "COFFRET_SAVES": saves}
        began = time.perf_counter()
        subprocess.run(command, env=environment, input=b"quit\n", capture_output=True, check=True)
        return time.perf_counter() - began


def in_browser(name, opponent, cache):
    began = time.perf_counter()
    with serving(**cache) as client:
        table = Table(client, name, *[opponent] * (load(name).players - 1), "human")
        while table.frame["phase"] == "running":
            table.go_on()
        return time.perf_counter() - began


def cold_and_warm(start):
    with tempfile.TemporaryDirectory() as empty:
        return start({"COFFRET_CACHE": empty}), start({})


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=catalogue())
    parser.add_argument("--runs", type=int, default=1)
    parser.add_argument("--opponent", default="casual")
    args = parser.parse_args()
    subprocess.run([*COFFRET, "warm", *args.games], check=True, capture_output=True)
    heading("Where", "Empty cache, s", "Full cache, s", "Ratio", "The largest ratio")
    for where, start in ("Terminal", in_terminal), ("Browser", in_browser):
        starts = [partial(start, name, args.opponent) for name in args.games] * args.runs
        cold, warm = np.transpose([cold_and_warm(each) for each in starts])
        ratios = (cold / warm).reshape(args.runs, -1).mean(axis=0)
        cells = " | ".join(summary(each, 2) for each in (cold, warm, cold / warm))
        print(f"| {where} | {cells} | {ratios.max():.2f} ({args.games[ratios.argmax()]}) |")


if __name__ == "__main__":
    main()
