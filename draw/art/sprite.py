"""Equipment is drawn once, about the origin and at a size of its own, then scaled into place."""

from collections.abc import Callable
from typing import NamedTuple


class Print(NamedTuple):
    """All that one piece of equipment's drawing depends on."""

    face: str
    colour: str
    style: str
    language: str


class Sprite(NamedTuple):
    draw: Callable[[Print], str]
    width: float = 100
    height: float = 100
    round: bool = False
