"""Records and functions that compile to machine code. The only package that touches Numba."""

from .dot import dot
from .kernels import digest_of, engine, kernel, native, parameters
from .modes import Mode, NotCompiled, running
from .primitives import (
    address,
    assign,
    at,
    bit,
    call,
    clz,
    copy_bytes,
    copy_of,
    ctz,
    entry_of,
    lsr,
    mul,
    plus,
    popcount,
    prefetch,
    scratch,
    zero_bytes,
)
from .records import Array, Record, f32, f64, from_bytes, i8, i16, i32, i64, size_of, to_bytes
from .threads import run_stoppable

__all__ = [
    "Array", "Mode", "NotCompiled", "Record", "address", "assign", "at", "bit", "call", "clz",
    "copy_bytes", "copy_of", "ctz", "digest_of", "dot", "engine", "entry_of", "f32", "f64",
    "from_bytes", "i8", "i16", "i32", "i64", "kernel", "lsr", "mul", "native", "parameters", "plus",
    "popcount", "prefetch", "run_stoppable", "running", "scratch", "size_of", "to_bytes",
    "zero_bytes",
]  # fmt: skip
