"""How a game's know-how plugs into the agents: as kernels, in `agents/games/<game>.py`."""

import importlib
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, Any, Generic

from ..rules import Game
from ..rules.core.kernels import S
from ..rules.core.records import MAX_MOVES
from ..rules.kit import Array, Moves, Record, Rng, f64
from ..rules.registry import entry_of_game
from .alphabeta.evaluator import Evaluator
from .base import Agent

if TYPE_CHECKING:
    from .lookahead.judge import Valuation


class Values(Record):
    of: Annotated[Array[f64], MAX_MOVES]


@dataclass(frozen=True)
class Knowledge(Generic[S]):
    """Each module names one of these `KNOWLEDGE`."""

    rate: Callable[[S, Moves, Values, Rng], None]
    """The heuristic. From the mover's concealed record, set `values.of[i]` for each
    `moves.items[i]`, higher being better. They arrive as zeros; ties are broken at random."""
    evaluator: Evaluator[S] | None = None
    solver: Callable[[Game], Agent] | None = None
    """Makes `exact`, or raises `CoffretError` for options that it cannot solve."""
    novice: Callable[[S, Moves, Values, Rng], None] | None = None
    """A short-sighted `rate`, for `beginner`, where noise would not pass for a person's errors."""
    plans_turns: bool = False
    """Whether `rate` finds the best whole turn, so that `mcts` asks only whether to begin it."""
    valuation: "Callable[[], Valuation[S]] | None" = None
    """Imports the game's own features for a value network; else it reads the observation."""


def knowledge_of(game: Game) -> Knowledge[Any] | None:
    """None for a user's own game."""
    entry = entry_of_game(game)
    if entry is None:
        return None
    package = entry.source.partition(".")[0]
    found: Knowledge[Any] = importlib.import_module(f".games.{package}", __package__).KNOWLEDGE
    return found
