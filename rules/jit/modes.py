"""What becomes of a kernel that is asked for: it is compiled, only loaded, or run as Python."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from enum import Enum, auto

import numba


class Mode(Enum):
    COMPILE = auto()
    LOAD = auto()  # from the cache, or else raise NotCompiled
    INTERPRET = auto()


class NotCompiled(Exception):
    """What was asked for would have to wait for the compiler."""


_mode = ContextVar("mode", default=Mode.COMPILE)
_ALWAYS_INTERPRETED = bool(numba.config.DISABLE_JIT)


@contextmanager
def running(mode: Mode) -> Iterator[None]:
    """For this thread. Compiled code must never be given an entry that was made to INTERPRET."""
    token = _mode.set(mode)
    try:
        yield
    finally:
        _mode.reset(token)


def is_interpreting() -> bool:
    return _ALWAYS_INTERPRETED or _mode.get() is Mode.INTERPRET


def may_compile() -> bool:
    return _mode.get() is not Mode.LOAD
