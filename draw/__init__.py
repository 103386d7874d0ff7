"""Turns a game's scene or sketch into something to look at. It knows no rules."""

from .pixels import to_pixels
from .svg import to_svg

__all__ = ["to_pixels", "to_svg"]
