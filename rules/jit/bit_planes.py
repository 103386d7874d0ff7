"""From a set of bits to floats, with no loop whose end the processor would have to guess."""

from typing import Any

import numba
from llvmlite import ir
from numba.core import cgutils

from .primitives import intrinsic, primitive
from .records import Array, f32

_FLOATS, _FLAGS = (ir.VectorType(kind, 64) for kind in (ir.FloatType(), ir.IntType(1)))


def _emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    array, first, bits, count = args
    start = context.make_array(signature.args[0])(context, builder, array).data
    place = builder.bitcast(builder.gep(start, [first]), _FLOATS.as_pointer())
    values = builder.select(builder.bitcast(bits, _FLAGS), _FLOATS(1.0), _FLOATS(0.0))
    wanted = builder.bitcast(builder.lshr(bits.type(-1), builder.sub(bits.type(64), count)), _FLAGS)
    intrinsic(
        builder, "masked.store.v64f32.p0", ir.VoidType(), values, place, cgutils.int32_t(4), wanted
    )
    return context.get_dummy_value()


@primitive(_emit, lambda *_: numba.void)
def write_bits(plane: Array[f32], first: int, bits: int, count: int) -> None:
    """Write the lowest 1 to 64 bits as 0 or 1, from a place on. `count` is best a constant."""
    for i in range(count):
        plane[first + i] = bits >> i & 1
