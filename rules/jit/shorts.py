"""Operations on many int16 at once, such as a list of actions. Lists are given by address."""

import ctypes
from typing import Any

import numba
import numpy as np
from llvmlite import ir
from numba.core import cgutils
from numpy.typing import NDArray

from .primitives import intrinsic, primitive

BLOCK = 32
_SHORT = ir.IntType(16)
_BLOCK, _FLAGS = ir.VectorType(_SHORT, BLOCK), ir.VectorType(ir.IntType(1), BLOCK)
_PLACES = _BLOCK(list(range(BLOCK)))


def _shorts(where: int, count: int) -> Any:
    return (ctypes.c_int16 * count).from_address(int(where))


def _at(builder: Any, where: Any, index: Any = None, kind: Any = _BLOCK) -> Any:
    first = builder.inttoptr(where, _SHORT.as_pointer())
    return builder.bitcast(builder.gep(first, [index]) if index else first, kind.as_pointer())


def _repeated(builder: Any, number: Any) -> Any:
    first = builder.insert_element(_BLOCK(None), builder.trunc(number, _SHORT), cgutils.int32_t(0))
    return builder.shuffle_vector(first, first, ir.VectorType(cgutils.int32_t, BLOCK)(None))


def _emit_copy_padded(context: Any, builder: Any, _: Any, args: Any) -> Any:
    target, source, count = args
    wanted = builder.icmp_signed("<", _PLACES, _repeated(builder, count))
    padded = builder.select(wanted, builder.load(_at(builder, source), align=2), _BLOCK(-1))
    builder.store(padded, _at(builder, target), align=2)
    return context.get_dummy_value()


@primitive(_emit_copy_padded, lambda *_: numba.void)
def copy_padded(target: int, source: int, count: int) -> None:
    """Copy a block, with -1 after the first `count`."""
    _shorts(target, BLOCK)[:] = [
        x if i < count else -1 for i, x in enumerate(_shorts(source, BLOCK))
    ]


def _emit_places_of(context: Any, builder: Any, _: Any, args: Any) -> Any:
    block = builder.load(_at(builder, args[0]), align=2)
    equal = builder.icmp_signed("==", block, _repeated(builder, args[1]))
    return builder.zext(builder.bitcast(equal, ir.IntType(BLOCK)), cgutils.intp_t)


@primitive(_emit_places_of)
def places_of(block: int, number: int) -> int:
    """As a set of bits. Only the number's low 16 count."""
    return sum(1 << i for i, x in enumerate(_shorts(block, BLOCK)) if (x - number) & 0xFFFF == 0)


def _emit_selection(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    """Few processors can pack a vector's lanes, and LLVM's stand-in is slower than a loop."""
    target, array, offset, bits = args
    start = context.make_array(signature.args[1])(context, builder, array).data
    table = builder.ptrtoint(start, cgutils.intp_t)
    if "+avx512vbmi2" not in context.codegen().magic_tuple()[2]:
        rest = cgutils.alloca_once_value(builder, bits)
        with cgutils.for_range(builder, builder.ctpop(bits)) as loop:
            left = builder.load(rest)
            entry = builder.load(_at(builder, table, builder.cttz(left, cgutils.true_bit), _SHORT))
            total = builder.add(entry, builder.trunc(offset, _SHORT))
            builder.store(total, _at(builder, target, loop.index, _SHORT))
            builder.store(builder.and_(left, builder.sub(left, left.type(1))), rest)
        return context.get_dummy_value()
    word, written = cgutils.intp_t, cgutils.intp_t(0)
    for first in (0, BLOCK):
        half = builder.trunc(builder.lshr(bits, word(first)), ir.IntType(BLOCK))
        entries = builder.load(_at(builder, table, word(first)), align=2)
        chosen = [builder.add(entries, _repeated(builder, offset)), builder.bitcast(half, _FLAGS)]
        packed = intrinsic(
            builder, "experimental.vector.compress.v32i16", _BLOCK, *chosen, _BLOCK(None)
        )
        count = builder.zext(builder.ctpop(half), word)
        filled = builder.icmp_signed("<", _PLACES, _repeated(builder, count))
        place = _at(builder, target, written)
        intrinsic(
            builder,
            "masked.store.v32i16.p0",
            ir.VoidType(),
            packed,
            place,
            cgutils.int32_t(2),
            filled,
        )
        written = builder.add(written, count)
    return context.get_dummy_value()


@primitive(_emit_selection, lambda *_: numba.void)
def write_selection(target: int, table: NDArray[np.int16], offset: int, bits: int) -> None:
    """For each set bit in turn, write that entry of a table of 64, plus the offset."""
    chosen, bits = [], int(bits) % 2**64
    while bits:
        chosen.append(int(table[(bits & -bits).bit_length() - 1]) + offset)
        bits &= bits - 1
    _shorts(target, len(chosen))[:] = chosen
