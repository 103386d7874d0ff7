"""Positions: `red=h4,12,0 blue=33 turn=blue die=4`, with squares named as in moves.

Pieces not listed are in the yard. Without `die` it has yet to be rolled. `throws=N` counts the
rolls already played in this turn.
"""

from ...kit import BadPosition, finish, quoted, read_fields, read_number
from .moves import ALL_HOME, GOAL, PIECES, SIX, TRIES, Board, needs_a_six, rival_on
from .notation import colour, square_name, square_named, squares_of

MOST_THROWS = 999_999  # what a chance key can hold


def write(s: Board) -> str:
    fields = []
    for seat in range(s.players):
        names = ",".join(square_name(s, seat, square) for square in squares_of(s, seat))
        fields.append(f"{colour(s, seat)}={names or '-'}")
    fields.append(f"turn={colour(s, s.turn)}")
    fields += [f"{name}={value}" for name, value in (("die", s.die), ("throws", s.throws)) if value]
    return " ".join(fields)


def read(s: Board, text: str) -> Board:
    """Fill a record that has no pieces yet."""
    colours: list[str] = [colour(s, seat) for seat in range(s.players)]
    fields = read_fields(text.casefold(), (*colours, "turn"), ("die", "throws"))
    for seat, name in enumerate(colours):
        _place(s, seat, fields[name])
    if fields["turn"] not in colours:
        raise BadPosition(f"turn must be {' or '.join(colours)}")
    s.turn = colours.index(fields["turn"])
    if home := [seat for seat in range(s.players) if s.pieces[seat] == GOAL]:
        if len(home) > 1 or "die" in fields or "throws" in fields:
            raise BadPosition(f"{colours[home[0]]} is all home, so nobody can have played on")
        s.turn = home[0]
        finish(s, ALL_HOME, s.turn)
        return s
    # A 6 would have left a piece on the ring, so a seat that needs one has only used tries.
    most = (TRIES - 1) * s.three_tries if needs_a_six(s) else MOST_THROWS
    s.throws = read_number(fields.get("throws", "0"), "here, throws", 0, most)
    s.mid_turn = s.throws > 0
    if "die" in fields:
        s.mover, s.die = s.turn, read_number(fields["die"], "die", 1, SIX)
    return s


def _place(s: Board, seat: int, text: str) -> None:
    names = [] if text in ("", "-") else text.split(",")
    if len(names) > PIECES:
        raise BadPosition(f"{colour(s, seat)} has {len(names)} pieces; a colour has {PIECES}")
    for name in names:
        if (square := square_named(s, seat, name)) is None:
            raise BadPosition(f"{quoted(name)} is not a square: they are 0 to 39, and h1 to h4")
        if s.pieces[seat] >> square & 1 or rival_on(s, seat, square) >= 0:
            raise BadPosition(f"square {name} holds two pieces")
        s.pieces[seat] |= 1 << square
