"""The 1,858 action ids. Black's ranks are mirrored, so e2-e4 and e7-e5 are one action.

The first 1,792 are the moves of a queen or knight on an empty board, by origin, then target.
Castling is the king's move, and a pawn that reaches the last rank becomes a queen. The other 66
promote to a knight, bishop or rook.
"""

import numpy as np
from numpy.typing import NDArray

from ...rules.kit import kernel
from .board import BISHOP, DIAGONALS, FLIP, KNIGHT, KNIGHT_MOVES, ROOK, STRAIGHTS

_REACH = (STRAIGHTS | DIAGONALS | KNIGHT_MOVES).tolist()
_PLAIN = [(a, b, 0) for a in range(64) for b in range(64) if _REACH[a] >> b & 1]
_UNDER = [
    (a, b, kind)
    for a in range(48, 56)
    for b in range(max(a + 7, 56), min(a + 10, 64))
    for kind in (KNIGHT, BISHOP, ROOK)
]
NUM_ACTIONS = len(_PLAIN) + len(_UNDER)
MOVES = np.array([a | b << 6 | kind << 12 for a, b, kind in _PLAIN + _UNDER], np.int16)


def _ids() -> NDArray[np.int16]:
    table = np.zeros((64, 64), np.int16)
    for action, (origin, target, _) in enumerate(_PLAIN):
        table[origin, target] = action
    return table


IDS = _ids()  # by origin and target, from the mover's side
SEATS_IDS = np.array([IDS, IDS[np.arange(64) ^ FLIP][:, np.arange(64) ^ FLIP]])  # by seat
FIRST_UNDERPROMOTION = len(_PLAIN)


@kernel
def underpromotion(origin: int, target: int) -> int:
    """The action that makes a knight; the next two make a bishop and a rook."""
    return FIRST_UNDERPROMOTION + 3 * (2 * (origin & 7) + (target & 7))


@kernel
def decode(seat: int, action: int) -> tuple[int, int, int]:
    """The origin, the target, and the kind of an underpromotion or 0."""
    move, flip = int(MOVES[action]), FLIP * seat
    return move & 63 ^ flip, move >> 6 & 63 ^ flip, move >> 12
