"""English checkers (rules: WCDF). Black is seat 0."""

from ...rules.kit import Kernels, Translator, kernel
from ..common.draughts import rules
from ..common.draughts.board import Board, key
from ..common.draughts.family import DEFEATS, DraughtsFamily
from ..common.draughts.grid import ENGLISH
from ..common.draughts.observation import observer
from ..common.draughts.rules import KINGS_ONLY

_ = Translator(__file__)
PLIES_TO_DRAW = 80


@kernel
def draw_rule(s: Board) -> int:
    return KINGS_ONLY if s.quiet >= PLIES_TO_DRAW else 0


class Checkers(DraughtsFamily):
    grid = ENGLISH
    kernels = Kernels(
        legal=rules.legal,
        apply=rules.apply,
        observe=observer(grid, PLIES_TO_DRAW),
        key=key,
        draw_rule=draw_rule,
    )
    num_actions = grid.num_actions
    endings = {**DEFEATS, KINGS_ONLY: _("80 plies without a capture or a man's move")}
    typing_help = _(
        "Type the square that a piece leaves and the one where it stops: 11-15, or 15x24.\n"
        "Where two captures share both, add the squares on the way: 2x9x18."
    )
    levels = {
        "child": "minimax:depth=1,noise=270,oversight=60",
        "beginner": "minimax:depth=1,noise=140,oversight=26",
        "casual": "heuristic",
        "club": "minimax:depth=2,noise=35,oversight=7",
        "expert": "minimax:nodes=260,oversight=4",
        "master": "minimax:seconds=1",
    }

    def ai(self) -> object:
        from .ai import AI

        return AI
