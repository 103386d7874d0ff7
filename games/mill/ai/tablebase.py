"""Mill's endings, solved exactly: seven men on first use, nine on request.

A position's place among those with as many men is the shape of the mover's men, up to the board's
16 symmetries, then the rank of the rival's men when turned likewise.
"""

from collections.abc import Callable
from functools import cache
from math import comb
from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from ....agents.kit import VALUE_NONE, VALUE_WIN, LargeTable, Tablebase
from ....agents.search.alphabeta.tablebases import solved_once
from ....rules import Game
from ....rules.core.machine import invoke
from ....rules.interface import rules_of
from ....rules.jit import address, at, digest_of, entry_of, size_of, to_bytes
from ....rules.jit.primitives import unwritten
from ....rules.kit import OVER, Array, Moves, Record, copy_of, ctz, i16, i32, i64, kernel, popcount
from ...common.combinations import Byte, next_combination
from ..board import NAMES, POINTS
from ..rules import PLIES_TO_DRAW, SLIDE, Board, apply, begin_turn, legal

USUAL_MEN, MOST_MEN = 7, 9
FEWEST, MOST = 3, MOST_MEN - 3  # men of one side
WON = 127  # less the actions that it takes; 0 is a draw
MOST_SHAPES = 8774  # of six men
SHAPES_AT_ONCE = 16  # between two reports


def _symmetries() -> NDArray[np.int64]:
    """Where each point goes as the board is turned, flipped, or its rings swapped inside out."""
    cells = [(ord(name[0]) - ord("d"), int(name[1]) - 4) for name in NAMES]
    found = []
    for swapped, transposed, across, down in np.ndindex(2, 2, 2, 2):
        images = []
        for x, y in cells:
            if swapped:
                x, y = (int(np.sign(z)) * (4 - abs(z)) for z in (x, y))
            x, y = (y, x) if transposed else (x, y)
            images.append(cells.index((-x if across else x, -y if down else y)))
        found.append(images)
    return np.array(found)


SYMMETRIES = _symmetries()
CHOOSE = np.array([[comb(n, k + 1) for n in range(POINTS)] for k in range(MOST)], np.int32)
SETS = np.array([comb(POINTS, men) for men in range(MOST + 1)])
FIRST_SET = np.cumsum([0, *SETS])  # where those of so many men begin, in a list of them all
# Bytes of a set of points, turned by each symmetry.
_BITS = np.arange(256)[:, None] >> np.arange(8) & 1
TURNED = (_BITS @ (1 << SYMMETRIES).reshape(16, 3, 8, 1))[..., 0].astype(np.int32)


class Shape(Record):
    """Of a set of points."""

    number: i16  # among the shapes of so many
    turns: i16  # the symmetries that give the lowest set of this shape


class Side(Record):
    """The positions in which the mover has so many men."""

    shapes: i64  # how many
    lowest: Annotated[Array[i32], MOST_SHAPES]  # set of each
    starts: Annotated[Array[i64], MOST + 1]  # in the table, by the rival's men


class Header(Record):
    """How a table begins. A byte for each position follows."""

    men: i64  # the most that it holds
    size: i64  # in bytes, the header's included
    sides: Annotated[Array[Side], MOST + 1]
    shapes: Annotated[Array[Shape], int(FIRST_SET[-1])]


HEADER = size_of(Header)


class Solver(Record):
    blank: Board
    table: i64  # an address, as is the next
    stale: i64  # a flag for each position that must be valued again
    changes: i64


@kernel
def rank(men: int) -> int:
    total, count = 0, 0
    while men:
        total += int(CHOOSE[count, ctz(men)])
        men, count = men & men - 1, count + 1
    return total


@kernel
def turned(men: int, turn: int) -> int:
    low, middle = TURNED[turn, 0, men & 255], TURNED[turn, 1, men >> 8 & 255]
    return int(low | middle | TURNED[turn, 2, men >> 16])


@kernel
def shape_of(table: Header, men: int) -> Shape:
    return table.shapes[int(FIRST_SET[popcount(men)]) + rank(men)]


@kernel
def lay_out(table: Header) -> None:
    table.size = HEADER
    for count in range(FEWEST, table.men - FEWEST + 1):
        side, men = table.sides[count], (1 << count) - 1
        while not men >> POINTS:
            lowest, shape = men, shape_of(table, men)
            for turn in range(len(SYMMETRIES)):
                lowest = min(lowest, turned(men, turn))
            for turn in range(len(SYMMETRIES)):
                shape.turns |= (turned(men, turn) == lowest) << turn
            shape.number = side.shapes if lowest == men else shape_of(table, lowest).number
            side.lowest[shape.number] = lowest
            side.shapes, men = side.shapes + (lowest == men), next_combination(men)
        for rivals in range(FEWEST, table.men - count + 1):
            side.starts[rivals] = table.size
            table.size += side.shapes * int(SETS[rivals])


