"""What a network sees. Each pair is the seat's own, then the rival's."""

from typing import Annotated

import numpy as np

from ...rules.kit import Array, Record, f32, kernel
from .board import BAR, CHECKERS, OFF, pips
from .rules import DOUBLED, MAY_DOUBLE, OPENING, Board, cube_in_play

STACKS = np.array(
    [[n > 0, n > 1, n > 2, max(n - 3, 0) / (CHECKERS - 3)] for n in range(CHECKERS + 1)], np.float32
)


class Seen(Record):
    # Per side, for its own points 1 to 24 and its bar: one checker or more, two, three, the rest.
    points: Annotated[Array[f32], 2 * BAR * 4]
    off: Annotated[Array[f32], 2]
    pips: Annotated[Array[f32], 2]
    on_roll: Annotated[Array[f32], 2]
    dice: Annotated[Array[f32], 6]  # the faces left to play
    dice_left: f32
    may_double: f32
    doubled: f32
    cube_in_play: f32
    cube: f32  # 0, 1/2, 3/4 ... for 1, 2, 4 ...
    owns_cube: Annotated[Array[f32], 2]
    nearness: Annotated[Array[f32], 2]  # 1 / points still needed; 0 without a match
    crawford: f32


@kernel
def observe(s: Board, seat: int, out: Seen) -> None:
    for i in range(2):
        who = seat ^ i
        side = s.sides[who]
        for point in range(BAR):
            count, at = side.on[point + 1], 4 * (BAR * i + point)
            one, two, three, rest = (
                STACKS[count, 0],
                STACKS[count, 1],
                STACKS[count, 2],
                STACKS[count, 3],
            )
            out.points[at], out.points[at + 1] = one, two
            out.points[at + 2], out.points[at + 3] = three, rest
        out.off[i] = side.on[OFF] / CHECKERS
        out.pips[i] = pips(side) / (CHECKERS * BAR)
        out.on_roll[i] = s.turn == who and s.phase != OPENING
        out.owns_cube[i] = s.owner == who
        out.nearness[i] = 1 / (s.target - s.score[who]) if s.target else 0.0
    for face in range(6):
        out.dice[face] = s.high == face + 1 or s.low == face + 1
    out.dice_left = s.left / 4
    out.may_double = s.phase == MAY_DOUBLE
    out.doubled = s.phase == DOUBLED
    out.cube_in_play = cube_in_play(s)
    out.cube = 1 - 1 / (1 << s.doubles)
    out.crawford = s.crawford
