"""Whatever chooses a move."""

from .base import Agent
from .factory import make_agent

__all__ = ["Agent", "make_agent"]
