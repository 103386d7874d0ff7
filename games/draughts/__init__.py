"""International draughts (rules: FMJD, Annex 1). White is seat 0."""

from ...rules.kit import Kernels, Translator
from ..common.draughts import rules
from ..common.draughts.board import Board, key
from ..common.draughts.family import DEFEATS, DraughtsFamily
from ..common.draughts.grid import INTERNATIONAL
from ..common.draughts.observation import observer
from . import draws

_ = Translator(__file__)


class Draughts(DraughtsFamily):
    grid = INTERNATIONAL
    kernels = Kernels(
        legal=rules.legal,
        apply=draws.apply,
        observe=observer(grid, draws.PLIES_TO_DRAW),
        key=key,
        draw_rule=draws.draw_rule,
    )
    num_actions = grid.num_actions
    endings = {
        **DEFEATS,
        rules.KINGS_ONLY: _("50 plies without a capture or a man's move"),
        draws.LONE_KING: _("a lone king held out"),
    }
    typing_help = _(
        "Type the square that a piece leaves and the one where it stops: 32-28, or 28x19.\n"
        "Where two captures share both, add the squares on the way: 4x27x38x15."
    )
    levels = {
        "child": "minimax:depth=1,noise=250,oversight=52",
        "beginner": "minimax:depth=1,noise=135,oversight=25",
        "casual": "heuristic",
        "club": "minimax:depth=2,noise=50,oversight=9",
        "expert": "minimax:nodes=170,oversight=6",
        "master": "minimax:seconds=1",
    }

    def read_position(self, text: str) -> Board:
        s = super().read_position(text)
        draws.start_countdown(s)
        return s

    def ai(self) -> object:
        from .ai import AI

        return AI
