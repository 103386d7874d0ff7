"""`mcts` for a network that values afterstates."""

import numpy as np

from ....models.model import Model
from ....rules import Game, State, View
from ....rules.core.random import Rng
from ....rules.core.records import MAX_MOVES, Common, Moves
from ....rules.interface import known_state
from ....rules.jit import address, at, kernel
from ...compiled import DecisionContext
from ..anytime import AnytimeSearch
from .best_first import NODE_BYTES, BestFirst, search
from .candidates import Node, utility_of
from .greedy import ranked_moves
from .loading import LoadedNetwork
from .turn import pick_move

MAX_NODES = 1 << 21  # a search ends early when its tree is full


@kernel
def _choose(w: BestFirst, context: DecisionContext) -> int:
    state, moves = address(context), context.moves
    search(w, state, moves)
    return pick_move(w, at(Common, state).mover, moves, 0.0, at(Rng, context.rng))


class ExpectimaxSearch(AnytimeSearch):
    """`analyse` gives expected returns: searched for the good turns, the network's for the rest.

    One simulation values one more position over all its throws. Against the clock, one search
    settles the whole turn, as far as the next throw.
    """

    default_sims = 200

    def __init__(
        self, game: Game, model: Model, sims: int | None = None, seconds: float | None = None
    ) -> None:
        self._tree = tree = BestFirst()
        self._network = LoadedNetwork(tree, game, model)
        super().__init__(game, _choose, tree, sims, seconds)
        tree.capacity = min((tree.limits.sims + 2) * MAX_MOVES, MAX_NODES)
        self._nodes = np.empty((tree.capacity, NODE_BYTES), np.uint8)
        tree.nodes, tree.relative_margin = self._nodes.ctypes.data, self._network.encoding.margin
        tree.has_cube = self._network.encoding.has_cube
        self._plan: dict[State, int] = {}

    def _best(self, view: View, rng: np.random.Generator) -> int:
        if (planned := self._plan.pop(state := known_state(view), None)) is not None:
            return planned
        action, self._plan = super()._best(view, rng), {}
        if self._seconds is None or not (turns := self._searched_turns()):
            return action
        path = max(turns, key=lambda turn: utility_of(turn, view.seat)).path
        for i in range(1, path.length):
            state = state.play(path.actions[i - 1])
            self._plan[state] = path.actions[i]
        return path.actions[0]

    def _searched_turns(self) -> list[Node]:
        root = at(Node, self._tree.nodes)
        rows = self._nodes[root.first : root.first + root.count]
        return [at(Node, row.ctypes.data) for row in rows]

    def _action_values(self, moves: Moves) -> list[tuple[int, float]]:
        return ranked_moves(self._tree, moves)
