"""Compiled kernels on disk, each named by a digest of all that went into it.

Numba's own cache watches one source file's date, so it misses an edit to a helper or a table in
another file, and it needs a writable install.
"""

import hashlib
import os
import pickle
import sys
import tempfile
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import numba
import platformdirs
from numba.core.compiler import CompileResult
from numba.core.registry import cpu_target

_CHECKSUM = hashlib.sha256().digest_size


def folder() -> Path:
    root = os.environ.get("COFFRET_CACHE") or platformdirs.user_cache_dir("coffret")
    return Path(root) / "kernels"


@cache
def toolchain() -> str:
    """A digest of what every kernel depends on: the compiler, the processor and this package."""
    sources = [path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py"))]
    processor = cpu_target.target_context.codegen().magic_tuple()
    facts = (sys.version_info[:2], numba.__version__, numba.config.BOUNDSCHECK, processor, sources)
    return hashlib.sha256(repr(facts).encode()).hexdigest()


def load(name: str) -> Any:
    """The compiled kernel, or None when it is absent or damaged."""
    try:
        content = (folder() / name).read_bytes()
    except OSError:
        return None
    checksum, payload = content[:_CHECKSUM], content[_CHECKSUM:]
    if hashlib.sha256(payload).digest() != checksum:
        return None
    return CompileResult._rebuild(cpu_target.target_context, *pickle.loads(payload))


def save(name: str, compiled: Any) -> None:
    """Write atomically. Without a writable folder, kernels are compiled on every run."""
    if compiled.library.has_dynamic_globals:  # tables over 1 MB are linked by this run's address
        return
    payload = pickle.dumps(compiled._reduce())
    with suppress(OSError):
        folder().mkdir(parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile(dir=folder(), suffix=".part", delete=False) as file:
            file.write(hashlib.sha256(payload).digest() + payload)
        Path(file.name).replace(folder() / name)
