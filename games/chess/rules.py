"""Chess by the FIDE Laws, with claimable draws applied at once. White is seat 0.

Checks and pins are found once, as a turn begins. `targets` then gives one piece's legal moves,
which serves both to list them all and to stop at the first when testing for mate.
"""

from typing import Annotated

import numpy as np

from ...rules.core.records import ITEMS
from ...rules.jit import address
from ...rules.jit.shorts import write_selection
from ...rules.kit import (
    NOBODY,
    Array,
    Common,
    Moves,
    add,
    bit,
    ctz,
    finish,
    i8,
    i32,
    i64,
    kernel,
    lsr,
    mix,
    plus,
    popcount,
)
from .actions import SEATS_IDS, decode, underpromotion
from .board import (
    BETWEEN,
    BISHOP,
    DARK,
    DIAGONALS,
    END_RANKS,
    FALLING,
    KING,
    KING_MOVES,
    KNIGHT,
    KNIGHT_MOVES,
    PAWN,
    PAWN_ATTACKS,
    QUEEN,
    RANK,
    RISING,
    ROOK,
    STRAIGHTS,
    attacks,
    bishop_attacks,
    rook_attacks,
)

CHECKMATE, STALEMATE, NO_MATERIAL, FIFTY_MOVES = 1, 2, 3, 4
PLIES_TO_DRAW = 100
ANYWHERE = -1
THIRD_RANK, SIXTH_RANK = 0xFF << 16, 0xFF << 40

KING_HOMES, ROOK_HOMES = (4, 4, 60, 60), (7, 0, 63, 56)  # for each castling right: K, Q, k, q
RIGHTS_LOST = np.array(
    [sum(1 << i for i in range(4) if a in (KING_HOMES[i], ROOK_HOMES[i])) for a in range(64)]
)

_KEYS = np.array([mix(i) for i in range(16 * 64)]).reshape(16, 64)
PIECE_KEYS, CASTLING_KEYS, PASSANT_KEYS = _KEYS[:14].reshape(2, 7, 64), _KEYS[14], _KEYS[15]
BLACK_KEY = mix(-1)


class Board(Common):
    """`quiet` is the halfmove clock."""

    men: Annotated[Array[i64], 2]  # by seat
    pieces: Annotated[Array[i64], 7]  # by kind, of both sides; 0 holds every piece
    placement: i64  # the Zobrist hash of the pieces
    evasions: i64  # where a piece other than the king must land: ANYWHERE unless in check
    pinned: i64
    passant_takers: i64  # the pawns that may legally take en passant
    kinds: Annotated[Array[i8], 64]  # by square; 0 if empty
    number: i32  # of the full move
    turn: i8  # the mover, kept once the game is over
    castling: i8  # bits for K, Q, k, q
    passant: i8  # the square passed over if a pawn may take there, else 0


@kernel
def toggle(s: Board, seat: int, kind: int, square: int) -> None:
    """Put a piece on an empty square, or lift it off."""
    s.men[seat] ^= bit(square)
    s.pieces[kind] ^= bit(square)
    s.pieces[0] ^= bit(square)
    s.kinds[square] ^= kind
    s.placement ^= int(PIECE_KEYS[seat, kind, square])


@kernel
def king_of(s: Board, seat: int) -> int:
    return ctz(s.pieces[KING] & s.men[seat])


@kernel
def attackers(s: Board, seat: int, square: int, occupied: int) -> int:
    """The pieces of `seat` that would attack a square if only `occupied` were on the board."""
    found = (
        int(PAWN_ATTACKS[1 - seat, square]) & s.pieces[PAWN]
        | int(KNIGHT_MOVES[square]) & s.pieces[KNIGHT]
        | int(KING_MOVES[square]) & s.pieces[KING]
        | bishop_attacks(square, occupied) & (s.pieces[BISHOP] | s.pieces[QUEEN])
        | rook_attacks(square, occupied) & (s.pieces[ROOK] | s.pieces[QUEEN])
    )
    return found & s.men[seat] & occupied


