"""What a network sees. Black's ranks are mirrored, as in the actions."""

from typing import Annotated

from ...rules.jit.bit_planes import write_bits
from ...rules.jit.primitives import reversed_bytes
from ...rules.kit import Array, Record, f32, kernel, popcount
from .board import KING, PAWN
from .rules import ANYWHERE, PLIES_TO_DRAW, Board


class Seen(Record):
    pieces: Annotated[Array[f32], 12 * 64]  # my pawns ... my king, then theirs
    counts: Annotated[Array[f32], 12]  # of each of those, in eighths
    castling: Annotated[Array[f32], 4]  # mine short and long, then theirs
    passant_file: Annotated[Array[f32], 8]
    my_turn: f32
    check: f32
    quiet: f32  # as a share of the limit


@kernel
def observe(s: Board, seat: int, out: Seen) -> None:
    for side in range(2):
        for kind in range(PAWN, KING + 1):
            plane, men = 6 * side + kind - PAWN, s.men[seat ^ side] & s.pieces[kind]
            out.counts[plane] = min(popcount(men), 8) / 8
            write_bits(out.pieces, 64 * plane, reversed_bytes(men) if seat else men, 64)
    for right in range(4):
        out.castling[right] = s.castling >> (right ^ 2 * seat) & 1
    out.passant_file[s.passant & 7] = s.passant != 0
    out.my_turn = s.mover == seat
    out.check = s.evasions != ANYWHERE
    out.quiet = min(s.quiet, PLIES_TO_DRAW) / PLIES_TO_DRAW
