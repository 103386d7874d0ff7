"""English checkers (rules: WCDF). Black is seat 0."""

from ...kit import Kernels, kernel
from ...parts.draughts import moves
from ...parts.draughts.board import Board, key
from ...parts.draughts.family import DEFEATS, DraughtsFamily
from ...parts.draughts.grid import ENGLISH
from ...parts.draughts.moves import KINGS_ONLY
from ...parts.draughts.observation import observer

PLIES_TO_DRAW = 80


@kernel
def draw_rule(s: Board) -> int:
    return KINGS_ONLY if s.quiet >= PLIES_TO_DRAW else 0


class Checkers(DraughtsFamily):
    grid = ENGLISH
    kernels = Kernels(
        legal=moves.legal,
        apply=moves.apply,
        observe=observer(grid, PLIES_TO_DRAW),
        key=key,
        draw_rule=draw_rule,
    )
    num_actions = grid.num_actions
    endings = {**DEFEATS, KINGS_ONLY: "80 plies without a capture or a man's move"}
    typing_help = (
        "Type the square that a piece leaves and the one where it stops: 11-15, or 15x24.\n"
        "Where two captures share both, add the squares on the way: 2x9x18."
    )
