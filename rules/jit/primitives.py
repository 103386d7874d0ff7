"""Operations with two bodies: Python for debugging, LLVM for speed. Words wrap at 64 bits."""

import ctypes
from collections.abc import Callable
from typing import Any, cast

import numba
from llvmlite import ir
from numba.core import cgutils

from .kernels import F, Kernel, emit_call, numba_type, teach
from .modes import is_interpreting
from .records import R, Record, RecordType

_interpreted: dict[int, Kernel] = {}
numba.extending.typeof_impl.register(RecordType)(
    lambda cls, _: numba.types.TypeRef(numba_type(cls))
)


def primitive(
    emit: Callable[..., Any], result: Callable[..., Any] = lambda *_: numba.int64
) -> Callable[[F], F]:
    def signature(*args: Any) -> Any:
        whole = numba.types.Integer | numba.types.Boolean
        return result(*args)(*(numba.int64 if isinstance(a, whole) else a for a in args))

    def decorate(function: F) -> F:
        teach(function, function, signature, emit)
        return function

    return decorate


def intrinsic(builder: Any, name: str, result: Any, *args: Any) -> Any:
    kind = ir.FunctionType(result, [each.type for each in args])
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, f"llvm.{name}"), args)


def _void(*_: Any) -> Any:
    return numba.void


def _instance(cls: Any, *_: Any) -> Any:
    return cls.instance_type


def _signed(x: int) -> int:
    return (x + 2**63) % 2**64 - 2**63


@primitive(lambda c, b, sig, args: b.cttz(args[0], cgutils.false_bit))
def ctz(x: int) -> int:
    """The index of the lowest set bit; 64 for zero."""
    return (int(x) & -int(x)).bit_length() - 1 if x else 64


@primitive(lambda c, b, sig, args: b.ctlz(args[0], cgutils.false_bit))
def clz(x: int) -> int:
    """The number of zeros above the highest set bit."""
    return 64 - (int(x) % 2**64).bit_length()


@primitive(lambda c, b, sig, args: b.ctpop(args[0]))
def popcount(x: int) -> int:
    return (int(x) % 2**64).bit_count()


@primitive(lambda c, b, sig, args: b.shl(args[0].type(1), args[0]))
def bit(index: int) -> int:
    """`1 << index` for 0 to 63; bit 63 is negative."""
    return _signed(1 << int(index))


@primitive(lambda c, b, sig, args: b.lshr(*args))
def lsr(x: int, places: int) -> int:
    """Shift right by 0 to 63, bringing in zeros."""
    return _signed(int(x) % 2**64 >> int(places))


@primitive(lambda c, b, sig, args: b.mul(*args))
def mul(x: int, y: int) -> int:
    """A product that wraps. The compiler assumes that plain `*` never overflows."""
    return _signed(int(x) * int(y))


@primitive(lambda c, b, sig, args: b.add(*args))
def plus(x: int, y: int) -> int:
    """A sum that wraps."""
    return _signed(int(x) + int(y))


@primitive(lambda c, b, sig, args: b.ptrtoint(args[0], cgutils.intp_t))
def address(record: Record) -> int:
    return ctypes.addressof(cast(Any, record))


@primitive(lambda c, b, sig, a: b.inttoptr(a[1], c.get_value_type(sig.return_type)), _instance)
def at(cls: type[R], where: int) -> R:
    """The record that lies at an address. Python must keep that memory alive."""
    return cast(R, cast(Any, cls).from_address(where))


@primitive(lambda c, b, sig, args: b.bswap(args[0]))
def reversed_bytes(x: int) -> int:
    return int.from_bytes(int(x).to_bytes(8, signed=True), "little", signed=True)


@primitive(lambda c, b, sig, args: b.bitreverse(args[0]))
def reversed_bits(x: int) -> int:
    return _signed(int(f"{int(x) % 2**64:064b}"[::-1], 2))


def _emit_prefetch(context: Any, builder: Any, _: Any, args: Any) -> Any:
    where = builder.inttoptr(args[0], cgutils.voidptr_t)
    hints = [cgutils.int32_t(hint) for hint in (0, 3, 1)]  # to read, to keep near, as data
    intrinsic(builder, "prefetch.p0", ir.VoidType(), where, *hints)
    return context.get_dummy_value()


