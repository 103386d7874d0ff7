"""Describes everything that the compiler freezes into a function's machine code."""

import hashlib
from collections.abc import Callable
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np

from .records import RecordType, dtype_of


def fingerprint(function: FunctionType, extra: object, callee: Callable[[Any], str | None]) -> str:
    """Hash a function's bytecode and the values that it names.

    `callee` gives the digest of a value that is a kernel, and None for any other.
    """

    def describe(value: Any) -> object:
        if (digest := callee(value)) is not None:
            return digest
        if isinstance(value, CodeType):
            return value.co_code, value.co_names, describe(value.co_consts)
        if isinstance(value, list | tuple):
            return [describe(item) for item in value]
        if isinstance(value, set | frozenset):
            return sorted(map(repr, value))
        if isinstance(value, np.ndarray):
            return value.dtype, value.shape, hashlib.sha256(value.tobytes()).digest()
        if isinstance(value, RecordType):
            return dtype_of(value).descr
        if isinstance(value, ModuleType) or callable(value):
            return getattr(value, "__name__", None)
        return value

    code = function.__code__
    named = [function.__globals__.get(name) for name in code.co_names]
    named += [cell.cell_contents for cell in function.__closure__ or ()]
    owners = [value for value in named if isinstance(value, ModuleType | type)]
    named += [vars(owner).get(name) for owner in owners for name in code.co_names]
    return hashlib.sha256(repr(describe([code, extra, named])).encode()).hexdigest()[:24]
