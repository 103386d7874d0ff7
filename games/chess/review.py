"""Reviewing chess: what a lead is worth, and what a move does, as a coach would put it."""

import chess

from ...eval.reviews.plugins import Reviewing, Thresholds
from ...rules import State
from ...rules.interface import last_action
from ...rules.kit import Translator
from .board import BISHOP, KING, KNIGHT, PAWN, QUEEN, ROOK

_ = Translator(__file__)

WORTH = {PAWN: 1, KNIGHT: 3, BISHOP: 3, ROOK: 5, QUEEN: 9, KING: 100}
# Whole phrases, since in French the article agrees with the man.
THE = {
    PAWN: _("a pawn"), KNIGHT: _("the knight"), BISHOP: _("the bishop"), ROOK: _("the rook"),
    QUEEN: _("the queen"), KING: _("the king"),
}  # fmt: skip
CENTRE = chess.D4, chess.E4, chess.D5, chess.E5


def purpose(before: State, after: State) -> str:
    board = chess.Board(before.position)
    move = board.parse_san(before.notation(last_action(after)))
    (later := board.copy()).push(move)
    return _tactic(board, move, later) or _plan(board, move)


def _tactic(board: chess.Board, move: chess.Move, later: chess.Board) -> str:
    if move.promotion:
        return _("promotes a pawn")
    if board.is_capture(move):
        return _("takes {man}", man=THE[board.piece_type_at(move.to_square) or PAWN])
    if board.is_check():
        return _("gets out of check")
    is_safe = not _hangs(later, move.to_square)
    attacked = later.attacks(move.to_square) & later.occupied_co[later.turn]
    targets = sorted(
        (_kind(later, square) for square in attacked if _is_threatened(later, move, square)),
        reverse=True,
    )
    if is_safe and len(targets) > 1:
        return _("forks {first} and {second}", first=THE[targets[0]], second=THE[targets[1]])
    if later.is_check():
        return _("gives check")
    if _has_mate(_passed(board)) and not _has_mate(later):
        return _("stops a mate")
    if _has_mate(_passed(later)):
        return _("threatens mate")
    if is_safe and _hangs(board, move.from_square) and _kind(board, move.from_square) != PAWN:
        return _("saves {man}", man=THE[_kind(board, move.from_square)])
    return _("attacks {man}", man=THE[targets[0]]) if is_safe and targets else ""


def _plan(board: chess.Board, move: chess.Move) -> str:
    kind = _kind(board, move.from_square)
    at_home = chess.square_rank(move.from_square) == (0 if board.turn else 7)
    if board.is_castling(move):
        return _("shelters the king")
    if kind in (KNIGHT, BISHOP) and at_home and board.fullmove_number <= 15:
        return _("develops {man}", man=THE[kind])
    if kind == PAWN and move.to_square in CENTRE and board.fullmove_number <= 15:
        return _("claims the centre")
    old, new = (chess.BB_FILES[chess.square_file(at)] for at in (move.from_square, move.to_square))
    if kind == ROOK and board.pawns & old and not board.pawns & new:
        return _("takes an open file")
    return ""


def _kind(board: chess.Board, square: int) -> int:
    return board.piece_type_at(square) or PAWN


def _hangs(board: chess.Board, square: int) -> bool:
    """Whether the man there is attacked by a lesser one, or attacked and not defended."""
    owner = bool(board.color_at(square))
    attackers = [WORTH[_kind(board, each)] for each in board.attackers(not owner, square)]
    if not attackers:
        return False
    return min(attackers) < WORTH[_kind(board, square)] or not board.attackers(owner, square)


def _is_threatened(later: chess.Board, move: chess.Move, square: int) -> bool:
    is_greater = WORTH[_kind(later, square)] > WORTH[_kind(later, move.to_square)]
    return is_greater or _kind(later, square) == KING or not later.attackers(later.turn, square)


def _passed(board: chess.Board) -> chess.Board:
    (other := board.copy()).push(chess.Move.null())
    return other


def _has_mate(board: chess.Board) -> bool:
    for move in list(board.legal_moves):
        board.push(move)
        mates = board.is_checkmate()
        board.pop()
        if mates:
            return True
    return False


# The least loss that is named is 0.6 of a pawn in a level game, much as at Lichess.
REVIEWING = Reviewing(Thresholds(0.08, 0.15, 0.22), odds_per_man=0.54, purpose=purpose)
