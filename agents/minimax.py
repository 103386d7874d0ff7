"""Alpha-beta with iterative deepening, for two seats without chance or secrets."""

import shlex
import time
from collections.abc import Callable, Collection
from dataclasses import replace
from functools import partial
from typing import Annotated, Any, Literal

import numpy as np
from msgspec import Meta

from ..models.catalogue import shipped_model
from ..models.file import read_model
from ..models.model import Model
from ..rules import Clock, CoffretError, Game, View
from ..rules.core.machine import invoke
from ..rules.core.messages import Translator
from ..rules.core.random import rng_from
from ..rules.interface import known_state, record_of, repetition_history
from ..rules.jit import address, copy_bytes, entry_of
from .base import BuiltIn, Evaluation
from .compiled import CompiledAgent, DecisionContext
from .plugins import minimax_plays
from .search.alphabeta import iterations, root, tablebases
from .search.alphabeta.frames import SearchLimits
from .search.alphabeta.iterations import Progress as Progress
from .search.alphabeta.searcher import DEFAULT_HASH, MAX_DEPTH, NO_LIMIT, Searcher, hooks_of
from .search.budget import moves_to_go, within_time
from .settings import NonEmpty, Percent, Seconds

_ = Translator(__file__)

DEFAULT_NODES = 200_000
NODES_PER_SECOND = 4_000_000  # only to size the tables
MAX_NOISE = 1000
MAX_THREADS, MAX_HASH = 256, 65_536
FINISHING_NODES = 10_000  # enough to mate with a rook

MOVES_TO_GO = 22  # a clock is spread as if so many moves were always left
MOVE_OVERHEAD = 0.02  # seconds that answering may take
# As multiples of a move's optimum time: no depth begins after the first, or outlasts the second.
SOFT_LIMIT, HARD_LIMIT = 0.55, 3


