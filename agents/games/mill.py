"""Playing mill: an amateur's habits, and an evaluation for the search."""

from ...rules.games.mill.board import LINE_MASKS, NEIGHBOURS, POINTS
from ...rules.games.mill.moves import (
    REMOVE,
    SLIDE,
    Board,
    apply,
    empty,
    flies,
    in_mill,
    strength,
)
from ...rules.kit import OVER, Moves, Rng, copy_of, ctz, kernel, popcount
from ..knowledge import Evaluator, Knowledge, Values


@kernel
def threats(s: Board, seat: int) -> int:
    """The number of mills that `seat` could close on its next turn."""
    men, free, count = s.men[seat], empty(s), 0
    anywhere = s.hand[seat] > 0 or flies(s, seat)
    for i in range(len(LINE_MASKS)):
        line = int(LINE_MASKS[i])
        if popcount(men & line) == 2 and free & line:
            count += anywhere or men & ~line & int(NEIGHBOURS[ctz(free & line)]) != 0
    return count


@kernel
def mobility(s: Board, seat: int) -> int:
    men, free, count = s.men[seat], empty(s), 0
    while men:
        count += popcount(free & int(NEIGHBOURS[ctz(men)]))
        men &= men - 1
    return count


@kernel
def rate(s: Board, moves: Moves, values: Values, rng: Rng) -> None:
    """Close a mill, else block one, else threaten one, else keep room to move."""
    seat = s.mover
    for i in range(moves.count):
        after = copy_of(s)
        apply(after, moves.items[i])
        values.of[i] = (
            1000 * (after.mover == OVER)
            + 100 * after.mid_turn
            - 40 * min(threats(after, 1 - seat), 2)
            + 12 * min(threats(after, seat), 2)
            + mobility(after, seat)
            - mobility(after, 1 - seat)
        )


@kernel
def evaluate(s: Board) -> int:
    me, rival = s.mover, 1 - s.mover
    lead = strength(s, me) - strength(s, rival) + s.mid_turn
    mine, theirs = threats(s, me), threats(s, rival)
    # The mover can block one threat, but not two.
    pressure = 50 * min(mine, 1) + 10 * mine - 10 * theirs - 35 * (theirs > 1)
    return 100 * lead + pressure + 6 * (mobility(s, me) - mobility(s, rival))


@kernel
def urgency(s: Board, action: int) -> int:
    if REMOVE <= action < SLIDE:
        return 1
    men = s.men[s.mover] | 1 << action % POINTS
    if action >= SLIDE:
        men &= ~(1 << (action - SLIDE) // POINTS)
    return 1 * in_mill(men, action % POINTS)


@kernel
def unsettled(s: Board) -> int:
    return s.mid_turn


KNOWLEDGE = Knowledge(rate, Evaluator(evaluate, urgency, unsettled))
