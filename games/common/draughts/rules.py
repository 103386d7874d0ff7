"""Legal moves and their effect. One action is one whole move.

An action is `k * len(grid.pairs) + grid.pairs.index((origin, target))`, with both squares seen from
the mover's side. k is 0 but where several captures share their ends; it then ranks them.
"""

from itertools import product

import numpy as np
from numpy.typing import NDArray

from ....rules.core.records import ITEMS
from ....rules.jit import address
from ....rules.jit.primitives import unwritten
from ....rules.jit.shorts import write_selection
from ....rules.kit import CoffretError, Moves, add, ctz, finish, kernel, popcount
from .board import Board, empty, jumpers, shifted, steppers
from .captures import Captures, find_captures, rank_of
from .grid import ENDS_OF, FAR_ROW, GRIDS, LAST, PAIR_OF, PAIRS, RANKS, STEPS

NO_PIECES, BLOCKED, KINGS_ONLY = 1, 2, 3


def _step_actions() -> NDArray[np.int16]:
    """By board, seat, direction and origin, the action that moves a piece by one square."""
    table = np.zeros((len(GRIDS), 2, 4, 64), np.int16)
    for board, grid in enumerate(GRIDS):
        for seat, direction, origin in product(range(2), range(4), grid.squares):
            if (target := origin + STEPS[board, direction]) in grid.squares:
                ends = grid.seen_by(seat, origin), grid.seen_by(seat, target)
                table[board, seat, direction, origin] = PAIR_OF[board, *ends]
    return table


STEP_ACTIONS = _step_actions()


@kernel
def seen_by(s: Board, seat: int, square: int) -> int:
    return int(LAST[s.international]) - square if seat else square


@kernel
def encode(s: Board, origin: int, target: int) -> int:
    return int(PAIR_OF[s.international, seen_by(s, s.turn, origin), seen_by(s, s.turn, target)])


@kernel
def decode(s: Board, action: int) -> tuple[int, int, int]:
    """The origin, the target and k."""
    pairs, rank = int(PAIRS[s.international]), 0
    while action >= pairs:  # so rare that it beats a division
        action, rank = action - pairs, rank + 1
    origin, target = ENDS_OF[s.international, action, 0], ENDS_OF[s.international, action, 1]
    return seen_by(s, s.turn, int(origin)), seen_by(s, s.turn, int(target)), rank


@kernel
def _add_captures(s: Board, out: Moves, origins: int) -> None:
    found = unwritten(Captures)
    find_captures(s, found, origins)
    for i in range(found.count):
        rank = rank_of(s, found, i)
        if rank >= RANKS[s.international]:
            raise CoffretError("too many captures share both ends: start from another position")
        add(out, rank * int(PAIRS[s.international]) + encode(s, found.origins[i], found.targets[i]))


@kernel
def legal(s: Board, out: Moves) -> None:
    capturing = jumpers(s, s.turn)
    if capturing:
        _add_captures(s, out, capturing)
        return
    free, fliers = empty(s), s.kings if s.international else 0
    for direction in range(4):
        origins = steppers(s, s.turn, direction)
        if not origins & fliers:
            actions = STEP_ACTIONS[s.international, s.turn, direction]
            write_selection(address(out) + ITEMS + 2 * out.count, actions, 0, origins)
            out.count += popcount(origins)
            continue
        while origins:
            origin = ctz(origins)
            target = origin + int(STEPS[s.international, direction])
            add(out, encode(s, origin, target))
            while fliers >> origin & 1 and shifted(s, 1 << target, direction) & free:
                target += int(STEPS[s.international, direction])
                add(out, encode(s, origin, target))
            origins &= origins - 1


@kernel
def taken_by(s: Board, origin: int, target: int, rank: int) -> int:
    """The pieces that a legal move captures."""
    if not jumpers(s, s.turn):
        return 0
    found = unwritten(Captures)
    find_captures(s, found, 1 << origin)
    for i in range(found.count):
        if found.targets[i] == target and rank_of(s, found, i) == rank:
            return found.taken[i]
    return 0


@kernel
def begin_turn(s: Board, seat: int) -> None:
    s.mover = s.turn = seat
    for direction in range(4):
        if steppers(s, seat, direction):
            return
    if not jumpers(s, seat):
        finish(s, BLOCKED if s.pieces[seat] else NO_PIECES, 1 - seat)


@kernel
def apply(s: Board, action: int) -> None:
    origin, target, rank = decode(s, action)
    seat, king, taken = s.turn, s.kings >> origin & 1, taken_by(s, origin, target, rank)
    s.quiet = s.quiet + 1 if king and not taken else 0
    s.pieces[seat] = s.pieces[seat] & ~(1 << origin) | 1 << target
    s.pieces[1 - seat] &= ~taken
    s.kings &= ~(taken | 1 << origin)
    s.kings |= 1 << target if king else 1 << target & int(FAR_ROW[s.international, seat])
    begin_turn(s, 1 - seat)
