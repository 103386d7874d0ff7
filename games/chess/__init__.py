"""Chess, or échecs."""

from collections.abc import Sequence

from ...rules.kit import Kernels, Rules, Sketch, Translator
from . import (
    actions,
    board,
    misclicks,
    notation,
    observation,
    position,
    rules,
    scene,
    sketch,
    structure,
    words,
)
from .rules import Board

_ = Translator(__file__)


class Chess(Rules[Board]):
    kernels = Kernels(
        legal=rules.legal,
        apply=rules.apply,
        observe=observation.observe,
        key=rules.key,
        draw_rule=rules.draw_rule,
    )
    num_actions = actions.NUM_ACTIONS
    repetitions = 3
    max_turns = 13_000  # the fifty-move rule always ends a game sooner
    endings = {
        rules.CHECKMATE: _("checkmate"),
        rules.STALEMATE: _("stalemate"),
        rules.NO_MATERIAL: _("insufficient material"),
        rules.FIFTY_MOVES: _("fifty-move rule"),
    }
    typing_help = _(
        "Type e4, Nf3, exd5 or Nbd2, or both squares: g1f3, Ng1-f3. Marks (x + #) are optional.\n"
        "Castle with O-O or O-O-O. Promote with e8=Q or e7e8q.\n"
        "K king, Q queen, R rook, B bishop, N knight; in French R, D, T, F, C."
    )
    write_position = staticmethod(position.write)
    scene = staticmethod(scene.scene)
    structure = staticmethod(structure.structure)
    levels = {
        "child": "minimax:depth=1,noise=210,oversight=42",
        "beginner": "minimax:depth=1,noise=135,oversight=25",
        "casual": "heuristic",
        "club": "minimax:nodes=200,oversight=4",
        "expert": "minimax:nodes=600,oversight=1",
        "master": "minimax:seconds=1",
    }

    def start(self) -> Board:
        return self.read_position(position.START)

    def read_position(self, text: str) -> Board:
        return position.read(self.blank(), text)

    def notation(self, s: Board, action: int) -> str:
        return notation.write(s, action)

    def notations(self, s: Board, packed: bytes) -> list[str]:
        from .san import write_line

        return write_line(self.machine.vtable, s, packed)

    def in_language(self, text: str, language: str) -> str:
        return notation.in_language(text, language)

    def read(self, s: Board, text: str, language: str) -> list[int]:
        return [notation.read(self, s, text, language)]

    def explain(self, s: Board, clicks: Sequence[str], picks: Sequence[str]) -> str:
        return misclicks.explain(self, s, clicks)

    def sketch(self, s: Board, seat: int) -> Sketch:
        return sketch.sketch(self, s, seat)

    def seat_name(self, seat: int) -> str:
        return words.SIDES[seat]

    def can_win(self, s: Board, seat: int) -> bool:
        import chess

        return not chess.Board(position.write(s)).has_insufficient_material(seat == board.WHITE)

    def prompt(self, s: Board) -> str:
        return _("Your move") if s.evasions == rules.ANYWHERE else _("Check! Your move")

    def ai(self) -> object:
        from .ai import AI

        return AI
