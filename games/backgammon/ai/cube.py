"""The cube and the match: from a game's chances without a cube, to its equity with one.

The model is Rick Janowski's (1993). Were the chances to move smoothly, a side could double exactly
at its rival's take point, and equity would run in straight lines between such points. Real chances
jump, so the equity lies part of the way from that of a dead cube to this ideal.
"""

from functools import cache
from typing import Annotated

from ....rules.jit import address, at, engine, native
from ....rules.kit import Array, Record, f64, i64, kernel, scratch

LONGEST = 100
MONEY = 1 << 60  # the points that a side needs, without a match
REDOUBLES = 5  # foreseen; later ones change nothing that matters
# Of the cube, with contact: how far the equity lies towards the ideal. At 0.68 it doubles early.
EFFICIENCY = 0.71
GAMMONS, BACKGAMMONS = 0.27, 0.012  # shares of the games won, from the start
FREE_DROP = 0.012  # after the Crawford game, the leader's gain from dropping a poor start


class Row(Record):
    of: Annotated[Array[f64], LONGEST]


class MatchTable(Record):
    """Returns, from -1 to 1, before a game begins."""

    # By my need, then my rival's. A need of 1 means the first game at match point.
    needing: Annotated[Array[Row], LONGEST]
    trailing: Row  # by my need, against a rival who needs 1 after that game


class CubeSide(Record):
    needs: i64
    gammons: f64  # as a share of its wins, backgammons included
    backgammons: f64


class CubeContext(Record):
    sides: Annotated[Array[CubeSide], 2]
    table: i64  # the address of the MatchTable; 0 for money
    jacoby: i64  # whether gammons count only once the cube is turned


@kernel
def before_game(table: MatchTable, mine: int, theirs: int, crawford_played: bool) -> float:
    """The return of a side that needs `mine` points."""
    if mine <= 0 or theirs <= 0:
        return 1.0 if mine <= 0 else -1.0
    if crawford_played:
        return table.trailing.of[mine] if theirs == 1 else -table.trailing.of[theirs]
    return table.needing[mine].of[theirs]


@kernel
def gain(c: CubeContext, side: int, points: int) -> float:
    """A side's return if it wins so many points."""
    if not c.table:
        return points
    mine, theirs = c.sides[side].needs, c.sides[1 - side].needs
    return before_game(at(MatchTable, c.table), mine - points, theirs, min(mine, theirs) == 1)


@kernel
def mean_gain(c: CubeContext, side: int, cube: int) -> float:
    """A side's return if it wins the game by playing it out."""
    if c.jacoby and cube == 1:
        return gain(c, side, cube)
    own = c.sides[side]
    single, double, triple = gain(c, side, cube), gain(c, side, 2 * cube), gain(c, side, 3 * cube)
    return single + own.gammons * (double - single) + own.backgammons * (triple - double)


@kernel
def take_point(c: CubeContext, side: int, cube: int, redoubles: int) -> float:
    """The winning chance at which a side may as well take as drop, when doubled from `cube`."""
    taken = 2 * cube
    lost = -mean_gain(c, 1 - side, taken)
    if c.sides[side].needs <= taken or not redoubles:
        cashing, won = 1.0, mean_gain(c, side, taken)
    elif c.sides[1 - side].needs <= taken:  # with nothing more to lose, it redoubles at once
        cashing, won = 1.0, mean_gain(c, side, 2 * taken)
    else:
        cashing, won = 1 - take_point(c, 1 - side, taken, redoubles - 1), gain(c, side, taken)
    return cashing * (-gain(c, 1 - side, cube) - lost) / max(won - lost, 1e-12)


@kernel
def cubeless_equity(c: CubeContext, chance: float, cube: int) -> float:
    """To side 0, if nobody doubles again."""
    return chance * mean_gain(c, 0, cube) - (1 - chance) * mean_gain(c, 1, cube)


@kernel
def _between(x: float, x0: float, y0: float, x1: float, y1: float) -> float:
    return y0 + (y1 - y0) * (x - x0) / max(x1 - x0, 1e-12)


@kernel
def cubeful_equity(
    c: CubeContext, chance: float, cube: int, access: int, efficiency: float
) -> float:
    """The equity to side 0. `access` has a bit for each side that may double."""
    dead = cubeless_equity(c, chance, cube)
    for side in range(2):
        if c.sides[side].needs <= cube:
            access &= ~(1 << side)
        elif access >> side & 1 and c.sides[1 - side].needs <= cube:
            # It has nothing to lose by doubling, and will if it gets a turn. The rival may drop.
            sign = 1 - 2 * side
            doubled = min(sign * cubeless_equity(c, chance, 2 * cube), gain(c, side, cube))
            share = 0.9 * min(efficiency / EFFICIENCY, 1.0)
            return dead + sign * share * max(doubled - sign * dead, 0.0)
    lost, won = -mean_gain(c, 1, cube), mean_gain(c, 0, cube)
    low, at_low, high, at_high = 0.0, lost, 1.0, won
    if access & 2:
        low, at_low = take_point(c, 0, cube, REDOUBLES), -gain(c, 1, cube)
    if access & 1:
        high, at_high = 1 - take_point(c, 1, cube, REDOUBLES), gain(c, 0, cube)
    if chance < low:
        ideal = _between(chance, 0.0, lost, low, at_low)
    elif chance > high:
        ideal = _between(chance, high, at_high, 1.0, won)
    else:
        ideal = _between(chance, low, at_low, high, at_high)
    return dead + efficiency * (ideal - dead)


@engine
def _fill(table: MatchTable, crawford: int) -> None:
    """Each entry is the equity of an even game, given the entries for later scores."""
    c = scratch(CubeContext)
    c.table = address(table)
    for side in range(2):
        c.sides[side].gammons, c.sides[side].backgammons = GAMMONS, BACKGAMMONS
    c.sides[1].needs = 1
    for mine in range(2, LONGEST):
        c.sides[0].needs = mine
        # Against an even need, a drop leaves as many doubled games to be won.
        drop = 2 * FREE_DROP * (1 + cubeless_equity(c, 0.5, 2)) * (mine % 2 == 0)
        table.trailing.of[mine] = cubeless_equity(c, 0.5, 2) - drop
    for mine in range(2, LONGEST):
        for theirs in range(1, mine):
            c.sides[0].needs, c.sides[1].needs = mine, theirs
            equity = cubeful_equity(c, 0.5, 1, 0 if theirs == 1 else 3, EFFICIENCY)
            if theirs == 1 and not crawford:
                equity = table.trailing.of[mine]
            table.needing[mine].of[theirs], table.needing[theirs].of[mine] = equity, -equity


@cache
def match_table(crawford: bool = True) -> MatchTable:
    table = MatchTable()
    native(_fill)(table, int(crawford))
    return table
