"""Monte Carlo tree search with random rollouts, for any game."""

from typing import Any

import numpy as np

from ..rules import Game, View
from ..rules.core.random import rng_from
from ..rules.jit import address, copy_bytes, native
from .base import BuiltIn
from .budget import within_time
from .kind import Kind, count, one_of, seconds
from .tree import Node, Tree, grow

DEFAULT_SIMS = 1000
MAX_SIMS = 2_000_000_000  # visits are counted in 32 bits


class Mcts(BuiltIn):
    """Ranks actions by their visits. Values are mean returns.

    A rarely tried action can have a lucky mean, so no value exceeds that of an action above it.
    """

    def __init__(self, game: Game, sims: int | None = None, seconds: float | None = None) -> None:
        super().__init__(game)
        self._sims, self._seconds = sims or (MAX_SIMS if seconds else DEFAULT_SIMS), seconds
        self._tree = Tree(game=game._rules.machine.table)
        self._grow = native(grow)

    def _rank(self, view: View, rng: np.random.Generator) -> list[tuple[int, float]]:
        w, known = self._tree, view._known
        copy_bytes(address(w.root), address(known._record), w.game.size)
        w.root_past, w.rng, w.seat, w.stop = known._full_past(), rng_from(rng), view.seat, 0
        within_time(
            lambda: self._grow(w, self._sims),
            lambda: setattr(w, "stop", 1),
            self._seconds,
            view.clock,
        )
        ranked: list[tuple[int, float]] = []
        ceiling = float("inf")
        for node in sorted(self._children(), key=lambda node: (-node.visits, -node.total)):
            ceiling = min(ceiling, node.total / node.visits)
            ranked.append((node.label, ceiling))
        tried = {action for action, _ in ranked}
        untried = [action for action in view.legal_actions() if action not in tried]
        return ranked + [(action, ceiling if ranked else 0.0) for action in untried]

    def _children(self) -> list[Node]:
        children, index = [], self._tree.nodes[0].child
        while index:
            children.append(self._tree.nodes[index])
            index = children[-1].sibling
        return children


def _make(game: Game, leaf: str = "rollout", **budget: Any) -> Mcts:
    return Mcts(game, **budget)


_SETTINGS = {"sims": count("sims", MAX_SIMS), "seconds": seconds, "leaf": one_of("leaf", "rollout")}
KINDS = {"mcts": Kind(_make, _SETTINGS)}
