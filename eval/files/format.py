"""What a file format declares, and what its reader hands over.

A format that belongs to a game is a module with a `FORMAT`, named after the files' suffix. The
game's line in the catalogue lists it, and it is imported when it is first needed.
"""

import importlib
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple, TextIO, TypeAlias

from ...rules import Game, State
from ...rules.core.messages import Translator
from ...rules.registry import GAMES, entries
from ..records import GameRecord
from .text import Lines

_ = Translator(__file__)

MAX_MOVES = 100_000
TOO_MANY_MOVES = _("a game may have at most {most:,} moves", most=MAX_MOVES)


class ReadOptions(NamedTuple):
    """What the caller knows of a file."""

    game: Game | None
    language: str


class LoadedGame(NamedTuple):
    record: GameRecord
    game: Game
    states: Sequence[State] = ()  # the record's, if reading it made them


class Heading(NamedTuple):
    """Enough to tell a game from the others in its file, as the file words it."""

    players: tuple[str, ...] = ()
    event: str = ""
    date: str = ""
    result: str = ""


class PendingGame(NamedTuple):
    """One game of a file, found but not yet replayed: a mistake in it does not spoil the next."""

    line: int
    load: Callable[[], LoadedGame]
    heading: Callable[[], Heading] = Heading


class PseudoMove(NamedTuple):
    """A move that files hold and the rules lack, such as a null move."""

    pattern: re.Pattern[str]
    play: Callable[..., State]  # from a state and the pattern's groups to the next state


Reader: TypeAlias = Callable[[Lines, ReadOptions], Iterator[PendingGame]]


class Writer(NamedTuple):
    write: Callable[[TextIO, Iterable[GameRecord]], None]
    running: re.Pattern[str] | None = None
    """The parts of a line that depend on the other games in the file, such as a game's number."""
    tells_searches: bool = False
    """Whether it writes each move's evaluation, depth and time, so that contests keep them."""


class FileFormat(NamedTuple):
    name: str
    read: Reader | None
    writer: Writer | None
    pseudo_move: PseudoMove | None = None
    signature: re.Pattern[str] | None = None
    """Found in such text and seldom in another format's. Pasted text has no suffix."""
    ply: Callable[[State], int] | None = None
    """The turns that its move numbers count before a start position."""
    beginnings: Callable[[str], re.Pattern[str]] | None = None
    """For a file's text, a pattern whose matches begin where a game surely does. It may miss some.
    A large book is cut there, so that only the openings that are played need be read."""


def each_line(text: str) -> re.Pattern[str]:
    """The `beginnings` of a format with a game on each line."""
    return re.compile("\n")


def format_modules(spec: str | None = None) -> dict[str, str]:
    """By suffix, the modules of one game's own formats, or of every game's."""
    return {
        "." + module.rpartition(".")[2]: module
        for entry in entries()
        if spec is None or entry.name == spec.partition(":")[0]
        for module in entry.formats
    }


def load_format(module: str) -> FileFormat:
    found: FileFormat = importlib.import_module(f"{GAMES}.{module}").FORMAT
    return found
