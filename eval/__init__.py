"""Refereed matches and tournaments, their records and ratings."""

from .contests import match, read_results, tournament
from .records import Forfeit, GameRecord
from .results import Result, Standing

__all__ = ["Forfeit", "GameRecord", "Result", "Standing", "match", "read_results", "tournament"]
