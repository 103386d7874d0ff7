"""How soon a person's move is answered, with 20 games open and a master thinking in one of them.

The time runs from sending the move to holding the new drawing, so it includes saving to disk.
The peer is the same server handing out a small file, measured between the moves.

Usage: python -m benchmarks.table [--moves N]
"""

import argparse
import itertools
import os
import random
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import contextmanager
from pathlib import Path

import httpx
import numpy as np

from .figures import heading

GAMES = (
    "chess", "draughts", "checkers", "mill", "wolf_and_lambs", "backgammon", "ludo", "dada",
    "yatzy", "421", "liar_dice", "rummy", "gin_rummy", "rami", "romme", "domino", "roulette",
    "mikado", "tiddlywinks",
)  # fmt: skip
# A game that no cache can hold yet, since a kernel's name includes its module's.
FRESH = Path(__file__).parents[1] / "examples" / "pig.py"


@contextmanager
def serving(*arguments, **variables):
    command = [sys.executable, "-m", "coffret.cli", "serve", "--port", "0", "--no-open", *arguments]
    with tempfile.TemporaryDirectory() as saves:
        environment = {**os.environ, **variables, "COFFRET_SAVES": saves}
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as child:
            try:
                url = child.stdout.readline().split()[3].partition("#")[0]
                with httpx.Client(base_url=url, timeout=600, trust_env=False) as client:
                    yield client
            finally:
                child.terminate()


class Table:
    """A game that starts again whenever it ends."""

    def __init__(self, client, game, *first_seats):
        self.client, self.game = client, game
        count = len(client.get(f"api/games/{game}").json()["seats"])
        self.seats = [*first_seats, *["beginner"] * count][:count]
        self.restart()

    def restart(self):
        reply = self.client.post("api/tables", json={"game": self.game, "seats": self.seats})
        self.path = f"api/tables/{reply.raise_for_status().json()['name']}"
        self.frame = self.client.get(self.path).json()

    def send(self, command, **body):
        body["revision"] = self.frame["revision"]
        reply = self.client.post(f"{self.path}/{command}", json=body)
        self.frame = reply.raise_for_status().json()

    def go_on(self):
        self.restart() if self.frame["phase"] == "over" else self.send("advance")

    def timed_move(self, rng):
        while self.frame["phase"] != "turn":
            self.go_on()
        actions = rng.choice(self.frame["scene"]["moves"])["actions"]
        return timed(lambda: self.send("move", actions=actions, confirmed=True))


def study_of(client, table):
    reply = client.post(f"{table.path}/study", json={}).raise_for_status()
    return f"api/studies/{reply.json()['name']}"


def timed(work):
    began = time.perf_counter()
    work()
    return 1000 * (time.perf_counter() - began)


def row(name, times):
    """The interval of the 95th percentile is a bootstrap's."""
    resampled = np.random.default_rng(0).choice(times, (2000, len(times)))
    low, high = np.percentile(np.percentile(resampled, 95, axis=1), [2.5, 97.5])
    middle, slow, worst = np.percentile(times, [50, 95, 100])
    figures = f"{middle:.1f} | {slow:.1f} ({low:.1f}-{high:.1f}) | {worst:.0f}"
    return f"| {name} | {len(times)} | {figures} |"


def measure(client, moves):
    rng, done = random.Random(0), threading.Event()
    tables = [Table(client, game, "human") for game in GAMES]
    masters = Table(client, "chess", "master", "master")

    def think():
        while not done.is_set():
            masters.go_on()

    thinking = threading.Thread(target=think)
    thinking.start()
    times, peer, meanwhile = {game: [] for game in GAMES}, [], []
    try:
        for table in itertools.islice(itertools.cycle(tables), moves):
            times[table.game].append(table.timed_move(rng))
            peer.append(timed(lambda: client.get("icon.svg")))
        two_people = Table(client, "chess", "human", "human")  # so that all the time is timed
        compiling = threading.Thread(target=Table, args=(client, "own", "human"))
        compiling.start()
        while compiling.is_alive():
            meanwhile.append(two_people.timed_move(rng))
        review, reviewed = f"{study_of(client, masters)}/review", []
        client.post(review, json={}).raise_for_status()
        while client.get(review).json()["state"] == "running":
            reviewed.append(two_people.timed_move(rng))
        if not thinking.is_alive():
            sys.exit("the master stopped thinking")
    finally:
        done.set()
        thinking.join()
    slowest = max(times, key=lambda game: np.percentile(times[game], 95))
    heading("Request", "Count", "Median, ms", "95th percentile (95% interval)", "Worst")
    print(row("A person's move", [each for game in GAMES for each in times[game]]))
    print(row(f"In the slowest game, {slowest}", times[slowest]))
    print(row("In chess, while a game compiles too", meanwhile))
    print(row("In chess, while a game is reviewed too", reviewed))
    print(row("Peer: a small file", peer))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--moves", type=int, default=1900)
    moves = max(parser.parse_args().moves, len(GAMES))
    with tempfile.TemporaryDirectory() as folder:
        (fresh := Path(folder) / FRESH.name).write_bytes(FRESH.read_bytes())
        with serving(f"py:{fresh}:Pig") as client:
            measure(client, moves)


if __name__ == "__main__":
    main()
