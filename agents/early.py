"""Levels that begin to play before they are compiled, with the moves that they would make after.

Books, heuristics and shallow searches are quick enough as plain Python, and round alike either way.
Networks and deeper searches wait for the compiler.
"""

from contextlib import suppress

import numpy as np

from ..rules import Game, View
from ..rules.core.specs import parse_spec
from ..rules.interface import start_early
from ..rules.jit import Mode, NotCompiled, running
from ..rules.registry import entry_of_game
from .base import Agent, BuiltIn
from .dial import blend
from .factory import make_agent
from .levels import is_level, points_of
from .plugins import ai_of

QUICK = "random", "heuristic"
QUICK_DEPTHS = "1", "2", "3"


class EarlyLevel:
    """Unless it `waits`, a move that needs the compiler raises NotCompiled until `compile`."""

    def __init__(self, level: str, game: Game, waits: bool) -> None:
        self._level, self._game, self._waits = level, game, waits
        self._agent: Agent | None = None
        start_early(game)
        if not self.is_compiled():
            with running(Mode.INTERPRET):
                self._stand_in = blend(game, *points_of(level, game), make=_if_quick)

    def is_compiled(self) -> bool:
        """Whether it is by now, perhaps thanks to another process."""
        with suppress(NotCompiled), running(Mode.LOAD):
            self.compile()
        return self._agent is not None

    def compile(self) -> Agent:
        self._agent = self._agent or make_agent(self._level, self._game)
        return self._agent

    def choose(self, view: View, rng: np.random.Generator) -> int:
        if not self.is_compiled():
            try:
                with running(Mode.INTERPRET):
                    return self._stand_in.choose(view, rng)
            except NotCompiled:
                if not self._waits:
                    raise
        return self.compile().choose(view, rng)


def make_early(spec: str, game: Game, waits: bool = True) -> Agent:
    """As `make_agent`, but a level of a game in the box is ready at once."""
    if is_level(spec) and entry_of_game(game):
        return EarlyLevel(spec, game, waits)
    return make_agent(spec, game)


class _Pending(BuiltIn):
    def _rank(self, view: View, rng: np.random.Generator) -> list[tuple[int, float]]:
        raise NotCompiled


def _if_quick(spec: str, game: Game) -> Agent:
    (head, settings), ai = parse_spec(spec, "agent"), ai_of(game)
    by_hand = ai is not None and ai.minimax is not None and ai.minimax.features is None
    is_shallow = head == "minimax" and by_hand and settings.get("depth") in QUICK_DEPTHS
    return make_agent(spec, game) if head in QUICK or is_shallow else _Pending(game)
