"""The score sheet, with the dice beside it."""

from ...kit import OVER, Ink, Sketch
from ...parts.dice import DIE_HEIGHT, DIE_WIDTH, FACES, FULL, draw_die
from .boxes import BONUS, BOXES, NAMES, POINTS, UPPER
from .moves import THROWS, Pad, fillable, threshold

LABELS = 22
SHORT = ("1s", "2s", "3s", "4s", "5s", "6s", "p", "2p", "3k", "4k", "ss", "ls", "fh", "ch", "y")
# Rows: the heading, a rule, the upper boxes, their sum, the bonus, a rule, the rest, a rule.
SUM_ROW, BONUS_ROW, TOTAL_ROW = UPPER + 2, UPPER + 3, BOXES + 6


def _row(box: int) -> int:
    return box + (2 if box < UPPER else 5)


def sketch(s: Pad) -> Sketch:
    out = Sketch()
    edge = LABELS + 5 * s.players
    for row in (1, BONUS_ROW + 1, TOTAL_ROW - 1):
        out.put(row, 1, "─" * edge, "faint")
    for box, name in enumerate(NAMES):
        out.put(_row(box), 1, SHORT[box], "faint")
        out.put(_row(box), 4, name.capitalize())
    out.put(SUM_ROW, 4, "Sum", "faint")
    out.put(BONUS_ROW, 4, f"Bonus from {threshold(s)}", "faint")
    out.put(TOTAL_ROW, 4, "Total", "strong")
    for seat in range(s.players):
        _column(out, s, seat)
    if s.mover != OVER:
        _dice(out, s, edge + 3)
    return out


def _column(out: Sketch, s: Pad, seat: int) -> None:
    def put(row: int, text: object, ink: Ink = "plain") -> None:
        out.put(row, LABELS + 5 * seat, f"{text:>4}", ink)

    sheet, playing = s.sheets[seat], s.mover != OVER and s.turn == seat
    put(0, f"{'>' * playing}P{seat + 1}", "cyan" if playing else "strong")
    for box in range(BOXES):
        if sheet.filled >> box & 1:
            put(_row(box), sheet.points[box])
        elif s.mover == seat and fillable(s, seat) >> box & 1:
            points = POINTS[s.dice, box]
            out.put(
                _row(box), LABELS + 5 * seat, f"({points})".rjust(5), "green" if points else "faint"
            )
        else:
            put(_row(box), "·", "faint")
    settled = sheet.upper >= threshold(s) or all(sheet.filled >> box & 1 for box in range(UPPER))
    put(SUM_ROW, sheet.upper, "faint")
    put(BONUS_ROW, BONUS * (sheet.upper >= threshold(s)) if settled else "·")
    put(TOTAL_ROW, sheet.total, "strong")


def _dice(out: Sketch, s: Pad, left: int) -> None:
    thrown = s.dice >= FULL
    status = f"throw {s.throws} of {THROWS}" if thrown else "about to throw"
    out.put(0, left, f"P{s.turn + 1}, {status}", "strong")
    across = min(3, (80 - left) // (DIE_WIDTH + 1))
    for i, face in enumerate(FACES[s.dice]):
        row, column = 2 + (DIE_HEIGHT + 1) * (i // across), left + (DIE_WIDTH + 1) * (i % across)
        draw_die(out, row, column, face)
        out.put(row + DIE_HEIGHT, column + DIE_WIDTH // 2, str(face), "faint")
    if thrown:
        out.put(TOTAL_ROW, left, "(n): what they'd score", "faint")
