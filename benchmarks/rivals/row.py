"""One measurement of an opponent's strength, and the command line that its makers share."""

import argparse
from collections.abc import Callable, Iterator
from dataclasses import dataclass


@dataclass(frozen=True)
class Row:
    game: str
    agent: str
    against: str
    measure: str
    """Such as "score, %" or "mean loss a move"."""
    target: str = ""
    value: float | None = None
    """None if it could not be measured; `note` then says why."""
    low: float | None = None  # of the 95% interval
    high: float | None = None
    sample: str = ""
    """Such as "200 games"."""
    note: str = ""


def run_alone(measure: Callable[..., Iterator[Row]]) -> None:
    """Print the rows of `measure(scale, only)`, where `only` names a game or is None."""
    parser = argparse.ArgumentParser()
    parser.add_argument("--scale", type=float, default=1.0, help="multiplies each sample's size")
    parser.add_argument("--only", metavar="GAME")
    flags = parser.parse_args()
    for row in measure(flags.scale, flags.only):
        print(row, flush=True)
