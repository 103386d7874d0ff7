"""Captures, promotions and checks."""

from ....rules.games.chess.actions import decode
from ....rules.games.chess.board import END_RANKS, KING, PAWN, QUEEN
from ....rules.games.chess.moves import ANYWHERE, Board, attackers
from ....rules.kit import bit, ctz, kernel
from .weights import WORTH


@kernel
def gain(s: Board, origin: int, target: int) -> int:
    """The material that a move takes, or makes by queening."""
    taken = int(WORTH[s.kinds[target]])
    if s.kinds[origin] != PAWN:
        return taken
    if bit(target) & END_RANKS:
        return taken + int(WORTH[QUEEN] - WORTH[PAWN])
    return int(WORTH[PAWN]) if target == s.passant else taken


@kernel
def urgency(s: Board, action: int) -> int:
    """The most valuable victim first, by the least valuable attacker."""
    origin, target, under = decode(s.turn, action)
    won = int(WORTH[s.kinds[target]]) if under else gain(s, origin, target)
    return 10 * won - s.kinds[origin] if won else 0


@kernel
def unsettled(s: Board) -> int:
    return 1 * (s.evasions != ANYWHERE)


@kernel
def exchange(s: Board, seat: int, square: int, prize: int, occupied: int) -> int:
    """What `seat` wins by taking on a square, each side using its cheapest man or stopping."""
    takers = attackers(s, seat, square, occupied)
    for kind in range(PAWN, KING + 1):
        if takers & s.pieces[kind]:
            left = occupied ^ bit(ctz(takers & s.pieces[kind]))
            if kind == KING:
                return 0 if attackers(s, 1 - seat, square, left) else prize
            return max(0, prize - exchange(s, 1 - seat, square, int(WORTH[kind]), left))
    return 0


@kernel
def profit(s: Board, action: int) -> int:
    """What a capture or promotion nets once the recaptures are over; 0 for any other move."""
    origin, target, _ = decode(s.turn, action)
    won = gain(s, origin, target)
    if not won:
        return 0
    queens = s.kinds[origin] == PAWN and bit(target) & END_RANKS != 0
    risked = int(WORTH[QUEEN if queens else s.kinds[origin]])
    return won - exchange(s, 1 - s.turn, target, risked, s.pieces[0] ^ bit(origin))