class Minimax(BuiltIn):
    """Values are in men or pawns; a forced win is 300, less 0.01 for each action it takes.

    It stops at whichever limit comes first. Only against the clock does it keep its tables from
    one move to the next.
    """

    searches = True

    def __init__(
        self,
        game: Game,
        depth: Annotated[int, Meta(ge=1, le=MAX_DEPTH)] | None = None,
        nodes: Annotated[int, Meta(ge=1, le=10**12)] | None = None,
        seconds: Seconds | None = None,
        noise: Annotated[int, Meta(ge=0, le=MAX_NOISE)] = 0,
        path: NonEmpty | None = None,
        evaluator: Literal["network", "hand"] = "network",
        oversight: Percent = 0,
        threads: Annotated[int, Meta(ge=1, le=MAX_THREADS)] = 1,
        hash: Annotated[int, Meta(ge=1, le=MAX_HASH)] = DEFAULT_HASH,
        tablebase: bool | None = None,
    ) -> None:
        super().__init__(game)
        if not minimax_plays(game):
            raise CoffretError(
                _(
                    "minimax needs two seats, no chance and no secrets: play {game} with mcts",
                    game=game.name,
                )
            )
        self._depth, self._nodes, self._seconds, self._noise = depth, nodes, seconds, noise
        self._oversight, self._threads, errs = oversight, threads, bool(noise or oversight)
        if errs and threads > 1:
            raise CoffretError(_("noise and oversight need threads=1"))
        if errs and tablebase:
            raise CoffretError(_("noise and oversight use no endgame tables"))
        self._tablebase_asked = bool(tablebase)
        if tablebase is None:
            tablebase = not (errs or depth or nodes) and tablebases.is_built(game)
        self._large_table = tablebases.read(game) if tablebase else None
        make = partial(
            Searcher,
            uses_tablebase=not errs,
            threads=threads,
            megabytes=hash,
            overlooks=oversight > 0,
        )
        self._searcher = _searcher(make, game, path, evaluator)
        self._finishing = self._searcher.limits(None, FINISHING_NODES, FINISHING_NODES)
        self._untimed = self._own_limits(None)
        if seconds is None and threads == 1:
            self.compiled = CompiledAgent(
                choose=entry_of(root.choose), workspace=address(self._untimed)
            )

    def new_game(self) -> None:
        with self._busy:
            self._searcher.forget()

    def think(
        self,
        view: View,
        rng: np.random.Generator,
        *,
        depth: int | None = None,
        nodes: int | None = None,
        seconds: float | None = None,
        among: Collection[int] | None = None,
        report: Callable[[Progress], None] | None = None,
        count: int = 1,
        also: Collection[int] = (),
        remembers: bool = False,
    ) -> int:
        """Choose under other limits than the agent's own, perhaps among some actions only.

        After each depth it reports the best `count` lines, then those that begin with `also`.
        A series of searches that each `remembers` shares its tables, until `new_game`.
        """
        forced = len(self._checked(view, rng)) == 1
        with self._busy:
            if depth or nodes or seconds:
                limits = self._limits(depth and min(depth, MAX_DEPTH), nodes, seconds, view.clock)
            else:
                limits, seconds = self._own_limits(view.clock), self._seconds
            if forced and limits.keeps_tables:
                limits.depth = 1
            if remembers:
                limits.keeps_tables, limits.table_size = 1, self._searcher.entries
            return self._search(limits, seconds, view, rng, among, report, count, also)

    def best_lines(
        self,
        view: View,
        rng: np.random.Generator,
        count: int = 3,
        *,
        report: Callable[[Progress], None] | None = None,
        **limits: Any,
    ) -> list[Progress]:
        """The lines of the last whole depth, best first. It takes what `think` takes."""
        lines: list[Progress] = []

        def keep(progress: Progress) -> None:
            lines[progress.rank - 1 :] = [progress]
            if report is not None:
                report(progress)

        self.think(view, rng, report=keep, count=count, **limits)
        return lines

    def _best(self, view: View, rng: np.random.Generator) -> int:
        return self._search(self._own_limits(view.clock), self._seconds, view, rng)

    def _rank(self, view: View, rng: np.random.Generator) -> list[tuple[int, float]]:
        limits, frame = self._own_limits(view.clock), self._searcher.worker.frames[0]
        limits.multi_pv, limits.keeps_tables = 1, 0
        ranked = [(action, 0.0) for action in view.legal_actions()]

        def keep(progress: Progress) -> None:  # values of different depths cannot be compared
            ranked[:] = [(frame.moves.items[i], frame.scores[i] / 100) for i in range(len(ranked))]

        self._search(limits, self._seconds, view, rng, report=keep)
        return ranked

    def _limits(
        self,
        depth: int | None,
        nodes: int | None,
        seconds: float | None,
        clock: Clock | None,
        selective: bool = True,
    ) -> SearchLimits:
        on_clock = clock is not None and (clock.remaining, clock.per_move) != (None, None)
        if not (depth or nodes or seconds or on_clock):
            nodes = DEFAULT_NODES
        expected: float = nodes or NO_LIMIT
        if depth:
            expected = min(expected, 6**depth * 50)
        if seconds:
            expected = min(expected, seconds * NODES_PER_SECOND * self._threads)
        limits = self._searcher.limits(depth, nodes, expected, selective)
        limits.noise, limits.keeps_tables = self._noise, not (depth or nodes)
        limits.oversight = self._oversight
        # Unless it is asked for, a table that not everyone has must not change a seeded move.
        if self._large_table is not None and (self._tablebase_asked or limits.keeps_tables):
            limits.tablebase = self._large_table.ctypes.data
        if self._oversight and self._searcher.worker.is_won:
            limits.finishing = address(self._finishing)
        return limits

    def _own_limits(self, clock: Clock | None) -> SearchLimits:
        depth, nodes, seconds = self._depth, self._nodes, self._seconds
        full_width = depth and not (nodes or seconds)  # a depth alone promises every line that long
        return self._limits(depth, nodes, seconds, clock, selective=not full_width)

    def _search(
        self,
        limits: SearchLimits,
        seconds: float | None,
        view: View,
        rng: np.random.Generator,
        among: Collection[int] | None = None,
        report: Callable[[Progress], None] | None = None,
        count: int = 1,
        also: Collection[int] = (),
    ) -> int:
        w, clock, started = self._searcher.worker, view.clock, time.monotonic()
        optimum = float("inf")  # the seconds that the move should take
        if clock is not None and clock.remaining is not None:
            spare = max(clock.remaining - MOVE_OVERHEAD, clock.remaining / 4)
            share = spare / moves_to_go(clock, MOVES_TO_GO)
            optimum = min(share + 0.8 * clock.increment, spare / 3)
            seconds = min(HARD_LIMIT * optimum, spare / 2, seconds or spare)
            clock = replace(clock, remaining=None)

        def deepen() -> None:
            several = count > 1 or also
            depths = iterations.best_lines(w, count, also) if several else iterations.best_line(w)
            best, instability = None, 0.0
            with self._searcher.helped():
                for lines in depths:
                    first = lines[0]
                    self.last_evaluation = Evaluation(first.value / 100, first.depth, first.mate)
                    if report is not None:
                        nodes = self._searcher.nodes
                        for each in lines:
                            report(replace(each, nodes=nodes))
                    # A change of mind earns time.
                    instability, best = instability / 2 + (first.line[0] != best), first.line[0]
                    if time.monotonic() - started >= optimum * SOFT_LIMIT * (1 + instability):
                        break

        self._start(limits, view, rng, among)
        within_time(deepen, lambda: setattr(w, "stop", 1), seconds, clock)
        return int(w.frames[0].pv[0])

    def _start(
        self,
        limits: SearchLimits,
        view: View,
        rng: np.random.Generator,
        among: Collection[int] | None,
    ) -> None:
        """Start as a compiled caller would, so that both get the same answer."""
        w, state = self._searcher.worker, known_state(view)
        history, dice = repetition_history(state), rng_from(rng)
        context: Any = DecisionContext(history=address(history), rng=address(dice))
        moves = context.moves
        copy_bytes(address(context), address(record_of(state)), w.game.size)
        invoke(w.game.legal, address(context), address(moves))
        allowed = [action for action in moves.items[: moves.count] if action in (among or ())]
        if is_partial := 0 < len(allowed) < moves.count:
            moves.count, moves.items[: len(allowed)] = len(allowed), allowed
        self._searcher.start(limits, context, is_partial)


def _searcher(
    make: Callable[[Game, Model | None], Searcher], game: Game, path: str | None, evaluator: str
) -> Searcher:
    hooks = hooks_of(game)
    learns = hooks is not None and hooks.features is not None
    if path is None:
        model: Model | None = shipped_model(game) if learns and evaluator == "network" else None
        return make(game, model)
    if not learns:
        raise CoffretError(
            _("at {game}, minimax uses no trained evaluator: leave out path=", game=game.name)
        )
    if evaluator == "hand":
        raise CoffretError(_("evaluator=hand uses no trained evaluator: leave out path="))
    trained = read_model(path, game)
    try:
        if not isinstance(trained, Model):
            raise CoffretError(_("it is a structured network, which policy and mcts play"))
        return make(game, trained)
    except CoffretError as error:
        command = f"coffret train {shlex.quote(game.spec)} --algo evaluator"
        raise CoffretError(
            _(
                "cannot use the model {path}: {cause}; make one with: {command}",
                path=repr(path),
                cause=error,
                command=command,
            )
        ) from None