@kernel
def king_targets(s: Board, king: int) -> int:
    seat, others = s.turn, s.pieces[0] ^ bit(king)
    steps, found = int(KING_MOVES[king]) & ~s.men[seat], 0
    while steps:
        found |= (attackers(s, 1 - seat, ctz(steps), others) == 0) << ctz(steps)
        steps &= plus(steps, -1)
    rights = s.castling >> 2 * seat & 3 if s.evasions == ANYWHERE else 0
    while rights:
        step, rook = (1, king + 3) if rights & 1 else (-1, king - 4)
        clear = found & bit(king + step) and not others & int(BETWEEN[king, rook])
        if clear and not attackers(s, 1 - seat, king + 2 * step, others):
            found |= bit(king + 2 * step)
        rights &= rights - 1
    return found


@kernel
def allowed(s: Board, origin: int) -> int:
    """Where checks and pins let a piece other than the king land."""
    if not s.pinned & bit(origin):
        return s.evasions
    king = king_of(s, s.turn)
    for line in (RANK[king], STRAIGHTS[king] ^ RANK[king], RISING[king]):
        if line & bit(origin):
            return s.evasions & int(line)
    return s.evasions & int(FALLING[king])


@kernel
def pawn_targets(s: Board, origin: int) -> int:
    seat, free = s.turn, ~s.pieces[0]
    step = bit(origin + 8 - 16 * seat) & free
    leap = (lsr(step & SIXTH_RANK, 8) if seat else (step & THIRD_RANK) << 8) & free
    found = (int(PAWN_ATTACKS[seat, origin]) & s.men[1 - seat] | step | leap) & allowed(s, origin)
    return found | (s.passant_takers >> origin & 1) << s.passant


@kernel
def piece_targets(s: Board, kind: int, origin: int) -> int:
    return attacks(kind, s.turn, origin, s.pieces[0]) & ~s.men[s.turn] & allowed(s, origin)


@kernel
def targets(s: Board, kind: int, origin: int) -> int:
    """Where the mover's piece may legally go."""
    if kind == KING:
        return king_targets(s, origin)
    return pawn_targets(s, origin) if kind == PAWN else piece_targets(s, kind, origin)


@kernel
def add_moves(s: Board, out: Moves, origin: int, found: int) -> None:
    """Sixteen men cannot fill the list, so it needs no check."""
    write_selection(address(out) + ITEMS + 2 * out.count, SEATS_IDS[s.turn, origin], 0, found)
    out.count += popcount(found)


@kernel
def add_promotions(s: Board, out: Moves, origin: int, found: int) -> None:
    while found:
        add_moves(s, out, origin, bit(ctz(found)))
        for piece in range(3):
            add(out, underpromotion(origin, ctz(found)) + piece)
        found &= plus(found, -1)


@kernel
def legal(s: Board, out: Moves) -> None:
    men = s.men[s.turn] & s.pieces[PAWN]
    while men:
        found = pawn_targets(s, ctz(men))
        if found & END_RANKS:
            add_promotions(s, out, ctz(men), found)
        else:
            add_moves(s, out, ctz(men), found)
        men &= plus(men, -1)
    for kind in range(KNIGHT, KING):
        men = s.men[s.turn] & s.pieces[kind]
        while men:
            add_moves(s, out, ctz(men), piece_targets(s, kind, ctz(men)))
            men &= plus(men, -1)
    add_moves(s, out, king_of(s, s.turn), king_targets(s, king_of(s, s.turn)))


@kernel
def insufficient(s: Board) -> bool:
    """Whether the kings have only one knight, or only bishops of one colour, between them."""
    if s.pieces[PAWN] | s.pieces[ROOK] | s.pieces[QUEEN]:
        return False
    if s.pieces[KNIGHT]:
        return popcount(s.pieces[0]) == 3
    return s.pieces[BISHOP] & DARK == 0 or s.pieces[BISHOP] & ~DARK == 0


