"""Checkers' endings, solved by retrograde analysis: four pieces on first use, five on request.

The board is turned so that the mover plays as seat 0. A position's index is the rank of the set of
its occupied squares, then two bits for each piece: whose it is, and whether it is a king. Its byte
is 0 for a draw, or else one more than the plies to the end, which are odd if the mover wins.
"""

from collections.abc import Callable
from functools import cache
from math import comb

import numpy as np
from numpy.typing import NDArray

from ...agents.kit import VALUE_NONE, VALUE_WIN, LargeTable, Tablebase
from ...agents.search.alphabeta.tablebases import solved_once
from ...rules import Game
from ...rules.core.machine import invoke
from ...rules.jit import address, at, digest_of, entry_of
from ...rules.jit.primitives import reversed_bits, unwritten
from ...rules.kit import OVER, Moves, Record, copy_of, ctz, i8, i64, kernel, lsr, popcount, scratch
from ..common.combinations import Byte, next_combination
from ..common.draughts.board import Board, empty, jumpers, shifted, steppers
from ..common.draughts.grid import ENGLISH
from ..common.draughts.rules import apply, legal
from . import PLIES_TO_DRAW

USUAL_PIECES, MOST_PIECES = 4, 5
SQUARES, LAST, CROWNING_ROW, HOME_ROW = 32, ENGLISH.last, ENGLISH.rows[0], ENGLISH.rows[-1]
LONG_WIN = 10_000  # less its plies: the worth of a win that the draw rule might forestall
LONGEST = 160  # plies, about, to show progress
SETS_AT_ONCE = 2048  # of squares, between two reports

BITS = np.array(ENGLISH.squares, np.int8)
CHOOSE = np.zeros((MOST_PIECES, LAST + 1), np.int32)
CHOOSE[:, BITS] = [[comb(n, k + 1) for n in range(SQUARES)] for k in range(MOST_PIECES)]
# Where the positions of so many pieces begin. The table's first byte is the most that it holds.
STARTS = np.cumsum([0, *(comb(SQUARES, n) << 2 * n for n in range(MOST_PIECES + 1))])


class Solver(Record):
    table: i64  # an address, as is the next
    open_moves: i64  # for each undecided position, its moves that are not yet known to lose
    pieces: i8
    squares: i64  # the next set to go through, as bits from 0 to 31
    index: i64  # of its first position
    longest: i64  # the highest byte written so far


@kernel
def turned(squares: int) -> int:
    return lsr(reversed_bits(squares), 63 - LAST)


@kernel
def index_of(mine: int, theirs: int, kings: int) -> int:
    occupied, rank, labels, count = mine | theirs, 0, 0, 0
    while occupied:
        square = ctz(occupied)
        rank += int(CHOOSE[count, square])
        labels |= (theirs >> square & 1 | (kings >> square & 1) << 1) << 2 * count
        occupied, count = occupied & occupied - 1, count + 1
    return int(STARTS[count]) + (rank << 2 * count | labels)


@kernel
def byte_of(s: Board, table: int) -> int:
    if s.turn:
        index = index_of(turned(s.pieces[1]), turned(s.pieces[0]), turned(s.kings))
    else:
        index = index_of(s.pieces[0], s.pieces[1], s.kings)
    return at(Byte, table + index).value & 255


@kernel
def set_up(s: Board, squares: int, labels: int) -> None:
    s.pieces[0] = s.pieces[1] = s.kings = 0
    while squares:
        square = 1 << int(BITS[ctz(squares)])
        s.pieces[labels & 1] |= square
        s.kings |= square * (labels >> 1 & 1)
        squares, labels = squares & squares - 1, labels >> 2


@kernel
def after_captures(s: Board, table: int) -> int:
    """The byte of a position whose every move leads into a smaller table."""
    moves, quickest, slowest, draws = unwritten(Moves), 256, 0, False
    moves.count = 0
    legal(s, moves)
    for i in range(moves.count):
        after = copy_of(s)
        apply(after, moves.items[i])
        byte = 1 if after.mover == OVER else byte_of(after, table)
        quickest = min(quickest, byte) if byte & 1 else quickest
        slowest, draws = max(slowest, byte), draws or byte == 0
    return quickest + 1 if quickest < 256 else 0 if draws else slowest + 1


