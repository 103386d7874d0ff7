"""`coffret tournament`."""

import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import Annotated

import typer

from .common import GameArgument, JsonFlag, Seed
from .match import Agents, Workers, show


def tournament(
    game: GameArgument,
    agents: Agents,
    games: Annotated[int, typer.Option(metavar="N", help="Games per pairing.")] = 100,
    seed: Seed = 0,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE.db", help="Keep the games here; rerun to resume.")
    ] = None,
    workers: Workers = 1,
    as_json: JsonFlag = False,
) -> None:
    """Play every agent against every other, and rate them."""
    from ..eval import tournament as play

    with redirect_stdout(sys.stderr):  # what agents print must not mix with results
        result = play(game, agents, games=games, seed=seed, workers=workers, progress=True, out=out)
    show(result, as_json)
