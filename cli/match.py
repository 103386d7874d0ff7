"""`coffret match`, and the table of results that `tournament` shares."""

import sys
from contextlib import redirect_stdout
from typing import TYPE_CHECKING, Annotated

import typer
from rich import box
from rich.table import Table

from .common import GameArgument, JsonFlag, Seed, console, print_json

if TYPE_CHECKING:
    from ..eval import Result

Agents = Annotated[
    list[str], typer.Argument(metavar="AGENT...", help="Agents, such as: heuristic random.")
]
Workers = Annotated[
    int, typer.Option(metavar="N", help="Processes to play in. Results do not depend on it.")
]
REASONS_SHOWN = 3


def match(
    game: GameArgument,
    agents: Agents,
    games: Annotated[int, typer.Option(metavar="N", help="Games to play.")] = 100,
    seed: Seed = 0,
    workers: Workers = 1,
    as_json: JsonFlag = False,
) -> None:
    """Play agents against each other at one table, with seats rotated."""
    from ..eval import match as play

    with redirect_stdout(sys.stderr):  # what agents print must not mix with results
        result = play(game, agents, games=games, seed=seed, workers=workers, progress=True)
    show(result, as_json)


def show(result: "Result", as_json: bool) -> None:
    if as_json:
        print_json(result.to_dict())
        return
    out, rivals = console(), len(result.agents) > 1
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False, collapse_padding=True)
    table.add_column("Agent", overflow="fold")
    for heading in ["Return", "Score"] + ["Won-drawn-lost", "Elo (95%)"] * rivals:
        table.add_column(heading, justify="right", no_wrap=True)
    for agent in sorted(result.agents, key=lambda agent: -agent.rating):
        cells = [
            f"{agent.mean_return:+.2f}{_margin(agent.return_margin, 2)}",
            f"{agent.mean_score:.{(digits := 2 if abs(agent.mean_score) < 10 else 1)}f}"
            + _margin(agent.score_margin, digits),
            f"{agent.wins}-{agent.draws}-{agent.losses}",
            f"{round(agent.rating):+} ({round(agent.low):+}, {round(agent.high):+})",
        ]
        table.add_row(agent.label, *cells[: len(table.columns) - 1])
    each = f" ({result.games_per_pairing} per pairing)" * (result.games != result.games_per_pairing)
    out.print(f"{result.game}: {_count(result.games, 'game')}{each}, seed {result.seed}\n")
    out.print(table)
    out.print("\nMeans per game, with 95% margins." + " Ratings average 0." * rivals)
    if truncated := sum(record.truncated for record in result.records):
        out.print(f"{_count(truncated, 'game')} reached the turn limit.")
    for agent in result.agents:
        if agent.forfeits:
            out.print(f"{agent.label}: {_count(sum(agent.forfeits.values()), 'forfeit')}")
        for reason, times in list(agent.forfeits.items())[:REASONS_SHOWN]:
            out.print(f"  {times} x {reason}", soft_wrap=True)
        if (more := len(agent.forfeits) - REASONS_SHOWN) > 0:
            out.print(f"  and {_count(more, 'other reason')}, which --json lists")


def _margin(margin: float | None, digits: int) -> str:
    return "" if margin is None else f" ±{margin:.{digits}f}"


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"
