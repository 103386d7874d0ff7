"""Measures the opponents' strength, and rebuilds docs/strength.md, its chart and the cards' tables.

Usage: python -m benchmarks.strength [PART...] [--scale X] [--only GAME] [--check | --page-only]

A whole run takes some hours. Each row is kept in strength.json as it is measured, so a run
may cover one part or one game and leave the other rows standing. A shorter run with
--check keeps nothing, and prints each row beside the kept one.
"""

import argparse
import importlib
import json
from dataclasses import asdict
from pathlib import Path

from filelock import FileLock

from .rivals.row import Row
from .strength_page import figure, publish

PARTS = ("champions", "minimax", "td", "ppo", "ladders")
ROWS = Path(__file__).with_name("strength.json")


def key_of(row: Row) -> tuple[str, ...]:
    return row.game, row.agent, row.against, row.measure


def kept() -> dict[tuple[str, ...], Row]:
    rows = [Row(**row) for row in json.loads(ROWS.read_text("utf-8"))]
    return {key_of(row): row for row in rows}


def keep(row: Row) -> None:
    """A row that could not be measured does not displace one that was."""
    with FileLock(ROWS.with_suffix(".lock")):
        rows = kept()
        if row.value is not None or key_of(row) not in rows:
            rows[key_of(row)] = row
        lines = (json.dumps(asdict(row), ensure_ascii=False) for row in rows.values())
        ROWS.write_text("[\n" + ",\n".join(lines) + "\n]\n", "utf-8")


def beside_kept(row: Row) -> str:
    if (old := kept().get(key_of(row))) is None:
        return "none kept"
    return f"kept: {figure(old)}, {old.sample}" + " DIFFERS" * row.differs_from(old)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
    parser.add_argument("--scale", type=float, default=1.0, help="multiplies each sample's size")
    parser.add_argument("--only", metavar="GAME")
    parser.add_argument("--check", action="store_true", help="compare, and keep nothing")
    parser.add_argument("--page-only", action="store_true", help="measure nothing")
    flags = parser.parse_args()
    for part in () if flags.page_only else flags.parts or PARTS:
        measure = importlib.import_module(f"benchmarks.rivals.{part}").measure
        for row in measure(flags.scale, flags.only):
            found = f"{row.game}: {row.agent} v {row.against}: {figure(row)}, {row.sample}"
            print(f"{found}; {beside_kept(row)}", flush=True)
            if not flags.check:
                keep(row)
    if not flags.check:
        publish(list(kept().values()))


if __name__ == "__main__":
    main()
