"""Annotated functions, compiled on first use for exactly the types in their annotations."""

import inspect
import logging
from collections.abc import Callable
from functools import cache, cached_property, update_wrapper
from typing import Any, TypeVar, cast, get_args, get_origin, get_type_hints

import numba
import numba.extending
from numba.core.compiler_lock import global_compiler_lock

from . import cache as disk
from .fingerprint import fingerprint
from .modes import NotCompiled, is_interpreting, may_compile
from .records import RecordType, dtype_of
from .threads import ctrl_c_held

F = TypeVar("F", bound=Callable[..., Any])
SCALARS = {int: numba.int64, float: numba.float64, bool: numba.boolean, type(None): numba.void}

log = logging.getLogger("coffret.compile")


@cache
def numba_type(hint: Any) -> Any:
    if get_origin(hint) is tuple:
        return numba.types.Tuple([numba_type(item) for item in get_args(hint)])
    if isinstance(hint, RecordType):
        return numba.from_dtype(dtype_of(hint))
    if hint not in SCALARS:
        raise TypeError(f"a kernel takes int, float, bool, Records and tuples, not {hint}")
    return SCALARS[hint]


def teach(target: Any, like: Any, signature: Callable[..., Any], emit: Callable[..., Any]) -> None:
    """Compile calls to `target` as `emit(context, builder, signature, arguments)`."""
    typer: Any = lambda *args: signature(*args)  # noqa: E731
    typer.pysig = inspect.signature(like)
    numba.extending.type_callable(target)(lambda _: typer)
    numba.extending.lower_builtin(target, numba.types.VarArg(numba.types.Any))(emit)


def emit_call(context: Any, builder: Any, callee: Any, signature: Any, args: Any) -> Any:
    """Call by Numba's own convention, so that exceptions reach Python. A cfunc swallows them."""
    convention = context.call_conv
    status, result = convention.call_function(
        builder, callee, signature.return_type, signature.args, args
    )
    with builder.if_then(status.is_error, likely=False):
        convention.return_status_propagate(builder, status)
    return result


def _extends(given: Any, wanted: Any) -> bool:
    """Whether one record type begins with all the fields of another."""
    return isinstance(given, numba.types.Record) and all(
        given.fields.get(name) == field for name, field in wanted.fields.items()
    )


class Kernel:
    """A function with two lives: plain Python when Python calls it, compiled when a kernel does."""

    def __init__(self, function: Any, **options: Any) -> None:
        update_wrapper(self, function)
        self.function, self.options = function, options
        self._compiled: Any = None
        self._hashing = self._compiling = False
        teach(self, function, self._type_call, self._emit_call)

    def __call__(self, *args: Any) -> Any:
        return self.function(*args)

    @cached_property
    def hints(self) -> list[Any]:
        """The parameters' annotations, then the result's."""
        hints = get_type_hints(self.function)
        if len(hints) != self.function.__code__.co_argcount + 1:
            raise TypeError(f"{self.function.__name__}: annotate every parameter and the result")
        return list(hints.values())

    @cached_property
    def signature(self) -> Any:
        *arguments, result = map(numba_type, self.hints)
        return result(*arguments)

    @cached_property
    def digest(self) -> str:
        def callee(value: Any) -> str | None:
            if not isinstance(value, Kernel):
                return None
            return "itself" if value is self else value.digest

        if self._hashing:
            raise TypeError(f"{self.function.__name__}: mutual recursion is not supported")
        self._hashing = True
        try:
            # Loading a kernel imports its module, so twins in two modules need two entries.
            extra = [disk.toolchain(), self.function.__module__, self.options, self.hints]
            return fingerprint(self.function, extra, callee)
        finally:
            self._hashing = False

    def compile(self) -> Any:
        if self._compiled is None:
            with global_compiler_lock, ctrl_c_held():
                name = f"{self.function.__name__}_{self.digest}"
                self._compiled = self._compiled or disk.load(name) or self._build(name)
        return self._compiled

    def _build(self, name: str) -> Any:
        if not may_compile():
            raise NotCompiled(name)
        log.info("compiling %s.%s", self.function.__module__, self.function.__name__)
        self.function.__qualname__ = name  # symbols from different runs must not collide
        dispatcher = numba.njit(
            self.function, _nrt=False, error_model="numpy", no_cfunc_wrapper=True, **self.options
        )  # _nrt=False: no heap, and no reference counting
        self._compiling = True
        try:
            dispatcher.compile(self.signature)
        finally:
            self._compiling = False
        (compiled,) = dispatcher.overloads.values()
        disk.save(name, compiled)
        return compiled

    def _type_call(self, *given: Any) -> Any:
        wanted = self.signature.args
        if len(given) != len(wanted):
            raise numba.TypingError(f"{self.function.__name__} takes {len(wanted)} arguments")
        accepted = []
        for place, (have, want) in enumerate(zip(given, wanted, strict=True), 1):
            is_record = isinstance(want, numba.types.Record)
            truncates = want == numba.int64 and isinstance(have, numba.types.Float)
            if truncates or (is_record and not _extends(have, want)):
                raise numba.TypingError(
                    f"argument {place} of {self.function.__name__} must be "
                    f"{self.hints[place - 1].__name__}"
                )
            accepted.append(have if is_record else want)
        return self.signature.return_type(*accepted)

    def _emit_call(self, context: Any, builder: Any, _: Any, args: Any) -> Any:
        if self._compiling:  # Numba's own recursion can crash once loaded from a cache
            callee = builder.function
        else:
            compiled = self.compile()
            context.add_linking_libs([compiled.library])
            callee = context.declare_function(builder.module, compiled.fndesc)
        args = [
            builder.bitcast(value, context.get_value_type(kind))
            if isinstance(kind, numba.types.Record)
            else value
            for value, kind in zip(args, self.signature.args, strict=True)
        ]
        return emit_call(context, builder, callee, self.signature, args)


def kernel(function: F) -> F:
    """Mark a rule or a helper. It may not allocate; called from Python, it runs uncompiled.

    Floats are added in the order written, so that every processor rounds them alike.
    """
    return cast(F, Kernel(function, no_cpython_wrapper=True, fastmath=False))


def engine(function: F) -> F:
    """Mark a kernel that Python can run compiled, without the GIL, through `native`."""
    return cast(F, Kernel(function, nogil=True, fastmath=False))


def native(function: F) -> F:
    """The raw entry point of an engine. It does not check the types of records."""
    target = cast(Kernel, function)
    if "nogil" not in target.options:
        raise TypeError("only an @engine can be called from Python")
    return cast(F, target.function if is_interpreting() else target.compile().entry_point)


def parameters(function: Callable[..., Any]) -> list[Any]:
    """A kernel's annotations: its parameters, then its result."""
    if not isinstance(function, Kernel):
        raise TypeError(f"{getattr(function, '__name__', function)} must be marked @kernel")
    return function.hints


def digest_of(function: Callable[..., Any]) -> str:
    """Changes whenever the kernel's behaviour might."""
    return cast(Kernel, function).digest
