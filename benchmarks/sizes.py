"""Time and memory at a usual size and at ten times it: a book, a PGN file, a results file.

Usage: python -m benchmarks.sizes [--rounds N] [--scale X]
Each case runs in a fresh process, on Linux. Times are CPU time, after a first run on a tiny input.
"""

import argparse
import multiprocessing
import random
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import redirect_stderr
from io import StringIO
from itertools import cycle, islice
from pathlib import Path

import chess.pgn
import numpy as np

from coffret.cli.app import run
from coffret.eval import match, read_games, read_results, tournament, write_games

from .figures import heading, summary

AGENTS = ["heuristic", "random"] * 2 + ["random"]
PAIRINGS = 10
PLIES = 16
TINY = 10
DIFFERENT = 1000  # openings in a book


def random_lines():
    """Each step of endless random openings: the board, and the moves so far."""
    rng = random.Random(0)
    while True:
        board, moves = chess.Board(), []
        while len(moves) < PLIES and (legal := list(board.legal_moves)):
            moves.append(board.san_and_push(rng.choice(legal)))
            yield board, moves


def repeated(lines, size):
    """Making a million different ones would take minutes, and reading them no longer."""
    return "\n".join(islice(cycle(islice(lines, DIFFERENT)), size))


def epd_book(folder, size):
    positions = (board.epd() for board, moves in random_lines() if len(moves) > 5)
    (folder / "book.epd").write_text(repeated(positions, size), "utf-8")


def pgn_book(folder, size):
    games = (f"{' '.join(moves)} *" for _, moves in random_lines() if len(moves) == PLIES)
    (folder / "book.pgn").write_text(repeated(games, size), "utf-8")


def pgn_file(folder, size):
    records = list(match("chess", ["heuristic"] * 2, games=TINY).records)
    write_games(folder / "games.pgn", islice(cycle(records), size))


def results(folder, size):
    """It plays the games, or resumes if they are there."""
    tournament("checkers", AGENTS, games=max(size // PAIRINGS, 1), out=folder / "results.db")


def with_book(folder, size):
    match("chess", ["random"] * 2, games=100, book=next(folder.glob("book.*")))


def read_pgn(folder, size):
    assert sum(1 for _ in read_games(folder / "games.pgn")) == size


def read_pgn_and_moves(folder, size):
    """A record's notation is written only when it is asked for."""
    assert sum(bool(record.moves) for record in read_games(folder / "games.pgn")) == size


def python_chess(folder, size):
    with (folder / "games.pgn").open(encoding="utf-8") as file:
        assert sum(1 for _ in iter(lambda: chess.pgn.read_game(file), None)) == size


def read(folder, size):
    assert read_results(folder / "results.db").finished


def report(folder, size, name="page.html"):
    with redirect_stderr(StringIO()):
        assert run(["report", str(folder / "results.db"), "--out", str(folder / name)]) == 0


def export_csv(folder, size):
    report(folder, size, "games.csv")


def export_pdn(folder, size):
    report(folder, size, "games.pdn")


STORED = {"Read and rate": read, "Resume": results, "Report": report, "Export CSV": export_csv}
PGN_READERS = {
    "Read": read_pgn,
    "Read, with `moves`": read_pgn_and_moves,
    "Read by python-chess": python_chess,
}
INPUTS = [  # its name, what makes it, its usual size, and what is done with it
    ("EPD book", epd_book, 100_000, {"Play a match": with_book}),
    (f"PGN book, {PLIES} plies each", pgn_book, 10_000, {"Play a match": with_book}),
    ("PGN file", pgn_file, 50, PGN_READERS),
    ("Checkers results", results, 5000, STORED),
    ("Checkers results", results, 300, {"Export PDN": export_pdn}),
]


def measure(task, tiny, folder, size):
    """Seconds, and peak MB by Linux's own figure: getrusage would count the parent's too."""
    task(tiny, TINY)
    began = time.process_time()
    task(folder, size)
    seconds = time.process_time() - began
    return seconds, int(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0]) / 1024


def in_fresh_process(*arguments):
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(measure, *arguments).result()


def rows(name, make, size, tasks, rounds):
    with tempfile.TemporaryDirectory() as root:
        folders = {each: Path(root, str(each)) for each in (TINY, size, 10 * size)}
        for each, folder in folders.items():
            folder.mkdir()
            make(folder, each)
        for title, task in tasks.items():
            runs = [
                in_fresh_process(task, folders[TINY], folders[each], each)
                for each in (size, 10 * size) * rounds
            ]
            (usual, low), (large, high) = np.transpose(runs[::2]), np.transpose(runs[1::2])
            times = f"{usual.mean():.2f} | {large.mean():.2f} | {summary(large / usual, 1)}"
            yield f"| {name} | {size:,} | {title} | {times} | {low.max():.0f} | {high.max():.0f} |"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scale", type=float, default=1.0, help="multiplies the usual sizes")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--only", default="", help="the inputs whose names hold this text")
    args = parser.parse_args()
    more = "At ten times"
    heading("Input", "Usual size", "Task", "Seconds", more, "Ratio", "Peak MB", more)
    for name, make, size, tasks in (each for each in INPUTS if args.only in each[0]):
        for row in rows(name, make, round(size * args.scale), tasks, args.rounds):
            print(row, flush=True)


if __name__ == "__main__":
    main()
