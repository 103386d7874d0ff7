"""What one seat knows: all that an agent or a screen is ever given."""

from __future__ import annotations

import json
import threading
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ..jit import from_bytes, to_bytes
from .errors import IllegalMove
from .random import rng_from

if TYPE_CHECKING:
    from .game import Game
    from .scene import Scene
    from .state import State

# A history, newest first, as (earlier, mover, text). Successive states share their beginnings.
Heard: TypeAlias = "tuple[Heard, int, str] | None"


def unroll(heard: Heard) -> list[tuple[int, str]]:
    lines = []
    while heard is not None:
        heard, mover, text = heard
        lines.append((mover, text))
    return lines[::-1]


def heard_from(lines: Iterable[tuple[int, str]]) -> Heard:
    heard: Heard = None
    for mover, text in lines:
        heard = (heard, mover, text)
    return heard


@dataclass(frozen=True)
class Clock:
    """The mover's time, in seconds. Setting `stop` asks a search to answer at once."""

    remaining: float | None = None
    increment: float = 0.0
    per_move: float | None = None
    stop: threading.Event = field(default_factory=threading.Event, compare=False)

    def __reduce__(self) -> tuple[Any, ...]:
        return Clock, (self.remaining, self.increment, self.per_move)


class View:
    """Made by `State.view`.

    In a game with secrets it holds a state of its own, made from the concealed record and this
    seat's history, with no link to the true one.
    """

    __slots__ = ("_clock", "_known", "_seat")

    _known: State
    _seat: int
    _clock: Clock | None

    def __init__(self) -> None:
        raise TypeError("get a View from state.view(seat)")

    @classmethod
    def _make(cls, known: State, seat: int, clock: Clock | None) -> View:
        view = object.__new__(cls)
        view._known, view._seat, view._clock = known, seat, clock
        return view

    @classmethod
    def _of(cls, state: State, seat: int, clock: Clock | None) -> View:
        if state.game.has_secrets:
            record = state.game._rules.machine.concealed(state._record, seat)
            state = _apart(state.game, record, seat, state._heard_by(seat))
        return cls._make(state, seat, clock)

    @property
    def game(self) -> Game:
        return self._known.game

    @property
    def seat(self) -> int:
        return self._seat

    @property
    def mover(self) -> int:
        return self._known.mover

    @property
    def clock(self) -> Clock | None:
        return self._clock

    @property
    def history(self) -> list[tuple[int, str]]:
        """(mover, text) for each action and chance outcome, as this seat saw it."""
        return unroll(self._known._heard_by(self._seat))

    @property
    def start_position(self) -> str | None:
        """Where the history begins; None in a game with secrets."""
        return None if self.game.has_secrets else self._known._line()[0].position

    def observation(self) -> NDArray[np.float32]:
        """A new array of `game.observation_shape`, within [-1, 1]."""
        return self.game._rules.machine.observation(self._known._record, self._seat)

    def legal_actions(self) -> list[int]:
        """Ascending; empty unless this seat is to move."""
        return self._known.legal_actions() if self.mover == self._seat else []

    def notation(self, action: int) -> str:
        if self.mover != self._seat:
            raise IllegalMove(f"seat {self._seat} is not to move")
        return self._known.notation(action)

    def sample(self, rng: np.random.Generator) -> State:
        """A full state that agrees with all that this seat knows."""
        if not self.game.has_secrets:
            return self._known
        record = self.game._rules.machine.resampled(self._known._record, self._seat, rng_from(rng))
        return _apart(self.game, record, self._seat, self._known._heard_by(self._seat))

    def scene(self, language: str = "en", narrow: bool = False) -> Scene:
        """The table in pictures, for `coffret.draw`. `narrow` lays it out for a phone."""
        from .staging import stage

        return stage(self, language, narrow)

    def _repr_svg_(self) -> str:
        return self.scene()._repr_svg_()

    def __str__(self) -> str:
        return str(self.game._rules.sketch(self._known._record, self._seat))

    def __repr__(self) -> str:
        return f"<View of {self.game.spec} from seat {self._seat}>"

    def __reduce__(self) -> tuple[Any, ...]:
        if not self.game.has_secrets:
            return self._known.view, (self._seat, self._clock)
        # As one text: pickle's bytes would otherwise depend on which strings are shared.
        history = json.dumps(self.history)
        record = to_bytes(self._known._record)
        return _restore, (self.game, record, self._seat, history, self._clock)


def _apart(game: Game, record: Any, seat: int, heard: Heard) -> State:
    from .state import State

    state = State._make(game, record, bytes(8))
    state._heard[seat] = heard
    return state


def _restore(game: Game, record: bytes, seat: int, history: str, clock: Clock | None) -> View:
    concealed = from_bytes(game._rules.kernels._record, record)
    return View._make(_apart(game, concealed, seat, heard_from(json.loads(history))), seat, clock)
