"""Reviewing draughts."""

from ...eval.reviews.plugins import Reviewing, Thresholds
from ..common.draughts.review import purpose

REVIEWING = Reviewing(Thresholds(0.08, 0.15, 0.22), odds_per_man=1.44, purpose=purpose)
