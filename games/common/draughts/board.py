"""The record, and what can be read off it at a glance."""

from typing import Annotated

from ....rules.kit import Array, Common, i8, i64, kernel, mix
from .grid import EVERYWHERE, STEPS

NOT_RUNNING = -1


class Board(Common):
    """`quiet` counts the plies since a capture or a man's move."""

    pieces: Annotated[Array[i64], 2]
    kings: i64  # of both seats
    turn: i8  # the mover, kept once the game is over
    international: i8  # 10x10: kings fly, men capture backwards, the largest capture is compulsory
    countdown: i8  # plies left to beat a lone king, or NOT_RUNNING


@kernel
def empty(s: Board) -> int:
    return int(EVERYWHERE[s.international]) & ~(s.pieces[0] | s.pieces[1])


@kernel
def shifted(s: Board, squares: int, direction: int) -> int:
    """One step on, perhaps off the board. Directions 0 and 1 are forward for seat 0, 2 and 3 for
    seat 1, and `3 - direction` is the way back."""
    if direction < 2:
        return squares >> int(STEPS[s.international, 3 - direction])
    return squares << int(STEPS[s.international, direction])


@kernel
def steppers(s: Board, seat: int, direction: int) -> int:
    """The pieces of a seat that have room for a plain move in one direction."""
    pieces = s.pieces[seat] if direction >> 1 == seat else s.pieces[seat] & s.kings
    return pieces & shifted(s, empty(s), 3 - direction)


@kernel
def jumpers(s: Board, seat: int) -> int:
    """The pieces of a seat that can capture."""
    free, mine, found = empty(s), s.pieces[seat], 0
    fliers = mine & s.kings if s.international else 0
    for direction in range(4):
        back = 3 - direction
        poised = shifted(s, shifted(s, free, back) & s.pieces[1 - seat], back)
        found |= poised & (mine if s.international or direction >> 1 == seat else mine & s.kings)
        while fliers and poised:
            poised = shifted(s, poised & free, back)
            found |= poised & fliers
    return found


@kernel
def key(s: Board) -> int:
    """High bits tell the three words apart, so that they can be scrambled side by side."""
    return mix(s.pieces[0] << 1 | s.turn) ^ mix(s.pieces[1] | 1 << 60) ^ mix(s.kings | 1 << 61)
