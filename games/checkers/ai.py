"""Evaluating a position in English checkers."""

import numpy as np

from ...agents.kit import Features, FeatureSet, Pruning
from ...rules.kit import ctz, kernel, popcount
from ..common.draughts.ai import (
    by_square,
    draughts_ai,
    encode_pieces,
    feature_indices,
    material_lead,
    piece_square_kernel,
)
from ..common.draughts.board import Board
from ..common.draughts.grid import ENGLISH
from .tablebase import TABLEBASE

KING = 140

# Men left on the back row keep the enemy from crowning.
MEN = """
       0   0   0   0
    18  22  22  22
      15  17  17  12
     7  11  12  10
       7   9   8   3
     1   5   6   4
       1   3   3   0
     0  10   8  10
"""
# A king is safest in a double corner, and strongest in the centre.
KINGS = """
       4   0   0  -4
     4   4   3   0
       4   6   5   0
     0   6   8   3
       3   8   6   0
     0   5   6   4
       0   3   4   4
    -4   0   0   4
"""
piece_square_sum = piece_square_kernel(by_square(ENGLISH, MEN), by_square(ENGLISH, KINGS))

_CELLS = np.array([ENGLISH.cells.get(square, (0, 0)) for square in range(ENGLISH.last + 1)])
DISTANCE = np.abs(_CELLS[:, None] - _CELLS).max(axis=2).astype(np.int8)


@kernel
def pursuit(s: Board, seat: int) -> int:
    """How close a seat's kings are to the enemy. Without it, a won ending drifts to a draw."""
    kings, total = s.pieces[seat] & s.kings, 0
    while kings:
        prey, nearest = s.pieces[1 - seat], 7
        while prey:
            nearest = min(nearest, int(DISTANCE[ctz(kings), ctz(prey)]))
            prey &= prey - 1
        total += 7 - max(nearest, 2)
        kings &= kings - 1
    return total


@kernel
def evaluate(s: Board) -> int:
    me, rival = s.turn, 1 - s.turn
    worth = material_lead(s, me, KING) + piece_square_sum(s, me) - piece_square_sum(s, rival)
    extra = popcount(s.pieces[me]) - popcount(s.pieces[rival])
    if extra:
        worth += 4 * pursuit(s, me) if extra > 0 else -4 * pursuit(s, rival)
    return worth


@kernel
def encode(s: Board, out: Features) -> None:
    """The network corrects `evaluate`, whose pursuit it would be slow to learn."""
    encode_pieces(s, out)
    out.bucket, out.baseline = min((popcount(s.pieces[0] | s.pieces[1]) - 1) // 6, 3), evaluate(s)


FEATURES = FeatureSet(
    "checkers-pieces-1", encode, feature_indices(ENGLISH), buckets=4, max_active=24
)
PRUNING = Pruning(
    lmr_percent=85,
    reverse_futility_margin=24,
    probcut_margin=9,
    singular_margin=3,
    threat_margin=50,
    sacrifices=1,
)
AI = draughts_ai(evaluate, FEATURES, PRUNING, tablebase=TABLEBASE)
