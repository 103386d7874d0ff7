"""Endgame tables in the cache folder: small ones solved on first use, large ones on request."""

import hashlib
import logging
import shlex
import zlib
from collections.abc import Callable
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ....rules import CoffretError, Game
from ....rules.core.error_messages import os_reason
from ....rules.core.files import atomic_file
from ....rules.core.messages import Translator
from ....rules.jit import store
from .hooks import LargeTable
from .searcher import hooks_of

_ = Translator(__file__)
CHECKSUM = 4  # bytes, after the table


def solved_once(name: str, key: bytes, solve: Callable[[], NDArray[np.int8]]) -> NDArray[np.int8]:
    """A small table: the one kept under this key, or else a new one."""
    if (content := store.read(name, key)) is not None:
        return np.frombuffer(content, np.int8)
    logging.getLogger("coffret.compile").info("solving %s", name)  # the same wait, to a person
    table = solve()
    store.write(name, table.tobytes(), key)
    return table


def large_table_of(game: Game) -> LargeTable | None:
    hooks = hooks_of(game)
    return hooks.tablebase.large if hooks and hooks.tablebase else None


def path_of(game: Game) -> Path:
    if (large := large_table_of(game)) is None:
        raise CoffretError(_("{game} has no endgame tables to build", game=game.name))
    options = hashlib.sha256(repr(sorted(game.options.items())).encode()).hexdigest()[:8]
    return store.folder() / "tables" / f"{large.name}-{options}"


def is_built(game: Game) -> bool:
    return large_table_of(game) is not None and path_of(game).is_file()


def build(game: Game, report: Callable[[float], object]) -> None:
    """`report` is told the share that is done."""
    with atomic_file(path_of(game)) as file:  # first, to learn at once if it cannot be written
        large = large_table_of(game)
        assert large is not None
        table = large.solve(game, report)
        file.write(table.data)
        file.write(_checksum(table))


def read(game: Game) -> NDArray[np.int8]:
    """Mapped, so that all the processes of a tournament share one copy."""
    path, command = path_of(game), f"coffret tablebase {shlex.quote(game.spec)}"
    try:
        return _intact(path, path.stat().st_mtime_ns)
    except FileNotFoundError:
        why: str = _("they are not built")
    except OSError as error:
        why = os_reason(error)
    except ValueError:
        why = _("{path} is damaged", path=repr(str(path)))
    raise CoffretError(
        _("cannot use the endgame tables: {why}; run {command}", why=why, command=command)
    )


@cache
def _intact(path: Path, _modified: int) -> NDArray[np.int8]:
    content: NDArray[np.int8] = np.memmap(path, np.int8, "r")
    table = content[:-CHECKSUM]
    if not len(table) or _checksum(table) != content[-CHECKSUM:].tobytes():
        raise ValueError(path)
    return table


def _checksum(table: NDArray[np.int8]) -> bytes:
    return zlib.crc32(table.data).to_bytes(CHECKSUM, "little")
