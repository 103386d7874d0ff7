"""`coffret tablebase`: building the large endgame tables."""

from contextlib import suppress
from typing import Annotated

import typer

from ..rules import CoffretError, Game, load

_GAMES = typer.Argument(metavar="GAME...", help="checkers or mill, with any options.")


def tablebase(games: Annotated[list[str], _GAMES]) -> None:
    from ..agents.search.alphabeta import tablebases

    paths = {game: tablebases.path_of(game) for game in map(load, games)}
    for game, path in paths.items():
        done = "already built" if _is_intact(game) else _build(game)
        print(f"{game.spec}: {done}, {path.stat().st_size / 1e6:.0f} MB in {path}", flush=True)


def _is_intact(game: Game) -> bool:
    from ..agents.search.alphabeta import tablebases

    with suppress(CoffretError):
        return len(tablebases.read(game)) > 0
    return False


def _build(game: Game) -> str:
    from tqdm import tqdm

    from ..agents.search.alphabeta import tablebases

    layout = "{desc} {percentage:3.0f}%|{bar}| {elapsed}"
    with tqdm(desc=game.spec, total=1000, bar_format=layout, leave=False, disable=None) as bar:
        tablebases.build(game, lambda share: bar.update(int(1000 * share) - bar.n))
    return "built"