@primitive(_emit_prefetch, _void)
def prefetch(where: int) -> None:
    """Start to load memory that will soon be read. Any address is safe."""


def _on_stack(context: Any, builder: Any, kind: Any) -> Any:
    with builder.goto_entry_block():
        slot = builder.alloca(context.get_data_type(kind))
    slot.align = 8
    return slot


def _emit_scratch(context: Any, builder: Any, signature: Any, _: Any) -> Any:
    slot = _on_stack(context, builder, signature.return_type)
    cgutils.memset(builder, slot, cgutils.intp_t(signature.return_type.size), 0)
    return slot


@primitive(_emit_scratch, _instance)
def scratch(cls: type[R]) -> R:
    """A zeroed record on the stack. Never return it or keep it across loop iterations."""
    return cls()


@primitive(lambda c, b, sig, args: _on_stack(c, b, sig.return_type), _instance)
def unwritten(cls: type[R]) -> R:
    """As `scratch`, but it holds anything: for a large record of which little is used."""
    return cls()


def _emit_copy_of(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    slot = _on_stack(context, builder, signature.return_type)
    cgutils.raw_memcpy(builder, slot, args[0], cgutils.intp_t(signature.return_type.size), 1)
    return slot


@primitive(_emit_copy_of, lambda record: record)
def copy_of(record: R) -> R:
    """A copy. In compiled code it lies on the stack, under the same rules as `scratch`."""
    return cast(R, cast(Any, type(record)).from_buffer_copy(record))


def _emit_assign(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    size = cgutils.intp_t(min(kind.size for kind in signature.args))
    cgutils.raw_memmove(builder, args[0], args[1], size, 1)
    return context.get_dummy_value()


@primitive(_emit_assign, _void)
def assign(target: R, source: R) -> None:
    """Overwrite one record with another of its class."""
    size = min(ctypes.sizeof(cast(Any, target)), ctypes.sizeof(cast(Any, source)))
    ctypes.memmove(address(target), address(source), size)


def _emit_copy_bytes(context: Any, builder: Any, _: Any, args: Any) -> Any:
    target, source = (builder.inttoptr(where, cgutils.voidptr_t) for where in args[:2])
    cgutils.raw_memmove(builder, target, source, args[2], 1)
    return context.get_dummy_value()


@primitive(_emit_copy_bytes, _void)
def copy_bytes(target: int, source: int, size: int) -> None:
    ctypes.memmove(target, source, size)


def _emit_zero_bytes(context: Any, builder: Any, _: Any, args: Any) -> Any:
    cgutils.memset(builder, builder.inttoptr(args[0], cgutils.voidptr_t), args[1], 0)
    return context.get_dummy_value()


@primitive(_emit_zero_bytes, _void)
def zero_bytes(target: int, size: int) -> None:
    ctypes.memset(target, 0, size)


def _emit_indirect(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    callee_signature = numba.int64(*signature.args[1:])
    kind = context.call_conv.get_function_type(numba.int64, callee_signature.args)
    callee = builder.inttoptr(args[0], kind.as_pointer())
    return emit_call(context, builder, callee, callee_signature, args[1:])


@primitive(_emit_indirect)
def call(entry: int, a: int, b: int = 0, c: int = 0, d: int = 0) -> int:
    """Call the kernel at `entry` with ints, giving records by address.

    The result means something only if that kernel returns an int.
    """
    target = _interpreted[entry]
    pairs = zip(target.hints[:-1], (a, b, c, d), strict=False)
    return int(target(*(x if hint is int else at(hint, x) for hint, x in pairs)) or 0)


def entry_of(function: Callable[..., Any] | None) -> int:
    """The number that `call` takes for a kernel, or 0 for None. Valid in this process only.

    It is negative if the kernel is to be interpreted.
    """
    if function is None:
        return 0
    target = cast(Kernel, function)
    if is_interpreting():
        _interpreted[-id(target)] = target
        return -id(target)
    compiled = target.compile()
    return int(compiled.library.get_pointer_to_function(compiled.fndesc.llvm_func_name))
