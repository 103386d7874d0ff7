"""What the games of one deal share: their start, their opening and their dice."""

from typing import NamedTuple

from ...rules import State


class Deal(NamedTuple):
    number: int
    seed: int  # for `next_chance`
    dice: int  # the same, for compiled code
    start: State
    position: str | None  # the start's text, unless it is the usual one
    opening: bytes  # packed actions
