"""The rules of every game, behind one interface: `load`, `State` and `View`."""

from .core.conformance import check
from .core.errors import BadPosition, CoffretError, IllegalMove
from .core.game import Game
from .core.perft import perft
from .core.records import CHANCE, OVER
from .core.state import Outcome, State
from .core.view import Clock, View
from .registry import catalogue, load

__all__ = [
    "CHANCE",
    "OVER",
    "BadPosition",
    "Clock",
    "CoffretError",
    "Game",
    "IllegalMove",
    "Outcome",
    "State",
    "View",
    "catalogue",
    "check",
    "load",
    "perft",
]
