"""Rami: the heuristic, and the shortlist of actions that its network rates."""

from collections.abc import Callable

from ....agents.kit import GameAI
from .heuristic import rate


def _shortlist() -> Callable[..., None]:
    from .shortlist import describe

    return describe


AI = GameAI(rate, shortlist=_shortlist, former_candidate_sizes=(32,))
