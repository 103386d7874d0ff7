"""Evaluating a position in international draughts."""

from ...agents.kit import Features, FeatureSet, Pruning
from ...rules.kit import kernel, mix, popcount
from ..common.draughts.ai import (
    by_square,
    draughts_ai,
    encode_pieces,
    feature_indices,
    material_lead,
    piece_square_kernel,
)
from ..common.draughts.board import Board, steppers
from ..common.draughts.grid import INTERNATIONAL

KING = 300
FIRST_KING = 60  # more, since it is what holds a draw or stops the enemy crowning

MEN = """
       0   0   0   0   0
    50  60  60  60  55
      34  38  38  36  28
    16  22  24  24  20
      12  15  16  15   9
     5   9  13  13   9
       6   9  10   8   3
     1   4   7   7   4
       1   4   5   3   0
     0   5   9   8   4
"""
# The long diagonal bars the way to crowning; on an edge a king cannot be taken.
KINGS = """
       6   4   4   4  16
     6   0   0   0  10
       0   0   0  10   4
     4   0   0  10   0
       0   0  10   0   4
     4   0  10   0   0
       0  10   0   0   4
     4  10   0   0   0
      10   0   0   0   6
    16   4   4   4   6
"""
piece_square_sum = piece_square_kernel(
    by_square(INTERNATIONAL, MEN), by_square(INTERNATIONAL, KINGS)
)


@kernel
def positional(s: Board, seat: int) -> int:
    room = popcount(steppers(s, seat, 2 * seat)) + popcount(steppers(s, seat, 2 * seat + 1))
    return piece_square_sum(s, seat) + room + FIRST_KING * (s.pieces[seat] & s.kings != 0)


@kernel
def evaluate(s: Board) -> int:
    worth = material_lead(s, s.turn, KING) + positional(s, s.turn) - positional(s, 1 - s.turn)
    # A lone king draws against three pieces, and more easily against two: do not exchange down.
    pieces = popcount(s.pieces[0] | s.pieces[1])
    if pieces <= 4 and s.pieces[0] & s.kings and s.pieces[1] & s.kings:
        return int(worth / (4 if pieces == 4 else 16))
    return worth


@kernel
def encode(s: Board, out: Features) -> None:
    """The network corrects a count of material."""
    encode_pieces(s, out)
    pieces = popcount(s.pieces[0] | s.pieces[1])
    out.bucket, out.baseline = min((pieces - 1) // 6, 5), material_lead(s, s.turn, KING)
    if pieces <= 4 and s.pieces[0] & s.kings and s.pieces[1] & s.kings:
        out.baseline, out.network_weight = int(out.baseline / 16), out.network_weight >> 3


@kernel
def correction_keys(s: Board) -> int:
    """Each side's pieces, the material, and the mover alone."""
    mine, theirs = s.pieces[s.turn], s.pieces[1 - s.turn]
    material = popcount(mine) | popcount(theirs) << 8 | popcount(mine & s.kings) << 16
    material = mix(material | popcount(theirs & s.kings) << 24 | s.turn << 32)
    return mix(mine) & -1 << 48 | mix(~theirs) & 0xFFFF << 32 | material & 0xFFFF << 16 | s.turn


FEATURES = FeatureSet(
    "draughts-pieces-1", encode, feature_indices(INTERNATIONAL), buckets=6, max_active=40
)
PRUNING = Pruning(
    lmr_percent=85,
    reverse_futility_margin=24,
    probcut_margin=7,
    singular_margin=1,
    negative_extensions=1,
    threat_margin=50,
    sacrifices=1,
    sacrifice_reduction=1,
)
AI = draughts_ai(evaluate, FEATURES, PRUNING, correction_keys=correction_keys)