@kernel
def find_checks(s: Board) -> None:
    rivals, king = s.men[1 - s.turn], king_of(s, s.turn)
    checks = rivals & (
        int(KNIGHT_MOVES[king]) & s.pieces[KNIGHT]
        | int(PAWN_ATTACKS[s.turn, king]) & s.pieces[PAWN]
    )
    aimed = rivals & (
        int(DIAGONALS[king]) & (s.pieces[BISHOP] | s.pieces[QUEEN])
        | int(STRAIGHTS[king]) & (s.pieces[ROOK] | s.pieces[QUEEN])
    )
    s.pinned, s.evasions = 0, ANYWHERE
    while aimed:
        shields = int(BETWEEN[king, ctz(aimed)]) & s.pieces[0]
        checks |= 0 if shields else bit(ctz(aimed))
        s.pinned |= shields & ~rivals if popcount(shields) == 1 else 0
        aimed &= plus(aimed, -1)
    if checks:
        s.evasions = checks | int(BETWEEN[king, ctz(checks)]) if popcount(checks) == 1 else 0


@kernel
def begin_turn(s: Board, seat: int, passed: int) -> None:
    """`passed` is the square that a pawn's double step has just crossed, or 0."""
    s.mover, s.turn, s.passant, s.passant_takers = seat, seat, 0, 0
    find_checks(s)
    pawns = int(PAWN_ATTACKS[1 - seat, passed]) & s.pieces[PAWN] & s.men[seat] if passed else 0
    while pawns:  # two pawns leave one rank at once, so pins cannot tell whether this is safe
        left = s.pieces[0] ^ bit(ctz(pawns)) ^ bit(passed) ^ bit(passed ^ 8)
        if not attackers(s, 1 - seat, king_of(s, seat), left):
            s.passant = passed
            s.passant_takers |= bit(ctz(pawns))
        pawns &= plus(pawns, -1)
    men = s.men[seat] & ~s.pieces[KING]  # the king's moves cost most, so they are tried last
    while men:
        if targets(s, s.kinds[ctz(men)], ctz(men)):
            return
        men &= plus(men, -1)
    if targets(s, KING, king_of(s, seat)):
        return
    if s.evasions != ANYWHERE:
        finish(s, CHECKMATE, 1 - seat)
    else:
        finish(s, NO_MATERIAL if insufficient(s) else STALEMATE, NOBODY)
        s.drawn = 1


@kernel
def apply(s: Board, action: int) -> None:
    seat, passed = s.turn, 0
    origin, target, under = decode(seat, action)
    kind, taken = s.kinds[origin], s.kinds[target]
    s.quiet = 0 if taken or kind == PAWN else s.quiet + 1
    toggle(s, seat, kind, origin)
    if taken:
        toggle(s, 1 - seat, taken, target)
    if kind == PAWN:
        if bit(target) & END_RANKS:
            kind = under if under else QUEEN
        elif abs(target - origin) == 16:
            passed = origin + target >> 1
        elif target == s.passant:
            toggle(s, 1 - seat, PAWN, target ^ 8)
    elif kind == KING and abs(target - origin) == 2:
        toggle(s, seat, ROOK, origin + 3 if target > origin else origin - 4)
        toggle(s, seat, ROOK, origin + target >> 1)
    toggle(s, seat, kind, target)
    s.castling &= ~int(RIGHTS_LOST[origin] | RIGHTS_LOST[target])
    s.number += seat
    begin_turn(s, 1 - seat, passed)


@kernel
def draw_rule(s: Board) -> int:
    if insufficient(s):
        return NO_MATERIAL
    return FIFTY_MOVES if s.quiet >= PLIES_TO_DRAW else 0


@kernel
def key(s: Board) -> int:
    rights = int(CASTLING_KEYS[s.castling] ^ PASSANT_KEYS[s.passant])
    return s.placement ^ rights ^ (BLACK_KEY if s.turn else 0)
