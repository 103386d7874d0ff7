"""Nine men's morris (rules: Gasser, *Solving Nine Men's Morris*). White is seat 0.

Actions: 0-23 place a man on that point; 24-47 remove the enemy man on point `action - 24`;
48 + 24 * origin + target slides or flies. A mill and its removal are two actions of one turn.
"""

from typing import Annotated

from ...rules.jit.bit_planes import write_bits
from ...rules.kit import (
    Array,
    Common,
    Moves,
    Record,
    add_each,
    ctz,
    f32,
    finish,
    i8,
    i32,
    kernel,
    mix,
    popcount,
)
from .board import EVERYWHERE, LINE_MASKS, LINES_THROUGH, NEIGHBOURS, POINTS, WAYS

MEN = 9
PLACE, REMOVE, SLIDE = 0, POINTS, 2 * POINTS
NUM_ACTIONS = SLIDE + POINTS * POINTS
PLIES_TO_DRAW = 100
TWO_MEN, BLOCKED, NO_MILL = 1, 2, 3


class Board(Common):
    men: Annotated[Array[i32], 2]
    hand: Annotated[Array[i8], 2]
    turn: i8  # the mover, kept once the game is over
    since_mill: i8  # apart from `quiet`, since a mill that takes nothing can be undone
    flying: i8
    protected_mills: i8


@kernel
def in_mill(men: int, point: int) -> bool:
    across, down = int(LINES_THROUGH[point, 0]), int(LINES_THROUGH[point, 1])
    return men & across == across or men & down == down


@kernel
def empty(s: Board) -> int:
    return EVERYWHERE & ~(s.men[0] | s.men[1])


@kernel
def strength(s: Board, seat: int) -> int:
    return popcount(s.men[seat]) + s.hand[seat]


@kernel
def flies(s: Board, seat: int) -> bool:
    return s.flying != 0 and strength(s, seat) == 3


@kernel
def removable(s: Board, seat: int) -> int:
    """The men of `seat` that a mill may take."""
    men = loose = s.men[seat]
    for i in range(len(LINE_MASKS)):
        line = int(LINE_MASKS[i])
        loose &= ~line if men & line == line else -1
    return loose if loose or s.protected_mills else men


@kernel
def add_slides(out: Moves, men: int, free: int) -> None:
    """Write every slide but count only the open ones, which spares unpredictable branches."""
    count = 0
    while men:
        origin = ctz(men)
        for way in range(4):
            target = int(WAYS[origin, way])
            out.items[count] = SLIDE + POINTS * origin + target
            count += free >> target & 1
        men &= men - 1
    out.count = count


@kernel
def legal(s: Board, out: Moves) -> None:
    free, men = empty(s), s.men[s.mover]
    if s.mid_turn:
        add_each(out, REMOVE, removable(s, 1 - s.mover))
    elif s.hand[s.mover]:
        add_each(out, PLACE, free)
    elif flies(s, s.mover):
        while men:
            add_each(out, SLIDE + POINTS * ctz(men), free)
            men &= men - 1
    else:
        add_slides(out, men, free)


@kernel
def blocked(s: Board, seat: int) -> bool:
    if s.hand[seat] or flies(s, seat):
        return False
    free, men = empty(s), s.men[seat]
    while men and not free & int(NEIGHBOURS[ctz(men)]):
        men &= men - 1
    return men == 0


@kernel
def begin_turn(s: Board, seat: int) -> None:
    s.mover, s.turn, s.mid_turn = seat, seat, 0
    if strength(s, seat) < 3:
        finish(s, TWO_MEN, 1 - seat)
    elif blocked(s, seat):
        finish(s, BLOCKED, 1 - seat)


@kernel
def apply(s: Board, action: int) -> None:
    seat, point = s.mover, action % POINTS
    if s.mid_turn:
        s.men[1 - seat] &= ~(1 << point)
    else:
        if action < REMOVE:
            s.hand[seat] -= 1
            s.quiet = s.since_mill = 0
        else:
            s.men[seat] &= ~(1 << (action - SLIDE) // POINTS)
            s.quiet += 1
            s.since_mill += 1
        s.men[seat] |= 1 << point
        if in_mill(s.men[seat], point):
            s.since_mill = 0
            if removable(s, 1 - seat):
                s.mid_turn, s.quiet = 1, 0
                return
    begin_turn(s, 1 - seat)


@kernel
def draw_rule(s: Board) -> int:
    return NO_MILL if s.since_mill >= PLIES_TO_DRAW else 0


@kernel
def key(s: Board) -> int:
    """The position packs into 58 bits, so two keys are equal only if the positions are."""
    hands = s.hand[0] << 4 | s.hand[1]
    return mix(s.men[0] << 34 | s.men[1] << 10 | hands << 2 | s.mid_turn << 1 | s.turn)


class Seen(Record):
    my_men: Annotated[Array[f32], POINTS]
    their_men: Annotated[Array[f32], POINTS]
    men_in_hand: Annotated[Array[f32], 2]  # mine, theirs, in ninths
    flying: Annotated[Array[f32], 2]
    my_turn: f32
    removing: f32
    plies_without_mill: f32  # as a share of the limit


@kernel
def observe(s: Board, seat: int, out: Seen) -> None:
    write_bits(out.my_men, 0, s.men[seat], POINTS)
    write_bits(out.their_men, 0, s.men[1 - seat], POINTS)
    for side in range(2):
        out.men_in_hand[side] = s.hand[seat ^ side] / MEN
        out.flying[side] = flies(s, seat ^ side)
    out.my_turn = s.mover == seat
    out.removing = s.mid_turn
    out.plies_without_mill = s.since_mill / PLIES_TO_DRAW
