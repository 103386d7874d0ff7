"""Playing draughts or checkers, given an evaluation."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from ....agents.kit import (
    FORCING,
    FULL_WEIGHT,
    QUIET,
    THREATENED,
    Features,
    FeatureSet,
    GameAI,
    MinimaxHooks,
    Pruning,
    Tablebase,
    each_action,
)
from ....rules.kit import OVER, Moves, copy_of, ctz, kernel, popcount, scratch
from .board import Board, jumpers, shifted
from .grid import FAR_ROW, GRIDS, LAST, Grid
from .rules import apply, decode, legal, seen_by

WON = 10_000
EXCHANGE_PLIES = 3  # how far an amateur follows forced captures
ROW_OF = np.array(
    [[grid.cells.get(square, (0, 0))[0] for square in range(LAST.max() + 1)] for grid in GRIDS]
)


def by_square(grid: Grid, rows: str) -> NDArray[np.int16]:
    """A table from numbers laid out as the dark squares are, with the owner at the bottom."""
    table = np.zeros(grid.last + 1, np.int16)
    table[grid.squares] = [int(word) for word in rows.split()]
    return table


def piece_square_kernel(
    men: NDArray[np.int16], kings: NDArray[np.int16]
) -> Callable[[Board, int], int]:
    """A kernel that adds up two `by_square` tables over a seat's pieces."""
    tables = np.array([men, kings])

    @kernel
    def piece_square_sum(s: Board, seat: int) -> int:
        pieces, total = s.pieces[seat], 0
        while pieces:
            total += int(tables[s.kings >> ctz(pieces) & 1, seen_by(s, seat, ctz(pieces))])
            pieces &= pieces - 1
        return total

    return piece_square_sum


@kernel
def material_lead(s: Board, seat: int, king: int) -> int:
    """With a king worth `king`. A lead grows as the board empties, so the leader exchanges."""
    mine, theirs = s.pieces[seat], s.pieces[1 - seat]
    lead = 100 * (popcount(mine) - popcount(theirs))
    lead += (king - 100) * (popcount(mine & s.kings) - popcount(theirs & s.kings))
    return lead + int(3 * lead / (popcount(mine | theirs) + 4))


@kernel
def capture_score(s: Board, action: int) -> int:
    """Only crowning scores: where one move captures, all do."""
    origin, target, _ = decode(s, action)
    return int(FAR_ROW[s.international, s.turn]) >> target & ~(s.kings >> origin) & 1


@kernel
def captures(s: Board, out: Moves) -> None:
    men = s.pieces[s.turn] & ~s.kings
    ahead = shifted(s, men, 2 * s.turn) | shifted(s, men, 2 * s.turn + 1)
    if ahead & int(FAR_ROW[s.international, s.turn]):
        legal(s, out)


@kernel
def tactical_state(s: Board) -> int:
    if jumpers(s, s.turn):
        return FORCING
    return THREATENED if jumpers(s, 1 - s.turn) else QUIET


@kernel
def obscurity(s: Board, action: int) -> int:
    """Backward moves are hard to see, as are long captures and a king's long flights."""
    origin, target, _ = decode(s, action)
    origin, target = seen_by(s, s.turn, origin), seen_by(s, s.turn, target)
    rows = int(ROW_OF[s.international, origin]) - int(ROW_OF[s.international, target])
    return min(60 * (rows <= 0) + 10 * max(abs(rows) - 2, 0), 100)


@kernel
def is_won(s: Board) -> int:
    theirs = popcount(s.pieces[1 - s.turn])
    return 1 * (theirs <= 2 and popcount(s.pieces[s.turn]) >= 2 * theirs)


@kernel
def encode_pieces(s: Board, out: Features) -> None:
    for seat in range(2):
        out.planes[2 * seat] = s.pieces[seat] & ~s.kings
        out.planes[2 * seat + 1] = s.pieces[seat] & s.kings
        out.perspectives[seat ^ s.turn] = seat
    out.network_weight = FULL_WEIGHT


def feature_indices(grid: Grid) -> NDArray[np.int16]:
    """For `encode_pieces`: a seat's men and kings, then its rival's, as that seat sees them."""
    table, count = np.zeros((2, 4, 64), np.int16), len(grid.squares)
    for seat, plane in np.ndindex(2, 4):
        squares = [grid.seen_by(seat, square) for square in grid.squares]
        table[seat, plane, squares] = (plane ^ 2 * seat) * count + np.arange(count)
    return table


def draughts_ai(
    evaluate: Callable[[Board], int],
    features: FeatureSet[Board],
    pruning: Pruning,
    tablebase: Tablebase[Board] | None = None,
    correction_keys: Callable[[Board], int] | None = None,
) -> GameAI[Board]:
    @kernel
    def after_exchange(s: Board, action: int, plies: int) -> int:
        """A move's worth to its player, once the captures that it forces are made."""
        after, replies = copy_of(s), scratch(Moves)
        apply(after, action)
        if after.mover == OVER:
            return WON + plies
        if plies == 0 or not jumpers(after, after.turn):
            return -evaluate(after)
        legal(after, replies)
        worst = 2 * WON
        for i in range(replies.count):
            worst = min(worst, -after_exchange(after, replies.items[i], plies - 1))
        return worst

    @kernel
    def rate(s: Board, action: int) -> int:
        """Take the most, give nothing away, advance and crown; but plan no combination."""
        return after_exchange(s, action, EXCHANGE_PLIES)

    return GameAI(
        each_action(rate),
        MinimaxHooks(
            evaluate,
            capture_score,
            tactical_state,
            captures,
            correction_keys=correction_keys,
            pruning=pruning,
            features=features,
            tablebase=tablebase,
            obscurity=obscurity,
            is_won=is_won,
        ),
    )
