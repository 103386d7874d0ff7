"""Playing mill: an amateur's habits, and an evaluation for the search."""

import numpy as np

from ....agents.kit import (
    FULL_WEIGHT,
    Features,
    FeatureSet,
    GameAI,
    MinimaxHooks,
    Pruning,
    each_action,
)
from ....rules.kit import OVER, Moves, copy_of, ctz, kernel, popcount
from ..board import LINE_MASKS, LINES_THROUGH, NEIGHBOURS, POINTS
from ..rules import MEN, REMOVE, SLIDE, Board, apply, empty, flies, in_mill, legal, strength
from .tablebase import SYMMETRIES, TABLEBASE

SIDE = POINTS + 2 * (MEN + 1)  # a side's inputs: its men's points, the count in hand, that on board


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
def rate(s: Board, action: int) -> int:
    """Close a mill, else block one, else threaten one, else keep room to move."""
    seat, after = s.mover, copy_of(s)
    apply(after, action)
    return (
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
def capture_score(s: Board, action: int) -> int:
    if REMOVE <= action < SLIDE:  # first the men that are about to make a mill
        worth = 1
        for way in range(2):
            line = int(LINES_THROUGH[action - REMOVE, way])
            worth += 0 if line & s.men[s.mover] else popcount(line & s.men[1 - s.mover]) ** 2
        return worth
    men = s.men[s.mover] | 1 << action % POINTS
    if action >= SLIDE:
        men &= ~(1 << (action - SLIDE) // POINTS)
    return 1 * in_mill(men, action % POINTS)


@kernel
def tactical_state(s: Board) -> int:
    return s.mid_turn


@kernel
def captures(s: Board, out: Moves) -> None:
    if threats(s, s.mover):
        legal(s, out)


@kernel
def is_won(s: Board) -> int:
    theirs = strength(s, 1 - s.mover)
    return 1 * (theirs <= 4 and strength(s, s.mover) >= theirs + 3)


@kernel
def encode(s: Board, out: Features) -> None:
    """The network corrects `evaluate`, with an output for each phase of the game."""
    me = s.mover
    for seat in range(2):
        counts = 1 << s.hand[seat] | 1 << MEN + 1 + popcount(s.men[seat])
        out.planes[seat], out.perspectives[seat ^ me] = s.men[seat] | counts << POINTS, seat
    out.bucket = 0 if s.hand[me] else 2 if flies(s, me) else 3 if flies(s, 1 - me) else 1
    out.baseline, out.network_weight = evaluate(s), FULL_WEIGHT


_PERSPECTIVE, _PLANE, _BIT = np.ogrid[:2, :2, :64]
_TURNED = np.hstack([SYMMETRIES, np.tile(np.arange(POINTS, SIDE), (len(SYMMETRIES), 1))])
FEATURES = FeatureSet(
    "mill-men-1",
    encode,
    (SIDE * (_PLANE ^ _PERSPECTIVE) + _BIT % SIDE).astype(np.int16),
    buckets=4,
    max_active=2 * (MEN + 2),
    symmetries=np.hstack([_TURNED, SIDE + _TURNED]),
)
PRUNING = Pruning(
    lmr_percent=70,
    reverse_futility_margin=35,
    probcut_margin=7,
    singular_margin=4,
    negative_extensions=1,
    wide=1,
)
AI = GameAI(
    each_action(rate),
    MinimaxHooks(
        evaluate,
        capture_score,
        tactical_state,
        captures,
        pruning=PRUNING,
        features=FEATURES,
        tablebase=TABLEBASE,
        is_won=is_won,
    ),
)
