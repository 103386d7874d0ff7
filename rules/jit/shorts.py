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


def _emit_screlu_dot(context: Any, builder: Any, _: Any, args: Any) -> Any:
    """Left to itself, LLVM takes only half a block at a time, since the products are wider."""
    *lists, blocks, ceiling = args
    wide, pairs = ir.VectorType(cgutils.int32_t, BLOCK), ir.VectorType(cgutils.int32_t, BLOCK // 2)
    total = cgutils.alloca_once_value(builder, pairs(None))
    with cgutils.for_range(builder, blocks) as loop:
        first = builder.mul(loop.index, loop.index.type(BLOCK))
        level, weight = (builder.load(_at(builder, each, first), align=2) for each in lists)
        level = intrinsic(builder, "smax.v32i16", _BLOCK, level, _BLOCK(None))
        level = intrinsic(builder, "smin.v32i16", _BLOCK, level, _repeated(builder, ceiling))
        level = builder.lshr(level, _BLOCK(2))
        terms = builder.mul(*(builder.sext(x, wide) for x in (builder.mul(level, level), weight)))
        even, odd = (
            builder.shuffle_vector(terms, terms, pairs(list(range(start, BLOCK, 2))))
            for start in (0, 1)
        )
        builder.store(builder.add(builder.load(total), builder.add(even, odd)), total)
    sums = intrinsic(builder, "vector.reduce.add.v16i32", cgutils.int32_t, builder.load(total))
    return builder.sext(sums, cgutils.intp_t)


@primitive(_emit_screlu_dot)
def screlu_dot(levels: int, weights: int, blocks: int, ceiling: int) -> int:
    """The sum, in 32 bits, of each weight times the square of a quarter of its clipped level."""
    x, w = (np.array(_shorts(each, BLOCK * blocks), np.int32) for each in (levels, weights))
    return int((w * (x.clip(0, ceiling) >> 2) ** 2).sum(dtype=np.int32))
