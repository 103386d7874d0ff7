"""The turn and the score pad. Each game says which boxes the dice may go in, and for how much.

Actions: 0-209 keep that hand (see `dice.hands`) and throw the other dice; from 210, they fill a
box. A chance outcome is the hand that the thrown dice show.
"""

from typing import Annotated

from ....rules.kit import (
    CHANCE,
    NOBODY,
    Array,
    Chances,
    Common,
    Moves,
    Record,
    Scores,
    finish,
    i8,
    i16,
    kernel,
    pack_key,
    popcount,
)
from ..dice.hands import DICE, FULL, PART_COUNT, PARTS, SIZE, add_throws, together
from .card import UPPER

SEATS, THROWS, MOST_BOXES = 6, 3, 15
FILL = FULL
SHEETS_FULL = 1


class Sheet(Record):
    filled: i16  # a bit per box
    total: i16  # with all bonuses
    upper: i8
    armed: i8  # whether five alike now earns the card's extra bonus
    extras: i8  # how many times it has
    points: Annotated[Array[i8], MOST_BOXES]


class Pad(Common):
    sheets: Annotated[Array[Sheet], SEATS]
    dice: i16  # all five; or, before a throw, those kept
    throws: i8  # made in this turn
    turn: i8  # the seat that holds the dice
    boxes: i8
    threshold: i8
    bonus: i8
    forced: i8  # whether the boxes are filled in order
    free_joker: i8


@kernel
def empty_boxes(s: Pad, seat: int) -> int:
    return (1 << s.boxes) - 1 & ~s.sheets[seat].filled


@kernel
def fill(s: Pad, seat: int, box: int, points: int) -> None:
    sheet = s.sheets[seat]
    sheet.filled |= 1 << box
    sheet.points[box] = points
    sheet.total += points
    if box < UPPER:
        sheet.total += s.bonus * (sheet.upper < s.threshold <= sheet.upper + points)
        sheet.upper += points


@kernel
def begin_turn(s: Pad, seat: int) -> None:
    s.mover, s.mid_turn, s.turn, s.dice, s.throws = CHANCE, 0, seat, 0, 0
    if not empty_boxes(s, seat):
        finish(s, SHEETS_FULL, NOBODY)


@kernel
def end_turn(s: Pad) -> None:
    begin_turn(s, s.turn + 1 if s.turn + 1 < s.players else 0)


@kernel
def add_keeps(s: Pad, out: Moves) -> None:
    """To an empty list. Copying the whole row is quicker than finding where to stop."""
    for i in range(1 << DICE):
        out.items[i] = PARTS[s.dice, i]
    out.count = int(PART_COUNT[s.dice]) * (s.throws < THROWS)


@kernel
def keep(s: Pad, hand: int) -> None:
    s.mover, s.mid_turn, s.dice = CHANCE, 1, hand


@kernel
def throw(s: Pad, hand: int) -> None:
    s.mover, s.dice = s.turn, together(s.dice, hand)
    s.throws += 1


@kernel
def chances(s: Pad, out: Chances) -> None:
    add_throws(out, DICE - int(SIZE[s.dice]))


@kernel
def chance_key(s: Pad) -> int:
    return pack_key(s.turn, popcount(s.sheets[s.turn].filled), s.throws)


@kernel
def scores(s: Pad, out: Scores) -> None:
    for seat in range(s.players):
        out.of[seat] = s.sheets[seat].total
