"""Playing ludo as an amateur does: capture, get home, keep out of reach, else push the leader."""

from ...rules.games.ludo.moves import ENTER, RING, Board, recounted, rival_on
from ...rules.games.ludo.observation import threats
from ...rules.kit import Moves, Rng, kernel
from ..knowledge import Knowledge, Values

ENTERING = 10  # about what the wait for a 6 costs, in squares


@kernel
def risk(s: Board, square: int) -> float:
    """The squares that the mover can expect to lose by standing there."""
    return threats(s, s.turn, square) * (square + ENTERING) / 6


@kernel
def rate(s: Board, moves: Moves, values: Values, rng: Rng) -> None:
    for i in range(moves.count):
        origin = moves.items[i]
        if origin >= ENTER:  # entering and passing are never a choice
            continue
        target = origin + s.die
        value = risk(s, origin) - risk(s, target)
        if origin < RING:
            value += origin / 10 + 15 * (target >= RING)
        victim = rival_on(s, s.turn, target)
        if victim >= 0:
            value += (recounted(s, target, s.turn, victim) + ENTERING) / (s.players - 1)
        values.of[i] = value


KNOWLEDGE = Knowledge(rate)
