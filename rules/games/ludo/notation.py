"""Moves: `12-16`, `12x16` for a capture, `38-h2` into the goal, `enter` and `pass`.

So that everyone names a square alike, the ring is numbered 0-39 from Red's start. A seat's pieces
are lettered a to d from the furthest on; a letter, or the square of departure, is enough to type.
"""

import re
from typing import Literal

from ...kit import IllegalMove, Rules, squeezed
from .moves import (
    ARM,
    ENTER,
    PASS,
    RING,
    SIX,
    SQUARES,
    Board,
    free_to_move,
    in_yard,
    recounted,
    rival_on,
    start_of,
    target_of,
)

Colour = Literal["red", "green", "blue", "yellow"]
COLOURS: tuple[Colour, ...] = ("red", "green", "blue", "yellow")  # by arm of the cross
LETTERS = "abcd"
_WORDS = dict.fromkeys(("enter", "e", "in", "out", "yard", "entrer", "sortir"), ENTER)
_WORDS |= dict.fromkeys(("pass", "p", "passe", "passer"), PASS)
_MOVE = re.compile(r"(h[1-4]|[0-9]{1,2})(?:(?:->|[-x:/> ])(h[1-4]|[0-9]{1,2})[x*]?)?")


def colour(s: Board, seat: int) -> Colour:
    return COLOURS[start_of(s, seat) // ARM]


def square_name(s: Board, seat: int, square: int) -> str:
    return str(recounted(s, square, seat, 0)) if square < RING else f"h{square - RING + 1}"


def square_named(s: Board, seat: int, name: str) -> int | None:
    return next((at for at in range(SQUARES) if square_name(s, seat, at) == name), None)


def squares_of(s: Board, seat: int) -> list[int]:
    """Where the pieces that have left the yard stand, in the order of their letters."""
    return [square for square in reversed(range(SQUARES)) if s.pieces[seat] >> square & 1]


def write(s: Board, action: int) -> str:
    if action in (ENTER, PASS):
        return "enter" if action == ENTER else "pass"
    target = target_of(s, action)
    mark = "x" if rival_on(s, s.turn, target) >= 0 else "-"
    return f"{square_name(s, s.turn, action)}{mark}{square_name(s, s.turn, target)}"


def with_letter(s: Board, action: int) -> str:
    squares = squares_of(s, s.turn)
    letter = LETTERS[len(squares) if action == ENTER else squares.index(action)]
    return f"{letter} ({write(s, action)})"


def read(rules: Rules[Board], s: Board, text: str) -> int:
    def refuse(why: str) -> IllegalMove:
        choices = [write(s, a) if a == PASS else with_letter(s, a) for a in actions[::-1]]
        return IllegalMove(f"{why}; play {' or '.join(choices)}")

    actions, squares = rules.machine.actions(s), squares_of(s, s.turn)
    word = squeezed(text)
    piece = re.fullmatch(f"{colour(s, s.turn)[0]}?([a-d])", word.strip("()"))
    move = _MOVE.fullmatch(word) or _MOVE.fullmatch(text.casefold())
    if word in _WORDS or (piece and LETTERS.index(piece[1]) >= len(squares)):
        action = _WORDS.get(word, ENTER)
        if action not in actions:
            raise refuse("a legal move must be played" if action == PASS else _why_not_enter(s))
        return action
    if piece:
        origin = squares[LETTERS.index(piece[1])]
    elif not move:
        raise rules.refusal(s, text, "is not a piece's letter, or a move such as 12-16")
    elif (named := square_named(s, s.turn, move[1])) is None or named not in squares:
        raise refuse(f"you have no piece on {move[1]}")
    else:
        origin = named
    # The last square shares its number with ENTER.
    if origin == ENTER or origin not in actions:
        raise refuse(_why_not_move(s, origin, actions))
    if move and move[2] and move[2] != (target := square_name(s, s.turn, origin + s.die)):
        raise refuse(f"a {s.die} takes that piece to {target}, not {move[2]}")
    return origin


def _why_not_enter(s: Board) -> str:
    if not in_yard(s, s.turn):
        return "your yard is empty"
    return "only a 6 enters a piece" if s.die != SIX else "your own piece holds your start"


def _why_not_move(s: Board, origin: int, actions: list[int]) -> str:
    target = origin + s.die
    if target >= SQUARES:
        return f"a {s.die} would overshoot the goal"
    if s.pieces[s.turn] >> target & 1:
        return f"your own piece is on {square_name(s, s.turn, target)}"
    if not free_to_move(s) >> origin & 1:
        return "pieces may not jump in the goal"
    duty = "a 6 must enter a piece" if ENTER in actions else "the piece on your start must move off"
    return f"while your yard is not empty, {duty}"
