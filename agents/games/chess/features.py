"""What the chess network reads: each piece's square, mirrored to put one's king on the left."""

import numpy as np

from ....rules.games.chess.board import FLIP, KING, PAWN, QUEEN, ROOK
from ....rules.games.chess.moves import Board, king_of
from ....rules.kit import kernel, popcount
from ...alphabeta.evaluator import FULL_TRUST, Encoded, Encoding
from .evaluation import can_force_mate, mop_up
from .weights import WORTH

WON = 1200  # for a mate that only needs technique; half as much with minor pieces
FADING = 200  # quiet plies in which a lead would fade to nothing, so that progress is sought

_VIEW, _PLANE, _SQUARE = np.ogrid[:4, :12, :64]  # a view is 2 * seat + mirrored
FEATURES = 64 * ((_PLANE + 6 * (_VIEW >> 1)) % 12) + (
    _SQUARE ^ FLIP * (_VIEW >> 1) ^ 7 * (_VIEW & 1)
)


@kernel
def encode(s: Board, out: Encoded) -> None:
    """The network corrects a count of material. Mating a lone king is left to `mop_up`."""
    me, lead, pieces = s.turn, 0, popcount(s.pieces[0])
    for kind in range(PAWN, KING + 1):
        white, black = s.pieces[kind] & s.men[0], s.pieces[kind] & s.men[1]
        out.planes[kind - PAWN], out.planes[6 + kind - PAWN] = white, black
        lead += int(WORTH[kind]) * (popcount(white) - popcount(black))
    for seat in range(2):
        out.views[seat ^ me] = 2 * seat + (king_of(s, seat) >> 2 & 1)
    out.bucket = min(pieces - 1, 31) >> 2
    leader = 1 * (lead < 0)
    alone = popcount(s.men[1 - leader]) == 1
    if alone and can_force_mate(s, leader):
        won = WON if s.pieces[ROOK] | s.pieces[QUEEN] else WON // 2
        out.prior, out.trust = (won + mop_up(s, leader)) * (1 if leader == me else -1), 0
        return
    out.trust = FULL_TRUST * (FADING - s.quiet) // FADING
    if not s.pieces[PAWN] & s.men[leader] and (alone or (pieces <= 6 and abs(lead) < 350)):
        out.trust >>= 3  # without pawns, one minor piece more seldom wins
    out.prior = int((-lead if me else lead) * out.trust / FULL_TRUST)


ENCODING = Encoding("chess-pieces-1", encode, FEATURES.astype(np.int16), buckets=8, most=32)
