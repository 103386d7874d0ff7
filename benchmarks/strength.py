"""Measures the opponents' strength, and rebuilds docs/strength.md, its chart and the cards' tables.

Usage: python -m benchmarks.strength [PART...] [--scale X] [--only GAME] [--page-only]

A whole run takes some hours. Each row is kept in strength.json as it is measured, so a run
may cover one part or one game and leave the other rows standing.
"""

import argparse
import importlib
import json
from dataclasses import asdict
from pathlib import Path

from filelock import FileLock

from .rivals.row import Row
from .strength_page import figure, publish

PARTS = ("minimax", "td", "ppo", "ladders")
ROWS = Path(__file__).with_name("strength.json")


def kept() -> list[Row]:
    return [Row(**row) for row in json.loads(ROWS.read_text("utf-8"))] if ROWS.exists() else []


def keep(row: Row) -> None:
    """A row that could not be measured does not displace one that was."""
    with FileLock(ROWS.with_suffix(".lock")):
        rows = {(r.game, r.agent, r.against, r.measure): r for r in kept()}
        key = row.game, row.agent, row.against, row.measure
        if row.value is not None or key not in rows:
            rows[key] = row
        lines = (json.dumps(asdict(row), ensure_ascii=False) for row in rows.values())
        ROWS.write_text("[\n" + ",\n".join(lines) + "\n]\n", "utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
    parser.add_argument("--scale", type=float, default=1.0, help="multiplies each sample's size")
    parser.add_argument("--only", metavar="GAME")
    parser.add_argument("--page-only", action="store_true", help="measure nothing")
    flags = parser.parse_args()
    for part in () if flags.page_only else flags.parts or PARTS:
        for row in importlib.import_module(f"benchmarks.rivals.{part}").measure(
            flags.scale, flags.only
        ):
            print(row.game, row.agent, "v", row.against, figure(row), row.sample, flush=True)
            keep(row)
    publish(kept())


if __name__ == "__main__":
    main()
