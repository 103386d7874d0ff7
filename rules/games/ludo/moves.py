"""Ludo (rules: *Mensch ärgere Dich nicht*).

Each seat counts squares from its own start: 0-39 round the ring, 40-43 up its goal. Its pieces
are alike, so they are a bit mask of those squares; the missing ones are in the yard.

Actions: 0-42 move the piece on that square; 43 enters a piece; 44 passes. A chance outcome is the
die's face.
"""

from typing import Annotated

from ...kit import (
    CHANCE,
    Array,
    Chances,
    Common,
    Moves,
    Scores,
    add_chance,
    add_each,
    ctz,
    finish,
    i8,
    i32,
    i64,
    kernel,
    mix,
    pack_key,
    popcount,
)

SEATS, PIECES, RING, ARM, SIX, TRIES = 4, 4, 40, 10, 6, 3
SQUARES = RING + PIECES
ENTER, PASS = SQUARES - 1, SQUARES  # no piece ever moves from the last square
NUM_ACTIONS = PASS + 1
ON_RING, ANYWHERE = (1 << RING) - 1, (1 << SQUARES) - 1
GOAL = ANYWHERE & ~ON_RING
ALL_HOME = 1


class Board(Common):
    pieces: Annotated[Array[i64], SEATS]
    throws: i32  # rolls already played in this turn
    die: i8  # 0 until it is rolled
    turn: i8  # the seat that holds the die
    three_tries: i8
    goal_jumps: i8


@kernel
def start_of(s: Board, seat: int) -> int:
    """Where a seat starts, as seat 0 counts. Two players sit opposite."""
    return seat * (2 * ARM if s.players == 2 else ARM)


@kernel
def recounted(s: Board, square: int, seat: int, other: int) -> int:
    """A square of the ring that `seat` names, as `other` counts it."""
    square += start_of(s, seat - other)
    return square + RING * (square < 0) - RING * (square >= RING)


@kernel
def in_yard(s: Board, seat: int) -> int:
    return PIECES - popcount(s.pieces[seat])


@kernel
def free_to_move(s: Board) -> int:
    """The mover's pieces that the die can advance, before the duties of the start square."""
    mine = s.pieces[s.turn]
    free = mine & (ANYWHERE & ~mine) >> s.die
    if not s.goal_jumps:
        for step in range(1, s.die):
            free &= ~((mine & GOAL) >> step)
    return free


@kernel
def legal(s: Board, out: Moves) -> None:
    actions = free_to_move(s)
    if in_yard(s, s.turn):
        if actions & 1:
            actions = 1
        elif s.die == SIX and not s.pieces[s.turn] & 1:
            actions = 1 << ENTER
    add_each(out, 0, actions if actions else 1 << PASS)


@kernel
def target_of(s: Board, action: int) -> int:
    return 0 if action == ENTER else action + s.die


@kernel
def rival_on(s: Board, seat: int, square: int) -> int:
    """The other seat with a piece on the square that `seat` counts so, or -1."""
    for other in range(s.players if square < RING else 0):
        if other != seat and s.pieces[other] >> recounted(s, square, seat, other) & 1:
            return other
    return -1


@kernel
def needs_a_six(s: Board) -> bool:
    """Whether the mover's pieces are all in the yard, or packed at the end of the goal."""
    return s.pieces[s.turn] == GOAL & GOAL << in_yard(s, s.turn)


@kernel
def apply(s: Board, action: int) -> None:
    seat = s.turn
    if s.mover == CHANCE:
        s.mover, s.die = seat, action
        return
    again = s.die == SIX
    if action != PASS:
        target = target_of(s, action)
        s.pieces[seat] ^= (0 if action == ENTER else 1 << action) | 1 << target
        victim = rival_on(s, seat, target)
        if victim >= 0:
            s.pieces[victim] ^= 1 << recounted(s, target, seat, victim)
    elif s.three_tries and s.throws + 1 < TRIES and needs_a_six(s):
        again = True
    s.mover, s.die = CHANCE, 0
    if s.pieces[seat] == GOAL:
        s.throws = 0
        finish(s, ALL_HOME, seat)
    elif again:
        s.mid_turn, s.throws = 1, s.throws + 1
    else:
        s.mid_turn, s.throws, s.turn = 0, 0, seat + 1 if seat + 1 < s.players else 0


@kernel
def chances(s: Board, out: Chances) -> None:
    for face in range(1, SIX + 1):
        add_chance(out, face, 1)


@kernel
def chance_key(s: Board) -> int:
    return pack_key(s.turn, s.turns // s.players, s.throws)


@kernel
def key(s: Board) -> int:
    """How many sixes came before makes no difference; how many tries does."""
    result = mix(s.die | s.turn << 3 | s.throws * needs_a_six(s) << 5)
    for seat in range(s.players):
        result = mix(result ^ s.pieces[seat])
    return result


@kernel
def progress(s: Board, seat: int) -> int:
    """Squares covered, entering included."""
    pieces, total = s.pieces[seat], 0
    while pieces:
        total += ctz(pieces) + 1
        pieces &= pieces - 1
    return total


@kernel
def scores(s: Board, out: Scores) -> None:
    for seat in range(s.players):
        out.of[seat] = progress(s, seat)
