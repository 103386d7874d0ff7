"""Operations on a 64-bit word that several threads share, given by its address.

All threads see them in one order, and see with each whatever its thread had written before.
"""

import ctypes
import threading
from collections.abc import Callable
from typing import Any

from numba.core import cgutils

from .primitives import primitive

_lock = threading.Lock()


def _word(builder: Any, where: Any) -> Any:
    return builder.inttoptr(where, cgutils.intp_t.as_pointer())


def _update(operation: str) -> Callable[..., Any]:
    return lambda c, b, sig, args: b.atomic_rmw(operation, _word(b, args[0]), args[1], "seq_cst")


@primitive(lambda c, b, sig, args: b.load_atomic(_word(b, args[0]), "seq_cst", 8))
def atomic_load(where: int) -> int:
    return ctypes.c_int64.from_address(where).value


@primitive(_update("xchg"))
def atomic_exchange(where: int, value: int) -> int:
    """Returns what was there before, as does the next."""
    with _lock:
        word = ctypes.c_int64.from_address(where)
        before, word.value = word.value, value
        return before


@primitive(_update("add"))
def atomic_add(where: int, value: int) -> int:
    with _lock:
        word = ctypes.c_int64.from_address(where)
        before, word.value = word.value, word.value + value
        return before
