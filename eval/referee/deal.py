"""What the games of one deal share: their start, their opening and their dice."""

from typing import NamedTuple, TypeAlias

from ...rules import State

Opening: TypeAlias = tuple[str, bytes]  # a start position, and packed actions from there


class Deal(NamedTuple):
    number: int
    seed: int  # for `next_chance`
    dice: int  # the same, for compiled code
    start: State
    position: str | None  # the start's text, unless it is the usual one
    opening: bytes  # packed actions