@kernel
def decide(w: Solver, index: int, byte: int) -> None:
    at(Byte, w.table + index).value, at(Byte, w.open_moves + index).value = byte, 0
    w.longest = max(w.longest, byte)


@kernel
def begin(w: Solver, s: Board, index: int) -> None:
    uncrowned = (s.pieces[0] & CROWNING_ROW | s.pieces[1] & HOME_ROW) & ~s.kings
    if uncrowned or not s.pieces[0] or not s.pieces[1]:
        return
    if jumpers(s, 0):
        decide(w, index, after_captures(s, w.table))
        return
    moves = 0
    for direction in range(4):
        moves += popcount(steppers(s, 0, direction))
    at(Byte, w.open_moves + index).value = moves
    if not moves:
        decide(w, index, 1)


@kernel
def tell(w: Solver, index: int, byte: int) -> None:
    """A position has a move to one with this byte. It wins by any loss, and loses by all wins."""
    left = at(Byte, w.open_moves + index)
    if left.value == 1 or (left.value and byte & 1):
        decide(w, index, byte + 1)
    elif left.value:
        left.value -= 1


@kernel
def take_back(w: Solver, s: Board, byte: int) -> None:
    """Tell each position that leads here by a plain move."""
    mine, theirs, kings = turned(s.pieces[1]), turned(s.pieces[0]), turned(s.kings)
    free = turned(empty(s))
    for direction in range(4):
        origins = shifted(s, mine if direction >= 2 else mine & kings, direction) & free
        while origins:
            origin = origins & -origins
            target, origins = shifted(s, origin, 3 - direction), origins ^ origin
            before, others = mine ^ origin ^ target, kings & ~target
            if kings & target:
                tell(w, index_of(before, theirs, others | origin), byte)
            if not kings & target or (target & CROWNING_ROW and direction >= 2):
                tell(w, index_of(before, theirs, others), byte)


@kernel
def sweep(w: Solver, byte: int) -> None:
    """Over the next sets of squares: take back from the positions with this byte; at 0, begin."""
    s, count, wanted = scratch(Board), 1 << 2 * w.pieces, np.int8(byte)
    for _set in range(SETS_AT_ONCE):
        if w.squares >> SQUARES:
            return
        first, found = w.table + w.index, False
        for labels in range(count):  # quick, since it has no branch
            found |= at(Byte, first + labels).value == wanted
        for labels in range(count * found):
            if at(Byte, first + labels).value == wanted:
                set_up(s, w.squares, labels)
                if byte:
                    take_back(w, s, byte)
                else:
                    begin(w, s, w.index + labels)
        w.squares, w.index = next_combination(w.squares), w.index + count


def solve(most: int, report: Callable[[float], object]) -> NDArray[np.int8]:
    table = np.zeros(int(STARTS[most + 1]), np.int8)
    open_moves = np.zeros_like(table)
    w, entry = Solver(table=table.ctypes.data, open_moves=open_moves.ctypes.data), entry_of(sweep)
    for pieces in range(2, most + 1):
        w.pieces, w.longest, byte = pieces, 0, 0
        start, end = int(STARTS[pieces]), int(STARTS[pieces + 1])
        while byte <= w.longest:
            w.squares, w.index = (1 << pieces) - 1, start
            while w.index < end:
                invoke(entry, address(w), byte)
                sweeps = byte + (w.index - start) / (end - start)
                # The early sweeps find the most.
                report((start + (end - start) * min(sweeps / LONGEST, 1) ** 0.4) / len(table))
            byte += 1
    table[0] = most
    return table


@cache
def solve_usual(game: Game) -> NDArray[np.int8]:
    key = digest_of(sweep).encode()
    return solved_once("tables/checkers", key, lambda: solve(USUAL_PIECES, lambda share: None))


@kernel
def probe(s: Board, table: int) -> int:
    if popcount(s.pieces[0] | s.pieces[1]) > at(Byte, table).value:
        return VALUE_NONE
    plies = byte_of(s, table) - 1
    if plies < 0:
        return 0
    worth = (VALUE_WIN if s.quiet + plies <= PLIES_TO_DRAW else LONG_WIN) - plies
    return worth if plies & 1 else -worth


LARGE = LargeTable("checkers-5-pieces-1", lambda game, report: solve(MOST_PIECES, report))
TABLEBASE = Tablebase(solve_usual, probe, LARGE)
