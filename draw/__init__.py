"""Turns a game's scene or sketch into something to look at. It knows no rules."""

from .lids import cover
from .page import to_json
from .pixels import to_pixels
from .svg import to_svg
from .terminal import coloured

__all__ = ["coloured", "cover", "to_json", "to_pixels", "to_svg"]
