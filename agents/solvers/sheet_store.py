"""Tables of values on disk, beside the compiled kernels: a checksum, then the bare numbers."""

import hashlib
import uuid
from contextlib import suppress
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ...rules.jit import cache

_CHECKSUM = hashlib.sha256().digest_size


def path_of(name: str) -> Path:
    return cache.folder().with_name("tables") / f"{name}.f64"


def _checksum(key: bytes, numbers: bytes | memoryview) -> bytes:
    """It covers the key, so a table made for other rules is replaced like a damaged one."""
    digest = hashlib.sha256(key)
    digest.update(numbers)
    return digest.digest()


def load(name: str, key: bytes, count: int) -> NDArray[np.float64] | None:
    """So many numbers; None when they are absent, damaged or saved under another key."""
    try:
        with path_of(name).open("rb") as file:
            checksum, numbers = file.read(_CHECKSUM), file.read(8 * count)
    except OSError:
        return None
    intact = len(numbers) == 8 * count and checksum == _checksum(key, numbers)
    return np.frombuffer(numbers, np.float64) if intact else None


def save(name: str, key: bytes, table: NDArray[np.float64]) -> None:
    """Write atomically. Without a writable folder, the table is computed on every run."""
    path = path_of(name)
    part = path.with_suffix(f".{uuid.uuid4().hex}.part")
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with part.open("xb") as file:
                file.write(_checksum(key, table.data))
                file.write(table.data)
            part.replace(path)
        finally:
            part.unlink(missing_ok=True)
