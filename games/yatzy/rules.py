"""Yatzy (rules: Wikipedia, "Yatzy").

Actions: 0-209 keep that hand (see `dice.hands`) and throw the other dice; 210-224 fill a box.
A chance outcome is the hand that the thrown dice show.
"""

import numpy as np

from ...rules.kit import CHANCE, Moves, add_each, kernel
from ..common.sheet.observation import Seen, observe_pad
from ..common.sheet.pad import FILL, Pad, add_keeps, empty_boxes, end_turn, fill, keep, throw
from .boxes import BEST, BOXES, MAXIMUM, POINTS

SHARES = (POINTS / BEST).astype(np.float32)


@kernel
def fillable(s: Pad) -> int:
    empty = empty_boxes(s, s.turn)
    return empty & -empty if s.forced else empty


@kernel
def legal(s: Pad, out: Moves) -> None:
    add_keeps(s, out)
    add_each(out, FILL, fillable(s))


@kernel
def apply(s: Pad, action: int) -> None:
    if s.mover == CHANCE:
        throw(s, action)
    elif action < FILL:
        keep(s, action)
    else:
        fill(s, s.turn, action - FILL, int(POINTS[s.dice, action - FILL]))
        end_turn(s)


@kernel
def observe(s: Pad, seat: int, out: Seen) -> None:
    observe_pad(s, seat, MAXIMUM, out)
    boxes = fillable(s) * (s.turn == seat)
    for box in range(BOXES):
        out.would_score[box] = np.float32(boxes >> box & 1) * SHARES[s.dice, box]
