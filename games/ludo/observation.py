"""The board from one seat's side. Squares are counted from its start, as its actions are."""

from typing import Annotated

from ...rules.jit.bit_planes import write_bits
from ...rules.kit import Array, Record, ctz, f32, kernel, popcount
from ..common.race.board import SEATS, SIX, covered
from .rules import (
    ARM,
    GOAL,
    ON_RING,
    PIECES,
    RING,
    SQUARES,
    TRIES,
    Board,
    free_to_move,
    in_yard,
    needs_a_six,
    recounted,
)

FULL_PROGRESS = sum(range(RING + 1, SQUARES + 1))


@kernel
def threats(s: Board, seat: int, square: int) -> int:
    """How many rivals' pieces could land on this seat's square with one roll."""
    count = 0
    for other in range(s.players if square < RING else 0):
        if other != seat:
            there = recounted(s, square, seat, other)
            count += popcount((s.pieces[other] & ON_RING) << SIX >> there & (1 << SIX) - 1)
            count += there == 0 and in_yard(s, other) > 0
    return count


class SeenArm(Record):
    squares: Annotated[Array[f32], SQUARES]  # the ring as I count it, then its own goal
    in_yard: f32
    in_goal: f32
    progress: f32
    has_die: f32
    seated: f32


class Seen(Record):
    arms: Annotated[Array[SeenArm], SEATS]  # mine, then clockwise
    die: Annotated[Array[f32], SIX]
    # By the square of my piece: whether the die lets it capture, and how much safer it would be.
    captures: Annotated[Array[f32], RING]
    escapes: Annotated[Array[f32], RING]
    tries_used: f32
    three_tries: f32
    goal_jumps: f32


@kernel
def as_counted_by(s: Board, seat: int, other: int, squares: int) -> int:
    """Those of another seat's squares that are on the ring."""
    ring, turn = squares & ON_RING, recounted(s, 0, other, seat)
    return (ring & ON_RING >> turn) << turn | ring >> RING - turn


@kernel
def threatened(s: Board, seat: int) -> tuple[int, int]:
    """The squares on which `threats` counts at least one, and at least two."""
    once = twice = 0
    for other in range(s.players):
        reached, again = 1 * (in_yard(s, other) > 0), 0
        for die in range(1, SIX + 1):
            again |= reached & s.pieces[other] << die
            reached |= s.pieces[other] << die
        reached, again = (
            as_counted_by(s, seat, other, reached),
            as_counted_by(s, seat, other, again),
        )
        twice |= (again | once & reached) * (other != seat)
        once |= reached * (other != seat)
    return once, twice


@kernel
def observe(s: Board, seat: int, out: Seen) -> None:
    rivals = 0
    for other in range(s.players):
        arm, pieces = out.arms[recounted(s, 0, other, seat) // ARM], s.pieces[other]
        ring = as_counted_by(s, seat, other, pieces)
        write_bits(arm.squares, 0, ring | pieces & GOAL, SQUARES)
        arm.in_yard = in_yard(s, other) / PIECES
        arm.in_goal = popcount(pieces & GOAL) / PIECES
        arm.progress = covered(s, other) / FULL_PROGRESS
        arm.has_die = s.turn == other
        arm.seated = 1
        rivals |= ring * (other != seat)
    write_bits(out.die, 0, 1 << s.die >> 1, SIX)
    free = free_to_move(s) & ON_RING if s.mover == seat else 0
    write_bits(out.captures, 0, free & rivals >> s.die, RING)
    once, twice = threatened(s, seat)
    while free:
        square, target = ctz(free), ctz(free) + s.die
        safer = (
            (once >> square & 1)
            + (twice >> square & 1)
            - (once >> target & 1)
            - (twice >> target & 1)
        )
        out.escapes[square] = safer / 2
        free &= free - 1
    out.tries_used = s.throws * needs_a_six(s) / TRIES
    out.three_tries = s.three_tries
    out.goal_jumps = s.goal_jumps
