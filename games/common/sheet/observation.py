"""The dice and the sheets from one seat's side."""

from typing import Annotated

import numpy as np

from ....rules.jit.bit_planes import write_bits
from ....rules.kit import Array, Record, f32, kernel, popcount
from ..dice.hands import COUNTS, DICE, SIDES
from .card import THRESHOLD, UPPER
from .pad import MOST_BOXES, SEATS, THROWS, Pad, empty_boxes

AT_LEAST = ((1 << COUNTS.astype(int)) - 1 << DICE * np.arange(SIDES)).sum(
    axis=1
)  # by hand, as bits


class SeenSheet(Record):
    empty: Annotated[Array[f32], MOST_BOXES]
    short_of_bonus: f32  # as a share of the usual threshold
    total: f32  # as a share of the maximum
    has_dice: f32
    seated: f32


class Seen(Record):
    at_least: Annotated[Array[f32], SIDES * DICE]  # for each face: one die, two dice...
    throws: Annotated[Array[f32], THROWS + 1]  # one-hot
    would_score: Annotated[Array[f32], MOST_BOXES]  # in each box open to me, as a share of its best
    ahead_of_par: f32  # in my upper boxes, where par just earns the bonus
    has_bonus: f32
    progress: f32
    variant: f32  # forced order, or the free joker
    sheets: Annotated[Array[SeenSheet], SEATS]  # mine, then the others in order of play


@kernel
def observe_pad(s: Pad, seat: int, maximum: int, out: Seen) -> None:
    """All but `would_score`."""
    write_bits(out.at_least, 0, int(AT_LEAST[s.dice]), SIDES * DICE)
    out.throws[s.throws] = 1
    mine, par = s.sheets[seat], 0
    for box in range(UPPER):
        par += (box + 1) * (mine.filled >> box & 1)
    out.ahead_of_par = max(-1.0, min(1.0, (mine.upper - par * s.threshold / 21) / 21))
    out.has_bonus = mine.upper >= s.threshold
    out.progress = popcount(mine.filled) / s.boxes
    out.variant = s.forced | s.free_joker
    for i in range(s.players):
        other = seat + i - s.players * (seat + i >= s.players)
        sheet, seen = s.sheets[other], out.sheets[i]
        write_bits(seen.empty, 0, empty_boxes(s, other), MOST_BOXES)
        seen.short_of_bonus = max(s.threshold - sheet.upper, 0) / THRESHOLD
        seen.total = sheet.total / maximum
        seen.has_dice = s.turn == other
        seen.seated = 1
