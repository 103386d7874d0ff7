"""Runs a game's compiled kernels on records, for Python. It trusts its callers."""

from collections.abc import Callable
from functools import cache, cached_property, partial
from typing import Any, Generic

import numpy as np
from numpy.typing import NDArray

from ..jit import address, call, copy_of, engine, entry_of, native, size_of
from ..jit.modes import Mode, NotCompiled, is_interpreting, running
from . import vtable
from .guard import guarded
from .kernels import Kernels, S
from .random import Rng
from .records import CHANCE, OVER, Chances, Moves, Scores, unpack_key
from .vtable import GameVTable, RepetitionHistory

_COMMON = (
    vtable.advance, vtable.apply_draw_rules, vtable.pick_chance, vtable.chance_key,
    vtable.write_scores, vtable.write_standings, vtable.write_returns,
)  # fmt: skip


@engine
def _invoke(entry: int, a: int, b: int, c: int, d: int) -> int:
    return call(entry, a, b, c, d)


@cache
def _native_invoke() -> Callable[[int, int, int, int, int], int]:
    return native(_invoke)


def invoke(entry: int, a: int = 0, b: int = 0, c: int = 0, d: int = 0) -> int:
    """Run any kernel of ints and records. One Python wrapper serves them all."""
    return call(entry, a, b, c, d) if entry < 0 else _native_invoke()(entry, a, b, c, d)


def _compiled(name: str, function: Callable[..., Any]) -> int:
    try:
        return entry_of(function)
    except Exception as error:  # Numba's have no common base
        error.add_note(f"The game's {name} kernel, or one that it calls, cannot be compiled.")
        if "NRT" in str(error):  # Numba's name for its allocator
            error.add_note("Kernels have no heap: no lists, strings, generators or new arrays.")
        raise


class _Entries:
    """A game's kernels, either all compiled or all to be interpreted."""

    def __init__(self, kernels: Kernels[S], guard_below: int | None, **settings: float) -> None:
        entries = {name: _compiled(name, function) for name, function in kernels._given().items()}
        # Left bare for `actions`, by which a game may itself find out that a seat is stuck.
        self.legal = entries["legal"]
        if guard_below is not None:
            entries["legal"] = entry_of(guarded(kernels.legal, guard_below))
        sizes = {
            "size": size_of(kernels._record),
            "observation_size": size_of(kernels._observation),
        }
        self.vtable = GameVTable(**entries, **sizes, **settings)
        self.common = {function: entry_of(function) for function in _COMMON}
        if not is_interpreting():
            _native_invoke()


class Machine(Generic[S]):
    """One game's table of entries, and Python's way to each operation on its records.

    Given `guard_below`, the number of ids, the table's `legal` checks what it lists.
    """

    def __init__(self, kernels: Kernels[S], guard_below: int | None, **settings: float) -> None:
        self._new_entries = partial(_Entries, kernels, guard_below, **settings)

    @cached_property
    def _native(self) -> _Entries:
        self._entries = entries = self._new_entries()
        return entries

    @cached_property
    def _interpreted(self) -> _Entries:
        with running(Mode.INTERPRET):
            return self._new_entries()

    @cached_property
    def _entries(self) -> _Entries:
        """Those that Python's operations use."""
        return self._interpreted if is_interpreting() else self._native

    @property
    def vtable(self) -> GameVTable:
        return (self._interpreted if is_interpreting() else self._native).vtable

    def start_early(self) -> bool:
        """Load the kernels if they are compiled, and say so. Until they are, Python runs them."""
        try:
            with running(Mode.LOAD):
                self._entries = self._native
        except NotCompiled:
            self._entries = self._interpreted
            return False
        return True

    def _run(self, function: Callable[..., Any], s: S, b: int = 0, c: int = 0) -> int:
        entries = self._entries
        return invoke(entries.common[function], address(entries.vtable), address(s), b, c)

    def actions(self, s: S) -> list[int]:
        """The legal actions or chance outcomes, ascending."""
        if s.mover == OVER:
            return []
        if s.mover == CHANCE:
            return [action for action, _ in self.chances(s)]
        out: Any = Moves()
        invoke(self._entries.legal, address(s), address(out))
        return sorted(out.items[: out.count])

    def chances(self, s: S) -> list[tuple[int, float]]:
        if s.mover != CHANCE:
            return []
        if not self._entries.vtable.chances:
            raise TypeError("the mover is CHANCE, but this game has no chances kernel")
        out: Any = Chances()
        invoke(self._entries.vtable.chances, address(s), address(out))
        ends, total = out.ends[: out.count], out.total
        shares = [(end - start) / total for start, end in zip([0, *ends], ends, strict=False)]
        return sorted(zip(out.items[: out.count], shares, strict=True))

    def pick_chance(self, s: S, rng: Rng) -> int:
        buffer = Chances()
        return self._run(vtable.pick_chance, s, address(buffer), address(rng))

    def chance_key(self, s: S) -> tuple[int, int, int]:
        return unpack_key(self._run(vtable.chance_key, s))

    def after(self, s: S, action: int) -> S:
        """The record after a legal action, ignoring draw rules and the cap."""
        s = copy_of(s)
        invoke(self._entries.vtable.apply, address(s), action)
        return s

    def advance(self, s: S, history: RepetitionHistory, action: int) -> None:
        self._run(vtable.advance, s, address(history), action)

    def apply_draw_rules(self, s: S, history: RepetitionHistory) -> None:
        self._run(vtable.apply_draw_rules, s, address(history))

    def _per_seat(self, function: Callable[..., None], s: S) -> list[float]:
        out: Any = Scores()
        self._run(function, s, address(out))
        return list(out.of[: s.players])

    def scores(self, s: S) -> list[float]:
        return self._per_seat(vtable.write_scores, s)

    def standings(self, s: S) -> list[float]:
        return self._per_seat(vtable.write_standings, s)

    def returns(self, s: S) -> list[float]:
        return self._per_seat(vtable.write_returns, s)

    def places(self, s: S) -> tuple[int, ...]:
        standings, seats = Scores(), range(s.players)
        self._run(vtable.write_standings, s, address(standings))
        return tuple(
            1 + sum(vtable.beats(s, standings, rival, seat) for rival in seats) for seat in seats
        )

    def observation(self, s: S, seat: int) -> NDArray[np.float32]:
        out = np.zeros(self._entries.vtable.observation_size // 4, np.float32)
        invoke(self._entries.vtable.observe, address(s), seat, out.ctypes.data)
        return out

    def concealed(self, s: S, seat: int) -> S:
        s = copy_of(s)
        if self._entries.vtable.conceal:
            invoke(self._entries.vtable.conceal, address(s), seat)
        return s

    def resampled(self, s: S, seat: int, rng: Rng) -> S:
        s = copy_of(s)
        invoke(self._entries.vtable.resample, address(s), seat, address(rng))
        return s
