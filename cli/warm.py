"""`coffret warm`: filling the cache, for an image or a cluster."""

import time
from contextlib import closing
from typing import Annotated

import typer

from ..rules import CoffretError, Game, catalogue, load

_GAMES = typer.Argument(metavar="[GAME]...", help="With any options. By default, the whole box.")
_AGENT = typer.Option(
    metavar="SPEC",
    help="Only the rules and these agents. By default, every level, and what matches, "
    "environments and reviews need.",
)


def warm(
    games: Annotated[list[str] | None, _GAMES] = None,
    agent: Annotated[list[str] | None, _AGENT] = None,
) -> None:
    from ..agents.levels import levels_of
    from ..play.warming import compile_agent
    from ..rules.jit import store

    loaded = [load(name) for name in games or catalogue()]
    store.write("writable", b"")
    if store.read("writable") is None:
        raise CoffretError(
            f"cannot write to {store.folder()}: set COFFRET_CACHE to a folder that can be written"
        )
    for game in loaded:
        began = time.monotonic()
        for spec in agent or (*levels_of(game), "random", "mcts"):
            compile_agent(spec, game)
        if not agent:
            _exercise(game)
        print(f"{game.spec}: {time.monotonic() - began:.1f} s", flush=True)
    print(f"The cache is in {store.folder()}")


def _exercise(game: Game) -> None:
    """Use each of the other engines once."""
    from ..agents.winning_chances import estimator_for
    from ..envs import VectorGameEnv
    from ..eval import match
    from ..eval.reviews.review import review

    seats = [f"random:name={seat}" for seat in range(game.players)]
    states = match(game, seats, games=game.players, workers=1).records[0].states()
    estimator_for(game)
    review(states[: 1 + min(len(states) - 1, 1)])
    with closing(VectorGameEnv(game, 2, threads=2)) as envs:
        envs.step(envs.reset()[1]["action_mask"].argmax(axis=1))
