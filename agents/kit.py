"""All that a game's plug-ins are written with. `docs/adding-a-game.md` shows how."""

from ..models.forward import Floats
from ..rules.jit import address
from .base import Agent
from .plugins import ActionValues, EngineScorer, GameAI, each_action
from .search.alphabeta.features import FULL_WEIGHT, Features, FeatureSet, piece_squares
from .search.alphabeta.hooks import (
    FORCING,
    QUIET,
    THREATENED,
    VALUE_NONE,
    VALUE_WIN,
    LargeTable,
    MinimaxHooks,
    Pruning,
    Tablebase,
)
from .search.expectimax.value_network import (
    ValueEncoding,
    ValueNetwork,
    logistic,
    network_output,
    run_network,
)
from .search.expectimax.values import SeatValue, Values
from .shortlist import MAX_CANDIDATES

__all__ = [
    "FORCING", "FULL_WEIGHT", "MAX_CANDIDATES", "QUIET", "THREATENED", "VALUE_NONE", "VALUE_WIN",
    "ActionValues", "Agent", "EngineScorer", "FeatureSet", "Features", "Floats", "GameAI",
    "LargeTable", "MinimaxHooks", "Pruning", "SeatValue", "Tablebase", "ValueEncoding",
    "ValueNetwork", "Values", "address", "each_action", "logistic", "network_output",
    "piece_squares", "run_network",
]  # fmt: skip
