"""How a game's know-how plugs into the agents: as kernels, which `Rules.ai` returns."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, Any, Generic, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ..rules import CoffretError, Game
from ..rules.core.kernels import S
from ..rules.core.messages import Translator
from ..rules.core.records import MAX_MOVES
from ..rules.interface import rules_of
from ..rules.jit import parameters
from ..rules.kit import Array, Moves, Record, Rng, f64, kernel
from .base import Agent
from .search.alphabeta.hooks import MinimaxHooks
from .signatures import require_signatures

if TYPE_CHECKING:
    from .search.expectimax.value_network import ValueEncoding

_ = Translator(__file__)

EngineScorer: TypeAlias = Callable[[NDArray[Any]], NDArray[np.float64]]
"""From an array of records, each one's value to its mover, as `minimax` counts. NaN skips one."""


class ActionValues(Record):
    of: Annotated[Array[f64], MAX_MOVES]


@dataclass(frozen=True)
class GameAI(Generic[S]):
    """What a game knows about playing it well."""

    heuristic: Callable[[S, Moves, ActionValues, Rng], None]
    """From the mover's concealed record, set `values.of[i]` for each `moves.items[i]`, higher
    being better. They arrive as zeros; ties are broken at random."""
    minimax: MinimaxHooks[S] | None = None
    solver: Callable[[Game], Agent] | None = None
    """Makes `exact`, or raises `CoffretError` for options that it cannot solve."""
    novice: Callable[[S, Moves, ActionValues, Rng], None] | None = None
    """A short-sighted `heuristic`, for `beginner`, where noise would not look human."""
    plans_turns: bool = False
    """Whether `heuristic` finds the best whole turn, so `mcts` asks only whether to begin it."""
    value_encoding: "Callable[[], ValueEncoding[S]] | None" = None
    """Imports the game's own features for a value network; else it reads the observation."""
    shortlist: Callable[[], Callable[..., None]] | None = None
    """Imports the game's `describe` kernel, for a policy that rates a shortlist of actions."""
    engine_scorer: Callable[[str, int], EngineScorer] | None = None
    """From an outside program and a depth, what the `evaluator` learner takes its targets from."""
    former_candidate_sizes: tuple[int, ...] = ()
    """The features that a shortlist's candidate had before more were added at its end."""

    def __post_init__(self) -> None:
        rates = [Moves, ActionValues, Rng, None]
        require_signatures(self, {"heuristic": rates, "novice": rates})


def each_action(rate: Callable[[S, int], float]) -> Callable[[S, Moves, ActionValues, Rng], None]:
    """A heuristic, from a kernel that rates one action."""

    def heuristic(s: Any, moves: Moves, values: ActionValues, rng: Rng) -> None:
        for i in range(moves.count):
            values.of[i] = rate(s, moves.items[i])

    heuristic.__annotations__["s"] = parameters(rate)[0]
    return kernel(heuristic)


def ai_of(game: Game) -> GameAI[Any] | None:
    try:
        found = rules_of(game).ai()
    except TypeError as error:
        raise CoffretError(
            _("{game}: ai() failed: {cause}", game=game.name, cause=error)
        ) from error
    if not isinstance(found, GameAI | None):
        raise CoffretError(_("{game}: ai() must return a GameAI or None", game=game.name))
    return found


def minimax_plays(game: Game) -> bool:
    return game.players == 2 and not game.has_chance and not game.has_secrets
