"""The pieces and the die.

Each seat counts squares from its own start: round the ring, then up its lane. Its pieces are
alike, so they are a bit mask of those squares. A chance outcome is the die's face.
"""

from collections.abc import Callable
from typing import Annotated, NamedTuple

import numpy as np

from ....rules.kit import (
    CHANCE,
    Array,
    Chances,
    Common,
    add_chance,
    bit,
    finish,
    i8,
    i32,
    i64,
    kernel,
    mix,
    pack_key,
    popcount,
)

SEATS, SIX = 4, 6
WON = 1
# For each binary digit, the squares whose numbers have it.
DIGITS = np.array([sum(bit(n) for n in range(64) if n >> digit & 1) for digit in range(6)])


class Race(Common):
    pieces: Annotated[Array[i64], SEATS]
    throws: i32  # rolls already played in this turn
    die: i8  # 0 until it is rolled
    turn: i8  # the seat that holds the die


@kernel
def chances(s: Race, out: Chances) -> None:
    for face in range(1, SIX + 1):
        add_chance(out, face, 1)


@kernel
def chance_key(s: Race) -> int:
    return pack_key(s.turn, s.turns // s.players, s.throws)


@kernel
def end_roll(s: Race, won: bool, again: bool) -> None:
    s.mover, s.die = CHANCE, 0
    if won:
        s.throws = 0
        finish(s, WON, s.turn)
    elif again:
        s.mid_turn, s.throws = 1, s.throws + 1
    else:
        s.mid_turn, s.throws, s.turn = 0, 0, s.turn + 1 if s.turn + 1 < s.players else 0


@kernel
def hash_race(s: Race, more: int) -> int:
    """Of the pieces, the die, whose it is, and a number of the game's own."""
    result = mix(s.die | s.turn << 3 | more << 5)
    for seat in range(s.players):
        result = mix(result ^ s.pieces[seat])
    return result


@kernel
def covered(s: Race, seat: int) -> int:
    """The squares that a seat's pieces on the board have covered, entering included."""
    total = popcount(s.pieces[seat])
    for digit in range(len(DIGITS)):
        total += popcount(s.pieces[seat] & int(DIGITS[digit])) << digit
    return total


class RingKernels(NamedTuple):
    recounted: Callable[[Race, int, int, int], int]
    rival_on: Callable[[Race, int, int], int]
    capture: Callable[[Race, int], None]


def ring_kernels(ring: int) -> RingKernels:
    """Kernels compiled for a ring of so many squares."""
    arm = ring // SEATS

    @kernel
    def recounted(s: Race, square: int, seat: int, other: int) -> int:
        """A square of the ring that `seat` names, as `other` counts it. Two seats sit opposite."""
        square += (seat - other) * (2 * arm if s.players == 2 else arm)
        return square + ring * (square < 0) - ring * (square >= ring)

    @kernel
    def rival_on(s: Race, seat: int, square: int) -> int:
        """The other seat with a piece on the square that `seat` counts so, or -1."""
        for other in range(s.players if square < ring else 0):
            if other != seat and s.pieces[other] >> recounted(s, square, seat, other) & 1:
                return other
        return -1

    @kernel
    def capture(s: Race, square: int) -> None:
        """Send back any rival from the square where the mover lands."""
        victim = rival_on(s, s.turn, square)
        if victim >= 0:
            s.pieces[victim] ^= 1 << recounted(s, square, s.turn, victim)

    return RingKernels(recounted, rival_on, capture)
