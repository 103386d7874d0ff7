"""Backgammon: an amateur's rules of thumb, and all that stands around its network."""

from typing import TYPE_CHECKING

from ....rules.games.backgammon.moves import Board
from ...knowledge import Knowledge
from .amateur import rate

if TYPE_CHECKING:
    from ...lookahead.judge import Valuation


def _valuation() -> "Valuation[Board]":
    from .valuation import VALUATION

    return VALUATION


KNOWLEDGE = Knowledge(rate, valuation=_valuation)
