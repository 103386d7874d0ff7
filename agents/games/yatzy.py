"""Playing Yatzy as an amateur does: one throw ahead, knowing what each box usually brings."""

from typing import Annotated

import numpy as np

from ...rules.games.yatzy.boxes import BOXES, POINTS, UPPER
from ...rules.games.yatzy.moves import FILL, THROWS, Pad, fillable, threshold
from ...rules.kit import Array, Moves, Record, Rng, f64, kernel, scratch
from ...rules.parts.dice import FULL, HANDS, SIDES, WITH_DIE
from ..knowledge import Knowledge, Values

# Roughly what a box is worth if it is left for a later turn.
USUAL = np.array([2, 5, 8, 11, 13, 16, 9, 15, 11, 9, 7, 9, 14, 22, 10])


class Prospects(Record):
    of: Annotated[Array[f64], HANDS]


@kernel
def gain(s: Pad, dice: int, box: int) -> float:
    """Points beyond the usual. Those in upper boxes count double until the bonus is won."""
    counts_double = box < UPPER and s.sheets[s.turn].upper < threshold(s)
    return (1.0 + counts_double) * (int(POINTS[dice, box]) - int(USUAL[box]))


@kernel
def look_ahead(s: Pad, out: Prospects) -> None:
    """For each hand kept, the mean gain in the best box after one more throw."""
    boxes = fillable(s, s.turn)
    for dice in range(FULL, HANDS):
        best = -np.inf
        for box in range(BOXES):
            if boxes >> box & 1:
                best = max(best, gain(s, dice, box))
        out.of[dice] = best
    for kept in range(FULL - 1, -1, -1):
        for face in range(SIDES):
            out.of[kept] += out.of[int(WITH_DIE[kept, face])] / SIDES


@kernel
def rate(s: Pad, moves: Moves, values: Values, rng: Rng) -> None:
    prospects = scratch(Prospects)
    if s.throws < THROWS:
        look_ahead(s, prospects)
    for i in range(moves.count):
        action = moves.items[i]
        # Between equals, throw again: a throw may remain after this one.
        values.of[i] = (
            prospects.of[action] + 1e-6 if action < FILL else gain(s, s.dice, action - FILL)
        )


KNOWLEDGE = Knowledge(rate)
