"""Yatzy (rules: Wikipedia, "Yatzy").

Actions: 0-209 keep that hand (see `parts.dice`) and throw the other dice; 210-224 fill a box.
A chance outcome is the hand that the thrown dice show.
"""

from typing import Annotated

from ...kit import (
    CHANCE,
    NOBODY,
    Array,
    Chances,
    Common,
    Moves,
    Record,
    Scores,
    add,
    add_each,
    f32,
    finish,
    i8,
    i16,
    kernel,
    pack_key,
    popcount,
)
from ...parts.dice import COUNTS, DICE, FULL, PART_COUNT, PARTS, SIDES, SIZE, add_throws, together
from .boxes import BEST, BONUS, BOXES, FORCED_THRESHOLD, MAXIMUM, POINTS, THRESHOLD, UPPER

SEATS, THROWS = 6, 3
FILL = FULL
NUM_ACTIONS = FILL + BOXES
ALL_BOXES = (1 << BOXES) - 1
SHEETS_FULL = 1


class Sheet(Record):
    filled: i16  # a bit per box
    total: i16  # with the bonus
    upper: i8
    points: Annotated[Array[i8], BOXES]


class Pad(Common):
    sheets: Annotated[Array[Sheet], SEATS]
    dice: i16  # all five; or, before a throw, those kept
    throws: i8  # made in this turn
    turn: i8  # the seat that holds the dice
    forced: i8


@kernel
def threshold(s: Pad) -> int:
    return FORCED_THRESHOLD if s.forced else THRESHOLD


@kernel
def fillable(s: Pad, seat: int) -> int:
    empty = ALL_BOXES & ~s.sheets[seat].filled
    return empty & -empty if s.forced else empty


@kernel
def fill(s: Pad, seat: int, box: int, points: int) -> None:
    sheet = s.sheets[seat]
    sheet.filled |= 1 << box
    sheet.points[box] = points
    sheet.total += points
    if box < UPPER:
        sheet.total += BONUS * (sheet.upper < threshold(s) <= sheet.upper + points)
        sheet.upper += points


@kernel
def begin_turn(s: Pad, seat: int) -> None:
    s.mover, s.mid_turn, s.turn, s.dice, s.throws = CHANCE, 0, seat, 0, 0
    if s.sheets[seat].filled == ALL_BOXES:
        finish(s, SHEETS_FULL, NOBODY)


@kernel
def legal(s: Pad, out: Moves) -> None:
    if s.throws < THROWS:
        for i in range(int(PART_COUNT[s.dice])):
            add(out, int(PARTS[s.dice, i]))
    add_each(out, FILL, fillable(s, s.turn))


@kernel
def chances(s: Pad, out: Chances) -> None:
    add_throws(out, DICE - int(SIZE[s.dice]))


@kernel
def chance_key(s: Pad) -> int:
    return pack_key(s.turn, popcount(s.sheets[s.turn].filled), s.throws)


@kernel
def apply(s: Pad, action: int) -> None:
    if s.mover == CHANCE:
        s.mover, s.dice = s.turn, together(s.dice, action)
        s.throws += 1
    elif action < FILL:
        s.mover, s.mid_turn, s.dice = CHANCE, 1, action
    else:
        fill(s, s.turn, action - FILL, int(POINTS[s.dice, action - FILL]))
        begin_turn(s, (s.turn + 1) % s.players)


@kernel
def scores(s: Pad, out: Scores) -> None:
    for seat in range(s.players):
        out.of[seat] = s.sheets[seat].total


class SeenSheet(Record):
    empty: Annotated[Array[f32], BOXES]
    short_of_bonus: f32  # as a share of the usual threshold
    total: f32  # as a share of the maximum
    has_dice: f32
    seated: f32


class Seen(Record):
    at_least: Annotated[Array[f32], SIDES * DICE]  # for each face: one die, two dice...
    throws: Annotated[Array[f32], THROWS + 1]  # one-hot
    would_score: Annotated[Array[f32], BOXES]  # in each box open to my dice, as a share of its best
    ahead_of_par: f32  # in my upper boxes, where par just earns the bonus
    has_bonus: f32
    progress: f32
    forced: f32
    sheets: Annotated[Array[SeenSheet], SEATS]  # mine, then the others in order of play


@kernel
def observe(s: Pad, seat: int, out: Seen) -> None:
    for face in range(SIDES):
        for count in range(int(COUNTS[s.dice, face])):
            out.at_least[DICE * face + count] = 1
    out.throws[s.throws] = 1
    mine, goal = s.sheets[seat], threshold(s)
    boxes, par = fillable(s, seat) * (s.turn == seat), 0
    for box in range(BOXES):
        out.would_score[box] = (boxes >> box & 1) * int(POINTS[s.dice, box]) / int(BEST[box])
        par += (box + 1) * (box < UPPER) * (mine.filled >> box & 1)
    out.ahead_of_par = max(-1.0, min(1.0, (mine.upper - par * goal / 21) / 21))
    out.has_bonus = mine.upper >= goal
    out.progress = popcount(mine.filled) / BOXES
    out.forced = s.forced
    for i in range(s.players):
        other = (seat + i) % s.players
        sheet, seen = s.sheets[other], out.sheets[i]
        for box in range(BOXES):
            seen.empty[box] = ~sheet.filled >> box & 1
        seen.short_of_bonus = max(goal - sheet.upper, 0) / THRESHOLD
        seen.total = sheet.total / MAXIMUM
        seen.has_dice = s.turn == other
        seen.seated = 1
