"""Filling in a lotto ticket. No number is likelier than another, so this is a lucky dip."""

from ...rules.games.lotto_645.moves import Draw
from ...rules.kit import Moves, Rng, kernel
from ..knowledge import Knowledge, Values


@kernel
def rate(s: Draw, moves: Moves, values: Values, rng: Rng) -> None:
    """Leave every number equal: ties are broken at random."""


KNOWLEDGE = Knowledge(rate)
