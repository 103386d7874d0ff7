"""Positions: `p1=ones:3,full_house:28 p2=chance:22 dice=1,3,3,5,6 throws=1`.

Each seat lists its filled boxes, which also tells whose turn it is. Without `dice` and `throws`
the turn has yet to begin; fewer than five dice are those kept for the next throw.
"""

from ...kit import CHANCE, OVER, BadPosition, popcount, quoted, read_fields, read_number
from ...parts.dice import FULL, read_hand, write_hand
from .boxes import BEST, BOXES, NAMES, POINTS
from .moves import THROWS, Pad, Sheet, begin_turn, fill
from .notation import boxes_named


def write(s: Pad) -> str:
    sheets = " ".join(f"p{seat + 1}={_written(s.sheets[seat])}" for seat in range(s.players))
    return f"{sheets} dice={write_hand(s.dice, ',')} throws={s.throws}" if s.throws else sheets


def _written(sheet: Sheet) -> str:
    boxes = (box for box in range(BOXES) if sheet.filled >> box & 1)
    return ",".join(f"{NAMES[box].replace(' ', '_')}:{sheet.points[box]}" for box in boxes) or "-"


def read(s: Pad, text: str) -> Pad:
    """Fill a blank record."""
    seats = [f"p{seat + 1}" for seat in range(s.players)]
    fields = read_fields(text, seats, ("dice", "throws"))
    for seat, key in enumerate(seats):
        _read_sheet(s, seat, fields[key])
    counts = [popcount(s.sheets[seat].filled) for seat in range(s.players)]
    if counts != sorted(counts, reverse=True) or counts[0] > counts[-1] + 1:
        raise BadPosition(f"seats fill a box each in turn, so they cannot have filled {counts}")
    begin_turn(s, counts.index(counts[-1]))
    dice = read_hand(fields.get("dice", ""))
    if dice is None:
        raise BadPosition("dice must be at most five faces from 1 to 6, as in dice=1,3,3,5,6")
    least, most = int(dice > 0), THROWS - (dice < FULL)
    throws = read_number(fields.get("throws", str(least)), "with those dice, throws", least, most)
    if throws:
        if s.mover == OVER:
            raise BadPosition("every box is filled, so leave out dice and throws")
        s.dice, s.throws = dice, throws
        s.mover, s.mid_turn = (s.turn, throws > 1) if dice >= FULL else (CHANCE, 1)
    return s


def _read_sheet(s: Pad, seat: int, text: str) -> None:
    for entry in filter(None, text.split(",")) if text != "-" else ():
        name, _, number = entry.partition(":")
        if len(boxes := boxes_named(name)) != 1:
            raise BadPosition(f"{quoted(entry)} is not a box and its points, such as two_pairs:18")
        (box,) = boxes
        if s.sheets[seat].filled >> box & 1:
            raise BadPosition(f"p{seat + 1} has {NAMES[box]} twice")
        points = read_number(number, NAMES[box], 0, int(BEST[box]))
        if points not in POINTS[FULL:, box]:
            raise BadPosition(f"no dice score {points} in {NAMES[box]}")
        fill(s, seat, box, points)
    if s.forced and s.sheets[seat].filled & s.sheets[seat].filled + 1:
        raise BadPosition(f"p{seat + 1} has skipped a box, but forced play fills them in order")
