"""Reads the games of a file, in the format that its suffix names."""

import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TypeAlias

from ...rules import CoffretError, Game, load
from ...rules.core.error_messages import require_language
from ...rules.core.messages import Translator
from ..records import GameRecord
from .format import LoadedGame, PendingGame, ReadOptions
from .suffixes import READABLE, format_for
from .text import lines_of

_ = Translator(__file__)
OnError: TypeAlias = Callable[[CoffretError], object]


def read_games(
    path: str | os.PathLike[str],
    game: Game | str | None = None,
    *,
    language: str = "en",
    on_error: OnError | None = None,
) -> Iterator[GameRecord]:
    """The games of a file, one at a time, every move checked.

    `game` says which game it is, where the file does not, and is needed for a game of your own.
    `language` says which notation is meant, where the moves fit several. A game that cannot be
    read raises `CoffretError`, or is passed over after a call of `on_error`.
    """
    return (each.record for each in load_games(Path(path), game, language, on_error))


def load_games(
    path: Path, game: Game | str | None, language: str = "en", on_error: OnError | None = None
) -> Iterator[LoadedGame]:
    """Not a generator itself, so that a wrong argument shows at the call."""
    found = find_games(path, game, language)

    def games() -> Iterator[LoadedGame]:
        for pending in found:
            try:
                loaded = pending.load()
            except CoffretError as error:
                if on_error is None:
                    raise
                on_error(error)
            else:
                yield loaded

    return games()


def find_games(
    path: Path,
    game: Game | str | None = None,
    language: str = "en",
    data: bytes | None = None,
    suffix: str | None = None,
) -> Iterator[PendingGame]:
    """A file's games, not yet replayed. With `data` and a `suffix`, the path only names them."""
    wanted, suffix = None if game is None else load(game), suffix or path.suffix
    form = format_for(suffix)
    require_language(language)
    if form is None or form.read is None:
        raise CoffretError(
            _(
                "cannot read games from {path}: give a file in {suffixes}",
                path=path,
                suffixes=", ".join(READABLE),
            )
        )
    if wanted and not format_for(suffix, wanted.spec):
        raise CoffretError(
            _(
                "{path} cannot hold {game}: it is {format}",
                path=path,
                game=wanted.name,
                format=form.name,
            )
        )
    # Path's own `exists` raises on a forbidden or overlong name.
    if data is None and not os.path.exists(path):  # noqa: PTH110
        raise CoffretError(_("there is no file {path}", path=path))
    found = form.read(lines_of(path, data), ReadOptions(wanted, language))

    def games() -> Iterator[PendingGame]:
        number = 0
        for number, pending in enumerate(found, 1):
            yield pending._replace(load=partial(load_game, pending, wanted, path, number))
        if not number:
            raise CoffretError(_("{path} holds no {format} games", path=path, format=form.name))

    return games()


def nth_game(path: Path, games: Iterator[PendingGame], number: int) -> LoadedGame:
    """Counted from 1. A bad game elsewhere in the file does not hide this one."""
    count = 0
    for count, pending in enumerate(games, 1):
        if count == number:
            return pending.load()
        if count == number - 1:  # a game that fits two boards is read like the one before it
            with suppress(CoffretError):
                pending.load()
    raise too_few(path, count)


def too_few(path: Path, games: int) -> CoffretError:
    return CoffretError(
        _.ngettext("{path} has only {n} game", "{path} has only {n} games", games, path=path)
    )


def load_game(pending: PendingGame, wanted: Game | None, path: Path, number: int) -> LoadedGame:
    """An error says where the game is."""
    try:
        loaded = pending.load()
        if wanted and (name := loaded.game.name) != wanted.name:
            raise CoffretError(_("it is {game}, not {wanted}", game=name, wanted=wanted.name))
    except CoffretError as error:
        where = {"path": path, "number": number, "line": pending.line}
        placed = _("{path}, game {number} (line {line}): {why}", **where, why=error)
        raise type(error)(placed) from None
    return loaded
