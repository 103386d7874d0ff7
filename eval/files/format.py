"""What a file format declares, and what its reader hands over."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple, TextIO

from ...rules import Game, State
from ..records import GameRecord
from .text import Lines

MAX_MOVES = 100_000
TOO_MANY_MOVES = f"a game may have at most {MAX_MOVES:,} moves"
Writer = Callable[[TextIO, Iterable[GameRecord]], None]


class Wishes(NamedTuple):
    """What the caller knows of a file."""

    game: Game | None
    language: str


class Loaded(NamedTuple):
    record: GameRecord
    state: State  # after its last move


class Found(NamedTuple):
    """One game's text, not yet played: a mistake in it does not spoil the next."""

    line: int
    load: Callable[[], Loaded]


@dataclass(frozen=True)
class Format:
    name: str
    games: tuple[str, ...] | None
    """The ids of the games that it can hold; None for any."""
    read: Callable[[Lines, Wishes], Iterator[Found]] | None
    write: Writer | None

    def holds(self, spec: str) -> bool:
        return self.games is None or spec.partition(":")[0] in self.games
