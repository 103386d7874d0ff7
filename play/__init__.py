"""A person at the table: a `Sitting` holds the game, and `Terminal` is one face of it."""

from .sitting import Sitting, opponents_around
from .terminal import Terminal

__all__ = ["Sitting", "Terminal", "opponents_around"]
