"""Fixed-size records with named fields, shared by Python and compiled code.

They are ctypes structures because those read as Python ints. NumPy's records do not: uncompiled,
`100 * int8(9)` would wrap. Fields are signed because Numba turns mixed signs into floats.
"""

import ctypes
import inspect
from functools import cache
from typing import TYPE_CHECKING, Annotated, Any, Protocol, TypeVar, cast, get_args

import numpy as np

T = TypeVar("T")

i8 = Annotated[int, ctypes.c_int8]
i16 = Annotated[int, ctypes.c_int16]
i32 = Annotated[int, ctypes.c_int32]
i64 = Annotated[int, ctypes.c_int64]
f32 = Annotated[float, ctypes.c_float]
f64 = Annotated[float, ctypes.c_double]


class Array(Protocol[T]):
    """A fixed-length field of numbers or records, declared as `Annotated[Array[i8], 24]`."""

    def __getitem__(self, index: int, /) -> T: ...
    def __setitem__(self, index: int, value: T, /) -> None: ...


def _ctype(name: str, hint: Any) -> Any:
    if isinstance(hint, RecordType):
        return hint
    if name == "data" or not hasattr(hint, "__metadata__"):
        raise TypeError(
            f"field {name!r}: use i8, i16, i32, i64, f32, f64, a Record or "
            "Annotated[Array[...], length], under any name but 'data'"
        )
    base, detail = get_args(hint)
    return _ctype(name, get_args(base)[0]) * detail if isinstance(detail, int) else detail


class RecordType(type(ctypes.Structure)):  # type: ignore[misc]
    """Turns a class's annotations into fields, after those that it inherits."""

    def __init__(cls, *args: Any) -> None:
        super().__init__(*args)
        if hints := inspect.get_annotations(cls, eval_str=True):
            cls._fields_ = [(name, _ctype(name, hint)) for name, hint in hints.items()]


if TYPE_CHECKING:  # hide ctypes, whose __getattr__ would let misspelt fields through

    class Record:
        def __init__(self, **fields: object) -> None: ...
else:

    class Record(ctypes.Structure, metaclass=RecordType):
        """A C structure, zeroed when made."""

        data = property(memoryview)  # how Numba receives it


R = TypeVar("R", bound=Record)


@cache
def dtype_of(ctype: Any) -> np.dtype[Any]:
    """The layout of a record. NumPy's own conversion drops inherited fields."""
    if issubclass(ctype, ctypes.Array):
        return np.dtype((dtype_of(ctype._type_), ctype._length_))
    if not isinstance(ctype, RecordType):
        return cast(np.dtype[Any], np.dtype(ctype))
    fields = [field for cls in ctype.__mro__[::-1] for field in vars(cls).get("_fields_", ())]
    layout: Any = {
        "names": [name for name, _ in fields],
        "formats": [dtype_of(kind) for _, kind in fields],
        "offsets": [getattr(ctype, name).offset for name, _ in fields],
        "itemsize": ctypes.sizeof(cast(Any, ctype)),
    }
    return cast(np.dtype[Any], np.dtype(layout, align=True))


def size_of(cls: type[Record]) -> int:
    return ctypes.sizeof(cast(Any, cls))


def to_bytes(record: Record) -> bytes:
    return bytes(cast(Any, record))


def from_bytes(cls: type[R], content: bytes) -> R:
    return cast(R, cast(Any, cls).from_buffer_copy(content))
