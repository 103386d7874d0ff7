"""`exact`: a game's solver, where it has one."""

from ..rules import CoffretError, Game
from .base import Agent
from .kind import Kind
from .knowledge import knowledge_of


def _solver(game: Game) -> Agent:
    knowledge = knowledge_of(game)
    if knowledge is None or knowledge.solver is None:
        raise CoffretError(f"{game.name} has no exact solver: try master")
    return knowledge.solver(game)


KINDS = {"exact": Kind(_solver)}
