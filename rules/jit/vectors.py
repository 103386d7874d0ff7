"""Vectors of float32 as values in a kernel, so that it can keep its sums in registers.

Each lane is rounded on its own, so a result does not depend on how wide a processor's registers
are. An address need not be aligned, and an index counts floats.
"""

import ctypes
from typing import Any, TypeAlias

import numba
import numpy as np
from llvmlite import ir
from numba.core import cgutils
from numpy.typing import NDArray

from .primitives import intrinsic, primitive

LANES = 32
Vector: TypeAlias = NDArray[np.float32]
"""As Python sees one. It is a kernel's local variable, and never a parameter."""

_FLOAT = ir.FloatType()
_LANES = ir.VectorType(_FLOAT, LANES)


class _VectorType(numba.types.Type):  # type: ignore[misc]
    pass


@numba.extending.register_model(_VectorType)
class _VectorModel(numba.extending.models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, _LANES)


def _vector(*_: Any) -> Any:
    return _VectorType("vector")


def _pointer(builder: Any, args: Any, kind: Any) -> Any:
    where, index = args[:2]
    first = builder.inttoptr(where, _FLOAT.as_pointer())
    return builder.bitcast(builder.gep(first, [index]), kind.as_pointer())


def _floats(where: int, index: int, count: int) -> Vector:
    return np.ctypeslib.as_array((ctypes.c_float * count).from_address(int(where + 4 * index)))


@primitive(lambda c, b, sig, args: b.load(_pointer(b, args, _LANES), align=4), _vector)
def load(where: int, index: int) -> Vector:
    return _floats(where, index, LANES).copy()


def _emit_broadcast(context: Any, builder: Any, _: Any, args: Any) -> Any:
    number = builder.load(_pointer(builder, args, _FLOAT))
    first = builder.insert_element(_LANES(None), number, cgutils.int32_t(0))
    return builder.shuffle_vector(first, first, ir.VectorType(cgutils.int32_t, LANES)(None))


@primitive(_emit_broadcast, _vector)
def broadcast(where: int, index: int) -> Vector:
    """One float in every lane."""
    return _floats(where, index, 1).repeat(LANES)


def _emit_store(context: Any, builder: Any, _: Any, args: Any) -> Any:
    builder.store(args[2], _pointer(builder, args, _LANES), align=4)
    return context.get_dummy_value()


@primitive(_emit_store, lambda *_: numba.void)
def store(where: int, index: int, vector: Vector) -> None:
    _floats(where, index, LANES)[:] = vector


@primitive(lambda c, b, sig, args: b.fadd(*args), _vector)
def add(a: Vector, b: Vector) -> Vector:
    return a + b


def _emit_fma(context: Any, builder: Any, _: Any, args: Any) -> Any:
    return intrinsic(builder, f"fma.v{LANES}f32", _LANES, *args)


@primitive(_emit_fma, _vector)
def fma(a: Vector, b: Vector, c: Vector) -> Vector:
    """`a * b + c`, rounded once. A processor without the instruction calls the C library."""
    return (a.astype(np.float64) * b + c).astype(np.float32)


def _emit_if_positive(context: Any, builder: Any, _: Any, args: Any) -> Any:
    return builder.select(builder.fcmp_ordered(">", args[0], _LANES(None)), args[1], _LANES(None))


@primitive(_emit_if_positive, _vector)
def if_positive(test: Vector, vector: Vector) -> Vector:
    """The vector's lanes where `test` is above 0, and zeros elsewhere."""
    return np.where(test > 0, vector, np.float32(0))


@primitive(lambda c, b, sig, args: _LANES(None), _vector)
def zeros() -> Vector:
    return np.zeros(LANES, np.float32)


def _emit_nonzero(context: Any, builder: Any, _: Any, args: Any) -> Any:
    lanes = builder.fcmp_unordered("!=", args[0], _LANES(None))
    return builder.zext(builder.bitcast(lanes, ir.IntType(LANES)), cgutils.intp_t)


@primitive(_emit_nonzero)
def nonzero_lanes(vector: Vector) -> int:
    """As a set of bits."""
    return sum(1 << int(lane) for lane in np.flatnonzero(vector))


def _emit_store_int8(context: Any, builder: Any, _: Any, args: Any) -> Any:
    where, index, vector = args
    rounded = intrinsic(builder, f"rint.v{LANES}f32", _LANES, vector)
    whole = builder.fptosi(rounded, ir.VectorType(cgutils.int32_t, LANES))
    small = builder.trunc(whole, ir.VectorType(cgutils.int8_t, LANES))
    builder.store(small, builder.inttoptr(builder.add(where, index), small.type.as_pointer()), 1)
    return context.get_dummy_value()


@primitive(_emit_store_int8, lambda *_: numba.void)
def store_int8(where: int, index: int, vector: Vector) -> None:
    """Rounded to the nearest, and the even of two. Here the index counts bytes."""
    ctypes.memmove(where + index, np.rint(vector).astype(np.int8).tobytes(), LANES)
