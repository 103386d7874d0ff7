"""The records that pass between a game and the engines."""

from typing import Annotated

import numpy as np

from ..jit import Array, Record, address, f64, i8, i16, i32, i64, kernel, popcount
from ..jit.shorts import write_selection

CHANCE = -1
OVER = -2
NOBODY = -1

MAX_SEATS = 20
MAX_MOVES = 1024  # legal actions, or chance outcomes, in one state
MAX_ACTIONS = 1 << 15
MAX_RECORD = 4096  # bytes

# Endings that the core decides. A game numbers its own from 1.
REPETITION = -1
CAP = -2


class Common(Record):
    """The fields with which every game's record begins."""

    mover: i8  # a seat, CHANCE or OVER
    mid_turn: i8  # whether a seat has begun its turn and will act again in it
    players: i8
    ending: i8  # once over, why
    winner: i8  # once over, the seat placed first whatever the standings; or NOBODY
    drawn: i8  # once over, whether all seats tie whatever the standings
    quiet: i16  # turns since the last one that can never be undone; bounds the repetition search
    turns: i32  # turns played, counted by the core for the cap
    rolls: i32  # chance outcomes played, counted by the core for the default chance key


@kernel
def finish(s: Common, ending: int, winner: int) -> None:
    """End the game. With NOBODY as the winner, the standings alone rank the seats."""
    s.mover, s.mid_turn, s.ending, s.winner = OVER, 0, ending, winner


class Moves(Record):
    count: i64
    items: Annotated[Array[i16], MAX_MOVES]


ITEMS = 8  # bytes into it
_BITS = np.arange(64, dtype=np.int16)


@kernel
def add(out: Moves, action: int) -> None:
    if out.count == MAX_MOVES:
        raise OverflowError("a state may have at most 1024 legal actions")
    out.items[out.count] = action
    out.count += 1


@kernel
def add_each(out: Moves, base: int, bits: int) -> None:
    """Add `base + i` for each set bit i."""
    count = out.count
    if count + popcount(bits) > MAX_MOVES:
        raise OverflowError("a state may have at most 1024 legal actions")
    write_selection(address(out) + ITEMS + 2 * count, _BITS, base, bits)
    out.count = count + popcount(bits)


class Chances(Moves):
    total: i64
    ends: Annotated[Array[i64], MAX_MOVES]  # running sums of the weights


@kernel
def add_chance(out: Chances, action: int, weight: int) -> None:
    """Add an outcome that happens in `weight` of the equally likely ways (under 2**31 in all)."""
    add(out, action)
    out.total += weight
    out.ends[out.count - 1] = out.total


class Scores(Record):
    of: Annotated[Array[f64], MAX_SEATS]


@kernel
def pack_key(a: int, b: int, c: int) -> int:
    """A chance key from three counters, each from 0 to 2**20 - 1."""
    return a << 40 | b << 20 | c


def unpack_key(key: int) -> tuple[int, int, int]:
    return key >> 40, key >> 20 & 0xFFFFF, key & 0xFFFFF
