"""`beginner` to `master`: opponents for people, each standing for another agent's spec."""

import tomllib
from functools import cache, partial
from pathlib import Path

from ..rules import Game
from .base import Agent
from .factory import make_agent
from .kind import Kind
from .knowledge import knowledge_of

LEVELS = ("beginner", "casual", "club", "expert", "master")
Ladder = dict[str, str]

_MINIMAX = ("depth=1", "depth=2", "nodes=3000", "nodes=60000", "seconds=1")
_MCTS = ("sims=10", "sims=50", "sims=300", "sims=3000", "seconds=1")


@cache
def _ladders() -> dict[str, Ladder]:
    return tomllib.loads(Path(__file__).with_name("ladders.toml").read_text("utf-8"))


def ladder_of(game: Game) -> Ladder:
    """The spec of each level on offer, weakest first."""
    from .minimax import suits

    if ladder := _ladders().get(game.name):
        return ladder
    if suits(game):
        return {level: f"minimax:{budget}" for level, budget in zip(LEVELS, _MINIMAX, strict=True)}
    if knowledge_of(game):
        return {"casual": "heuristic"}
    return {level: f"mcts:{budget}" for level, budget in zip(LEVELS, _MCTS, strict=True)}


def levels_of(game: Game) -> tuple[str, ...]:
    """The levels that differ, weakest first: fewer where luck leaves less room. One is `casual`."""
    return tuple(ladder_of(game))


def spec_of(level: str, game: Game) -> str:
    """A level that is not on offer plays as the nearest one, or the stronger of two."""
    ladder, rung = ladder_of(game), LEVELS.index(level)
    return ladder[min(reversed(ladder), key=lambda name: abs(LEVELS.index(name) - rung))]


def _make(level: str, game: Game) -> Agent:
    return make_agent(spec_of(level, game), game)


KINDS = {level: Kind(partial(_make, level)) for level in LEVELS}
