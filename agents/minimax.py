"""Alpha-beta with iterative deepening, for two seats without chance or secrets."""

import numpy as np

from ..rules import CoffretError, Game, View
from ..rules.core.random import mix
from ..rules.jit import address, copy_bytes, entry_of, native, size_of, zero_bytes
from .alphabeta import DECIDED, INFINITY, WIN, Lessons, Search, search_action
from .base import BuiltIn
from .budget import within_time
from .kind import Kind, count, seconds
from .knowledge import knowledge_of

MAX_DEPTH = 64
DEFAULT_NODES = 200_000
NO_LIMIT = 1 << 62


def suits(game: Game) -> bool:
    return game.players == 2 and not game.has_chance and not game.has_secrets


class Minimax(BuiltIn):
    """Values are in men or pawns; a forced win is 300, less 0.01 for each action it takes.

    It stops at whichever limit comes first, and remembers nothing between moves.
    """

    def __init__(
        self,
        game: Game,
        depth: int | None = None,
        nodes: int | None = None,
        seconds: float | None = None,
    ) -> None:
        super().__init__(game)
        if not suits(game):
            raise CoffretError(
                f"minimax needs two seats, no chance and no secrets: play {game.name} with mcts"
            )
        self._depth, self._nodes, self._seconds = depth, nodes, seconds
        self._search = w = Search(game=game._rules.machine.table, reduces=depth is None)
        if (knowledge := knowledge_of(game)) and (evaluator := knowledge.evaluator):
            w.evaluate = entry_of(evaluator.evaluate)
            w.urgency = entry_of(evaluator.urgency)
            w.unsettled = entry_of(evaluator.unsettled)
        self._search_action = native(search_action)

    def _best(self, view: View, rng: np.random.Generator) -> int:
        return self._think(view, rng, exact=False)[0][0]

    def _rank(self, view: View, rng: np.random.Generator) -> list[tuple[int, float]]:
        return [(action, value / 100) for action, value in self._think(view, rng, exact=True)]

    def _think(self, view: View, rng: np.random.Generator, exact: bool) -> list[tuple[int, int]]:
        w, state = self._search, view._known
        copy_bytes(address(w.frames[0]), address(state._record), w.game.size)
        past = state._full_past()
        w.frames[0].line_length = past.count
        for i in range(past.count):
            w.line[i] = past.keys[i]
        zero_bytes(address(w.lessons), size_of(Lessons))
        w.salt, w.stop, w.nodes, w.node_limit = mix(w.salt), 0, 0, NO_LIMIT

        timed = view.clock and (view.clock.remaining, view.clock.per_move) != (None, None)
        nodes = self._nodes or (
            NO_LIMIT if self._depth or self._seconds or timed else DEFAULT_NODES
        )
        actions = rng.permutation(view.legal_actions()).tolist()  # so that equal moves vary
        return within_time(
            lambda: self._deepen(actions, nodes, exact),
            lambda: setattr(w, "stop", 1),
            self._seconds,
            view.clock,
        )

    def _deepen(self, actions: list[int], nodes: int, exact: bool) -> list[tuple[int, int]]:
        """Actions, best first. Unless `exact`, all values but the first are upper bounds."""
        w = self._search
        ranked = [(action, 0) for action in actions]
        for depth in range(1, (self._depth or MAX_DEPTH) + 1):
            found: list[tuple[int, int]] = []
            alpha = -INFINITY
            for action, _ in ranked:
                probe = bool(found) and not exact
                value = self._search_action(w, action, depth, alpha, alpha + 1) if probe else 0
                if not probe or value > alpha:
                    value = self._search_action(w, action, depth, alpha, INFINITY)
                if w.stop:
                    # The old best went first, so whatever has beaten it since is better still.
                    return ranked if exact or not found else _best_first(found)
                found.append((action, value))
                alpha = alpha if exact else max(alpha, value)
            ranked = _best_first(found)
            w.node_limit = nodes  # only now: however small the budget, look one move ahead
            settled = ranked if exact else ranked[:1]
            if all(abs(value) >= max(DECIDED, WIN - depth) for _, value in settled):
                break
        return ranked


def _best_first(found: list[tuple[int, int]]) -> list[tuple[int, int]]:
    return sorted(found, key=lambda pair: -pair[1])


_SETTINGS = {
    "depth": count("depth", MAX_DEPTH),
    "nodes": count("nodes", 10**12),
    "seconds": seconds,
}
KINDS = {"minimax": Kind(Minimax, _SETTINGS)}
