"""The two yardsticks: uniform play, and each game's hand-written amateur."""

from typing import Any

import numpy as np

from ..rules import CoffretError, Game, View
from ..rules.core.machine import invoke
from ..rules.core.random import rng_from
from ..rules.core.records import Moves
from ..rules.jit import address, copy_of, entry_of
from .base import BuiltIn, best_first
from .knowledge import Values, knowledge_of


class Random(BuiltIn):
    def _best(self, view: View, rng: np.random.Generator) -> int:
        actions = view.legal_actions()
        return actions[rng.integers(len(actions))]

    def _rank(self, view: View, rng: np.random.Generator) -> list[tuple[int, float]]:
        actions = view.legal_actions()
        return best_first(actions, [0.0] * len(actions), rng)


class Heuristic(BuiltIn):
    def __init__(self, game: Game) -> None:
        super().__init__(game)
        if (knowledge := knowledge_of(game)) is None:
            raise CoffretError(f"{game.title} has no heuristic: try mcts, or write a py: agent")
        self._rate = entry_of(knowledge.rate)

    def _rank(self, view: View, rng: np.random.Generator) -> list[tuple[int, float]]:
        actions = view.legal_actions()
        record, dice = copy_of(view._known._record), rng_from(rng)
        moves = Moves(count=len(actions), items=tuple(actions))
        values: Any = Values()
        invoke(self._rate, address(record), address(moves), address(values), address(dice))
        return best_first(actions, values.of[: len(actions)], rng)
