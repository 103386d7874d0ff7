"""The functions that a game hands to the engines, and the signatures that they must have."""

from collections.abc import Callable
from dataclasses import dataclass, fields
from typing import Any, Generic, TypeVar

import numpy as np

from ..jit import parameters, size_of
from ..jit.records import dtype_of
from .random import Rng
from .records import MAX_RECORD, Chances, Common, Moves, Scores

S = TypeVar("S", bound=Common)


@dataclass(frozen=True)
class Kernels(Generic[S]):
    """A game's compiled half. Every `out` arrives empty or zeroed."""

    legal: Callable[[S, Moves], None]
    """List the mover's actions, in any order. A live state has at least one."""
    apply: Callable[[S, int], None]
    """Play a legal action or chance outcome. Set `mover` and `mid_turn`, or call `finish`."""
    observe: Callable[[S, int, Any], None]
    """Fill a Record of f32 fields, each within [-1, 1], with what a seat knows, from its side."""
    chances: Callable[[S, Chances], None] | None = None
    """List the outcomes when the mover is CHANCE."""
    chance_key: Callable[[S], int] | None = None
    """Name the pending throw or draw with `pack_key`, never twice alike in a game. By default
    they are numbered in order."""
    key: Callable[[S], int] | None = None
    """Hash the position, as repetition sees it. By default, every field of the game's own."""
    draw_rule: Callable[[S], int] | None = None
    """Between turns, the ending that draws the game, or 0. Perft ignores it."""
    scores: Callable[[S, Scores], None] | None = None
    """The game's own public points. By default 1, 1/2 or 0, at the end."""
    standings: Callable[[S, Scores], None] | None = None
    """What ranks the seats, higher being better. By default, the scores."""
    conceal: Callable[[S, int], None] | None = None
    """Erase all that a seat cannot know. `legal`, `observe` and `scores` must still work."""
    resample: Callable[[S, int, Rng], None] | None = None
    """Fill a concealed record with secrets that agree with all that the seat knows."""

    def __post_init__(self) -> None:
        """Engines call blindly through addresses, so a wrong signature must never get that far."""
        record, void = self._record, type(None)
        if not (isinstance(record, type) and issubclass(record, Common)):
            raise TypeError("a game's record must inherit from Common")
        if size_of(record) > MAX_RECORD:
            raise TypeError(f"a game's record may take at most {MAX_RECORD} bytes")
        if (self.conceal is None) != (self.resample is None):
            raise TypeError("a game with secrets needs both conceal and resample")
        after_record: dict[str, list[Any]] = {
            "legal": [Moves, void],
            "apply": [int, void],
            "observe": [int, self._observation, void],
            "chances": [Chances, void],
            "scores": [Scores, void],
            "standings": [Scores, void],
            "conceal": [int, void],
            "resample": [int, Rng, void],
        }
        for name, function in self._given().items():
            first, *rest = parameters(function)
            if not issubclass(record, first) or rest != after_record.get(name, [int]):
                names = [hint.__name__ for hint in (record, *after_record.get(name, [int]))]
                raise TypeError(f"{name} must take ({', '.join(names[:-1])}) -> {names[-1]}")
        if not _all_f32(dtype_of(self._observation)):
            raise TypeError("the record that observe fills may hold only f32 numbers")

    def _given(self) -> dict[str, Any]:
        found = {field.name: getattr(self, field.name) for field in fields(self)}
        return {name: function for name, function in found.items() if function is not None}

    @property
    def _record(self) -> type[S]:
        record: type[S] = parameters(self.apply)[0]
        return record

    @property
    def _observation(self) -> Any:
        return parameters(self.observe)[-2]


def _all_f32(layout: np.dtype[Any]) -> bool:
    item = layout.base
    return all(_all_f32(item[name]) for name in item.names) if item.names else item == np.float32
