"""Playing chess: an amateur's habits, and what the search needs."""

from ...alphabeta.evaluator import Evaluator, Pruning
from ...knowledge import Knowledge
from .amateur import rate
from .evaluation import evaluate
from .features import ENCODING
from .tactics import balance, forces, pass_turn, unsettled, urgency, urgent_moves

__all__ = ["KNOWLEDGE"]

PRUNING = Pruning(reduction=100, surplus=80, futility=55, singular=2, checks=1)
KNOWLEDGE = Knowledge(
    rate,
    Evaluator(
        evaluate, urgency, unsettled, urgent_moves, balance, forces, pass_turn, PRUNING, ENCODING
    ),
)
