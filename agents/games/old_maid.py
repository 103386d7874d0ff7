"""Old maid is pure chance: the cards are shuffled before each pick."""

from ...rules.games.old_maid.moves import Fans
from ...rules.kit import Moves, Rng, kernel
from ..knowledge import Knowledge, Values


@kernel
def rate(s: Fans, moves: Moves, values: Values, rng: Rng) -> None:
    """Every place is worth the same, so the tie is broken at random."""


KNOWLEDGE = Knowledge(rate)
