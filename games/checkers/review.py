"""Reviewing checkers."""

from ...eval.reviews.plugins import Reviewing
from ..common.draughts.review import purpose

REVIEWING = Reviewing(odds_per_man=0.71, purpose=purpose)
