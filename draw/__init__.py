"""Turns a game's sketch into something to look at. It knows no rules."""

from .terminal import coloured

__all__ = ["coloured"]
