"""The cross, with a yard in each corner and the die beside it."""

from ...kit import OVER, Sketch
from ...parts.dice import draw_die
from .moves import ARM, PIECES, RING, SEATS, Board, progress, start_of
from .notation import COLOURS, LETTERS, colour, squares_of

Cell = tuple[int, int]

SIDE, WIDTH, STEP = 11, 4, 5
PANEL = SIDE * STEP + 4

# Red's quarter, as (row, column); the others are the same, turned.
_TRACK = [(4, 0), (4, 1), (4, 2), (4, 3), (4, 4), (3, 4), (2, 4), (1, 4), (0, 4), (0, 5)]
_GOAL = [(5, 1), (5, 2), (5, 3), (5, 4)]
_YARD = [(1, 1), (1, 2), (2, 1), (2, 2)]


def _turned(cell: Cell, arm: int) -> Cell:
    """Where on the sketch a cell of Red's quarter lies for another arm."""
    row, column = cell
    for _ in range(arm):
        row, column = column, SIDE - 1 - row
    return 2 * row, 1 + STEP * column


def _cell(arm: int, square: int) -> Cell:
    if square >= RING:
        return _turned(_GOAL[square - RING], arm)
    return _turned(_TRACK[square % ARM], arm + square // ARM)


def _link(out: Sketch, one: Cell, other: Cell) -> None:
    """An arrow between two neighbouring squares."""
    row, column = min(one, other)
    if one[0] == other[0]:
        out.put(row, column + WIDTH, "→" if one < other else "←", "faint")
    else:
        out.put(row + 1, column + 2, "↓" if one < other else "↑", "faint")


def sketch(s: Board) -> Sketch:
    out = Sketch()
    for square in range(RING):
        paper = "light" if square % ARM else COLOURS[square // ARM]
        out.put(*_cell(0, square), f"{square:>3} ", "black", paper)
        _link(out, _cell(0, square), _cell(0, (square + 1) % RING))
    for arm in range(SEATS):
        _link(out, _cell(arm, RING - 1), _cell(arm, RING))
        for step in range(PIECES):
            out.put(*_cell(arm, RING + step), f" h{step + 1} ", "black", COLOURS[arm])
    for seat in range(s.players):
        _seat(out, s, seat)
    if s.mover != OVER:
        status = f"{colour(s, s.turn).title()} {'rolled' if s.die else 'to roll'}"
        out.put(0, PANEL, status, colour(s, s.turn))
    if s.die:
        draw_die(out, 1, PANEL, s.die)
    out.put(8, PANEL + 7, "home progress", "faint")
    return out


def _seat(out: Sketch, s: Board, seat: int) -> None:
    arm, squares = start_of(s, seat) // ARM, squares_of(s, seat)
    paint, name = COLOURS[arm], colour(s, seat).title()
    yard = sorted(_turned(cell, arm) for cell in _YARD)
    top, left = yard[0]
    out.put(top - 2, left - 1, f"{name} yard".center(2 * STEP + 1), paint)
    for row in range(top - 1, top + 4):
        out.put(row, left - 1, " " * (2 * STEP + 1), "black", paint)
    for i, letter in enumerate(LETTERS):
        out.put(*yard[i], " ·· ", "black", paint)
        cell = _cell(arm, squares[i]) if i < len(squares) else yard[i]
        out.put(*cell, f"({name[0]}{letter})", paint, "card")
    home = sum(square >= RING for square in squares)
    out.put(9 + seat, PANEL, f"{name:<7}{home:>2}/{PIECES}{progress(s, seat):>9}", paint)
