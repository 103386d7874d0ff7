"""Measures the opponents' strength, and rebuilds docs/strength.md with its chart.

Usage: python -m benchmarks.strength [PART...] [--scale X] [--only GAME] [--page-only]

A whole run takes some hours. Each row is kept in strength.json as it is measured, so a run may
cover one part or one game and leave the other rows standing.
"""

import argparse
import importlib
import json
from dataclasses import asdict
from pathlib import Path

import matplotlib.pyplot as plt
from filelock import FileLock

from coffret.agents.levels import LEVELS
from coffret.models.catalogue import digests
from coffret.rules import catalogue

from .rivals.row import Row

PARTS = ("minimax", "td", "ppo", "ladders")
ROWS = Path(__file__).with_name("strength.json")
DOCS = Path(__file__).parents[1] / "docs"
INTRODUCTION = """# Strength

`python -m benchmarks.strength` measures every figure here, and writes this page. Each agent has one
core. Each opening, deal or stream of dice is played from every seat. Brackets hold 95% intervals.
A score counts a draw as half; with more seats it goes by finishing place, and 50 is still level.
Stockfish's `UCI_Elo` labels hold only at slow controls, so they are no rating of ours.

![Scores against other programs and against the heuristics](images/strength.svg)
"""
LADDERS = """Each [level](agents.md#levels) against the one below, and `beginner` against `random`,
over n games. An empty cell is a level that is not offered, or not measured.

"""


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


def figure(row: Row) -> str:
    if row.value is None:
        return "not measured"
    digits = 0 if row.low is None else 1 if abs(row.value) >= 10 else 2
    digits = 4 if row.low is not None and 0 < abs(row.value) < 0.05 else digits
    interval = "" if row.low is None else f" ({row.low:.{digits}f} to {row.high:.{digits}f})"
    return f"{row.value:.{digits}f}{interval}"


def table(head: list[str], rows: list[list[str]]) -> str:
    lines = [head, ["---"] * len(head), *rows]
    return "".join(f"| {' | '.join(line)} |\n" for line in lines)


def rivals_table(rows: list[Row]) -> str:
    notes = list(dict.fromkeys(row.note for row in rows if row.note))
    cells = [
        [
            row.game, f"`{row.agent}`", row.against, row.measure,
            figure(row) + (f" [{notes.index(row.note) + 1}]" if row.note else ""),
            row.target, row.sample,
        ]
        for row in rows
    ]  # fmt: skip
    head = ["Game", "Agent", "Against", "Measure", "Result", "Target", "Sample"]
    listed = "".join(f"{i}. {note[0].upper()}{note[1:]}.\n" for i, note in enumerate(notes, 1))
    return f"{table(head, cells)}\n{listed}"


def unmeasured(rows: list[Row]) -> str:
    seen = {row.game.partition(":")[0] for row in rows}
    games = [game for game in catalogue() if game in digests() and game not in seen]
    cards = "".join(f"- [{game}](../models/shipped/{game}/card.md)\n" for game in games)
    heading = "These models have no row yet. Their cards give what smaller, untimed trials showed."
    return f"\n{heading}\n\n{cards}" if games else ""


def ladder_table(rows: list[Row]) -> str:
    cells = []
    for game in dict.fromkeys(row.game for row in rows):
        rungs = {row.agent: row for row in rows if row.game == game}
        steps = [
            f"{figure(rungs[level])}, n={rungs[level].sample.split()[0]}" if level in rungs else ""
            for level in LEVELS
        ]
        cells.append([game, next(iter(rungs.values())).measure, *steps])
    return table(["Game", "Measure", *LEVELS], cells)


def draw_chart(rows: list[Row]) -> None:
    rows = [row for row in rows if row.measure == "score, %" and row.low is not None][::-1]
    plt.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "coffret", "font.size": 9})
    _, axes = plt.subplots(figsize=(8, 0.8 + 0.27 * len(rows)), layout="constrained")
    axes.barh(
        [f"{row.game}: {row.agent} v {row.against}" for row in rows],
        [row.value for row in rows],
        xerr=[[r.value - r.low for r in rows], [r.high - r.value for r in rows]],
        color="#5b8c6e",
    )
    axes.axvline(50, color="black", linewidth=0.8, linestyle="--")
    axes.set(xlim=(0, 100), xlabel="Score, %, with its 95% interval", ymargin=0.01)
    (DOCS / "images").mkdir(exist_ok=True)
    plt.savefig(DOCS / "images" / "strength.svg", metadata={"Date": None, "Creator": None})


def write_page() -> None:
    rows = sorted(kept(), key=lambda row: catalogue().index(row.game.partition(":")[0]))
    rivals = [row for row in rows if row.agent not in LEVELS]
    draw_chart(rivals)
    rungs = [row for row in rows if row.agent in LEVELS]
    levels = LADDERS + ladder_table(rungs) if rungs else "The ladders have not been measured.\n"
    (DOCS / "strength.md").write_text(
        f"{INTRODUCTION}\n## Against other programs\n\n{rivals_table(rivals)}{unmeasured(rivals)}"
        f"\n## Levels\n\n{levels}",
        "utf-8",
    )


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
    write_page()


if __name__ == "__main__":
    main()
