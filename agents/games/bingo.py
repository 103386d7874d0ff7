"""Playing bingo takes only attention: call exactly when entitled."""

from ...rules.games.bingo.moves import Room, entitled
from ...rules.kit import Moves, Rng, kernel
from ...rules.parts.calling.hall import CALL
from ..knowledge import Knowledge, Values


@kernel
def rate(s: Room, moves: Moves, values: Values, rng: Rng) -> None:
    for i in range(moves.count):
        values.of[i] = (moves.items[i] == CALL) == entitled(s, s.mover)


KNOWLEDGE = Knowledge(rate)
