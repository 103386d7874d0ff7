"""Asks the computer's players, wherever each of them runs."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from functools import partial
from typing import NamedTuple, TypeVar

import numpy as np

from ...agents.external.isolated import Isolated
from ...rules import Game, State, View
from ...rules.core.messages import Translator
from ...rules.interface import rules_of, start_early
from ...rules.jit import NotCompiled
from ...rules.registry import entry_of_game
from ..errors import Busy
from ..live_game import ADVISER
from ..seats import DEFAULT_OPPONENT
from ..turns import Hint
from ..warming import Warmer
from . import tasks
from .limits import MAX_OWN_AGENTS, MAX_WAITING, PREPARE_SECONDS, THINK_SECONDS
from .workers import WorkerPool

_ = Translator(__file__)
T = TypeVar("T")


class SeatId(NamedTuple):
    table: str
    seat: int


class AgentPool:
    """Levels share the workers. The user's own agents may remember a game or hang, so each has a
    process to itself."""

    def __init__(self, own_specs: Collection[str]) -> None:
        self.workers, self._own_specs = WorkerPool(), own_specs
        self._own_agents: OrderedDict[SeatId, Isolated] = OrderedDict()
        self._thinking: set[SeatId] = set()
        self._compiled: set[tuple[str, object]] = set()
        self._warmer = Warmer()
        self._lock = threading.Lock()
        self._queue = threading.Semaphore(MAX_WAITING)

    @contextmanager
    def queued(self) -> Iterator[None]:
        """Surrounds every wait, so that slow requests never take all the server's threads."""
        if not self._queue.acquire(blocking=False):
            raise Busy
        try:
            yield
        finally:
            self._queue.release()

    def load_game(self, game: Game) -> None:
        """Have a game playable in this process, which must never compile.

        A user's own is compiled in a worker, and then found in the cache.
        """
        if entry_of_game(game):
            start_early(game)
            self._warmer.request(game, [DEFAULT_OPPONENT, ADVISER])
        elif (rules := (game.name, rules_of(game).kernels)) not in self._compiled:
            with self.queued():
                self.workers.run(PREPARE_SECONDS, tasks.compile_rules, game)
            self._compiled.add(rules)

    def load_agent(self, seat: SeatId, spec: str, game: Game) -> None:
        if spec in self._own_specs:
            self._own_agent(seat, spec, game)
        else:
            self._ask(spec, game, tasks.load_agent, game)

    def choose(self, seat: SeatId, spec: str, view: View, rng: np.random.Generator) -> list[int]:
        if spec not in self._own_specs:
            return self._ask(spec, view.game, tasks.choose, view, rng)
        self._thinking.add(seat)
        try:
            return [self._own_agent(seat, spec, view.game).choose(view, rng)]
        finally:
            self._thinking.discard(seat)

    def hint(self, view: View, rng: np.random.Generator, language: str) -> Hint:
        return self._ask(ADVISER, view.game, tasks.hint, view, rng, language)

    def takes_draw(self, state: State, seat: int) -> bool:
        return self.workers.run(PREPARE_SECONDS, tasks.takes_draw, state, seat)

    def release(self, table: str | None = None) -> None:
        """End the user's own agents at one table, or at all."""
        with self._lock:
            seats = [seat for seat in self._own_agents if table in (None, seat.table)]
            leaving = [self._own_agents.pop(seat) for seat in seats]
        for agent in leaving:
            agent.close()

    def close(self) -> None:
        self._warmer.close()
        self.workers.close()
        self.release()

    def _ask(self, spec: str, game: Game, task: Callable[..., T], *arguments: object) -> T:
        run = partial(self.workers.run, THINK_SECONDS, task, spec, *arguments)
        self._warmer.request(game, [spec])
        try:
            return run(setup=(tasks.load_agent, spec, game))
        except NotCompiled:  # the wait for the compiler has a longer limit than thinking has
            return run(setup=(tasks.compile_agent, spec, game))

    def _own_agent(self, seat: SeatId, spec: str, game: Game) -> Isolated:
        with self._lock:
            if seat in self._own_agents:
                self._own_agents.move_to_end(seat)
                return self._own_agents[seat]
            if len(self._own_agents) >= MAX_OWN_AGENTS:
                if not (idle := [old for old in self._own_agents if old not in self._thinking]):
                    most = MAX_OWN_AGENTS
                    raise Busy(_("at most {n} of your own agents can think at once", n=most))
                self._own_agents.pop(idle[0]).close()
        agent = Isolated(spec, game, timeout=THINK_SECONDS)
        with self._lock:
            self._own_agents[seat] = agent
        agent.new_game()
        return agent
