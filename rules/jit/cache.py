"""Compiled kernels on disk, each named by a digest of all that went into it.

Numba's own cache watches one source file's date, so it misses an edit to a helper or a table in
another file, and it needs a writable install.
"""

import hashlib
import pickle
import sys
from functools import cache
from pathlib import Path
from typing import Any

import numba
from numba.core.compiler import CompileResult
from numba.core.registry import cpu_target

from . import store


@cache
def toolchain() -> str:
    """A digest of what every kernel depends on: the compiler, the processor and this package."""
    sources = [path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py"))]
    processor = cpu_target.target_context.codegen().magic_tuple()
    facts = (sys.version_info[:2], numba.__version__, numba.config.BOUNDSCHECK, processor, sources)
    return hashlib.sha256(repr(facts).encode()).hexdigest()


def load(name: str) -> Any:
    """The compiled kernel, or None when it is absent or damaged."""
    if (content := store.read(f"kernels/{name}")) is None:
        return None
    return CompileResult._rebuild(cpu_target.target_context, *pickle.loads(content))


def save(name: str, compiled: Any) -> None:
    if not compiled.library.has_dynamic_globals:  # tables over 1 MB are linked by address
        store.write(f"kernels/{name}", pickle.dumps(compiled._reduce()))