@kernel
def index_of(table: Header, mine: int, theirs: int) -> int:
    shape, rivals, lowest = shape_of(table, mine), popcount(theirs), 1 << POINTS
    turns = shape.turns & 0xFFFF
    while turns:  # several only if the mover's men lie symmetrically
        lowest, turns = min(lowest, turned(theirs, ctz(turns))), turns & turns - 1
    start = table.sides[popcount(mine)].starts[rivals]
    return start + shape.number * int(SETS[rivals]) + rank(lowest)


@kernel
def value_of(s: Board, table: int) -> int:
    return at(Byte, table + index_of(at(Header, table), s.men[s.mover], s.men[1 - s.mover])).value


@kernel
def best_value(s: Board, table: int) -> int:
    """The mover's value by what the table holds so far."""
    moves, best = unwritten(Moves), -WON
    moves.count = 0
    legal(s, moves)
    for i in range(moves.count):
        after = copy_of(s)
        apply(after, moves.items[i])
        if after.mover == OVER:
            return WON - 1
        value = best_value(after, table) if after.mid_turn else -value_of(after, table)
        best = max(best, value - (value > 1) + (value < -1))
    return best


@kernel
def mark_predecessors(w: Solver, s: Board) -> None:
    """Flag the positions that lead here. A move without a capture is undone by another move."""
    before, moves = copy_of(s), unwritten(Moves)
    before.mover, moves.count = 1, 0
    legal(before, moves)
    for i in range(moves.count):
        origin, target = divmod(moves.items[i] - SLIDE, POINTS)
        index = index_of(at(Header, w.table), s.men[1] ^ 1 << origin ^ 1 << target, s.men[0])
        at(Byte, w.stale + index).value = 1


@kernel
def sweep(w: Solver, men: int, rivals: int, first: int) -> None:
    """Value again the flagged positions of the next few shapes."""
    side = at(Header, w.table).sides[men]
    for shape in range(first, min(first + SHAPES_AT_ONCE, side.shapes)):
        mine, theirs = side.lowest[shape], (1 << rivals) - 1
        start = side.starts[rivals] + shape * int(SETS[rivals])
        for index in range(start, start + int(SETS[rivals])):
            if at(Byte, w.stale + index).value and not mine & theirs:
                at(Byte, w.stale + index).value = 0
                s = copy_of(w.blank)
                s.men[0], s.men[1] = mine, theirs
                begin_turn(s, 0)
                value = -WON if s.mover == OVER else best_value(s, w.table)
                if value != at(Byte, w.table + index).value:
                    at(Byte, w.table + index).value, w.changes = value, w.changes + 1
                    mark_predecessors(w, s)
            theirs = next_combination(theirs)


def _blank(game: Game) -> Board:
    blank: Board = rules_of(game).start()
    blank.hand[0] = blank.hand[1] = 0
    return blank


def solve(game: Game, most: int, report: Callable[[float], object]) -> NDArray[np.int8]:
    header = Header(men=most)
    invoke(entry_of(lay_out), address(header))
    table, stale = np.zeros(header.size, np.int8), np.ones(header.size, np.int8)
    table[:HEADER] = np.frombuffer(to_bytes(header), np.int8)
    w = Solver(blank=_blank(game), table=table.ctypes.data, stale=stale.ctypes.data)
    entry, done = entry_of(sweep), HEADER
    for total in range(2 * FEWEST, most + 1):
        parts = [
            (men, total - men, first)
            for men in range(FEWEST, total - FEWEST + 1)
            for first in range(0, header.sides[men].shapes, SHAPES_AT_ONCE)
        ]
        size = sum(SHAPES_AT_ONCE * int(SETS[rivals]) for _men, rivals, _first in parts)
        sweeps, w.changes = 0.0, 1
        while w.changes:
            w.changes = 0
            for part in parts:
                invoke(entry, address(w), *part)
                sweeps += 1 / len(parts)  # each takes less than the last
                report(min((done + size * (1 - 0.8**sweeps)) / header.size, 1))
        done += size
    return table


@cache
def solve_usual(game: Game) -> NDArray[np.int8]:
    blank = _blank(game)
    name = f"tables/mill-{blank.flying}{blank.protected_mills}"
    key = (digest_of(sweep) + digest_of(lay_out)).encode() + to_bytes(blank)
    return solved_once(name, key, lambda: solve(game, USUAL_MEN, lambda share: None))


@kernel
def probe(s: Board, table: int) -> int:
    if s.hand[0] or s.hand[1] or popcount(s.men[0] | s.men[1]) > at(Header, table).men:
        return VALUE_NONE
    value = value_of(s, table)
    if not value:
        return 0
    actions = WON - abs(value)
    if s.since_mill + actions > PLIES_TO_DRAW:  # the draw rule might come first
        return VALUE_NONE
    return VALUE_WIN - actions if value > 0 else actions - VALUE_WIN


LARGE = LargeTable("mill-9-men-1", lambda game, report: solve(game, MOST_MEN, report))
TABLEBASE = Tablebase(solve_usual, probe, LARGE)
