"""Playing chess: an amateur's habits, and an evaluation for the search."""

from ...knowledge import Evaluator, Knowledge
from .amateur import rate
from .evaluation import evaluate
from .tactics import unsettled, urgency

__all__ = ["KNOWLEDGE"]

KNOWLEDGE = Knowledge(rate, Evaluator(evaluate, urgency, unsettled))
