"""Python's side of the search: it owns the buffers, and plugs a game's hooks in."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from ....models.model import Model
from ....rules import CoffretError, Game
from ....rules.core.machine import invoke
from ....rules.core.messages import Translator
from ....rules.interface import vtable_of
from ....rules.jit import address, copy_of, entry_of, size_of
from ...compiled import DecisionContext
from ...plugins import ai_of
from . import nnue, root
from .features import FeatureSet
from .frames import MAX_PLY, MAX_TT_ENTRIES, NULL_MOVE, SearchLimits, SearchWorker
from .hooks import MinimaxHooks, Pruning, default_pruning
from .moves import do_move
from .oversight import do_move_unless_overlooked
from .pages import huge_zeros
from .search import qsearch, search
from .tt import TT_ENTRY_SIZE

_ = Translator(__file__)

MAX_DEPTH = 64
NO_LIMIT = 1 << 62
MIN_TABLE_SIZE = 1 << 10
MEGABYTE = 1 << 20
DEFAULT_HASH = MAX_TT_ENTRIES * TT_ENTRY_SIZE // MEGABYTE
OPTIONAL_HOOKS = (
    "capture_score", "tactical_state", "captures", "see_ge", "gives_check", "null_move",
    "piece_to", "key_after", "correction_keys", "obscurity", "is_won",
)  # fmt: skip


def hooks_of(game: Game) -> MinimaxHooks[Any] | None:
    ai = ai_of(game)
    return ai.minimax if ai else None


def features_of(game: Game) -> FeatureSet[Any]:
    hooks = hooks_of(game)
    if hooks is None or hooks.features is None:
        raise CoffretError(
            _("minimax has no trained evaluator at {game}: use --algo ppo", game=game.name)
        )
    return hooks.features


def new_table(megabytes: int) -> NDArray[np.uint8]:
    """The largest transposition table that fits. Its pages cost nothing until they are touched."""
    entries = 1 << (megabytes * MEGABYTE // TT_ENTRY_SIZE).bit_length() - 1
    try:
        return np.zeros(entries * TT_ENTRY_SIZE, np.uint8)
    except MemoryError:
        raise CoffretError(
            _("there is no room for a hash table of {size} MB", size=megabytes)
        ) from None


class Searcher:
    """A search's buffers. Without a model, it uses the evaluation written by hand.

    Further threads search the same position, and help only by what they leave in the shared
    transposition table (Lazy SMP). As in Stockfish it has no lock: a torn entry can misjudge one
    node, and its move is played only if it is legal.
    """

    def __init__(
        self,
        game: Game,
        model: Model | None,
        uses_tablebase: bool = True,
        *,
        threads: int = 1,
        megabytes: int = DEFAULT_HASH,
        overlooks: bool = False,
    ) -> None:
        self._hooks = hooks = hooks_of(game)
        self._tt = new_table(megabytes)
        if megabytes > DEFAULT_HASH:
            self._tt.fill(0)  # or the system would hand over its pages on the first move's clock
        self.entries = len(self._tt) // TT_ENTRY_SIZE
        self._tablebase = None
        self._networks: list[nnue.QuantisedNetwork] = []
        self._workers = [self._new_worker(game, model) for _thread in range(threads)]
        self.worker, *self._helpers = self._workers
        if overlooks:
            self.worker.do_move = entry_of(do_move_unless_overlooked)
        if hooks is not None and hooks.tablebase is not None and uses_tablebase:
            self._tablebase = hooks.tablebase.solve(game)
            for w in self._workers:
                w.probe_tablebase = entry_of(hooks.tablebase.probe)

    def limits(
        self, depth: int | None, nodes: int | None, expected_nodes: float, selective: bool = True
    ) -> SearchLimits:
        """For a search that starts with empty tables. Small ones get small tables, soon cleared."""
        pruning = self._hooks.pruning if self._hooks else default_pruning()
        entries = int(min(max(expected_nodes, MIN_TABLE_SIZE), self.entries))
        return SearchLimits(
            worker=address(self.worker),
            depth=depth or MAX_DEPTH,
            nodes=max(nodes // len(self._workers), 1) if nodes else NO_LIMIT,
            corrects_eval=selective and bool(self.worker.correction_keys),
            table_size=1 << (entries - 1).bit_length(),
            tablebase=0 if self._tablebase is None else self._tablebase.ctypes.data,
            pruning=pruning if selective else Pruning(),
        )

    @property
    def nodes(self) -> int:
        """Of all threads."""
        return sum(w.nodes for w in self._workers)

    def start(self, limits: SearchLimits, context: DecisionContext, is_partial: bool) -> None:
        """If the context lists only a part of the legal moves, their value is not the state's."""
        for w in self._workers:
            own = copy_of(limits)
            own.worker = address(w)
            invoke(w.start_search, address(own), address(context))
            w.tt_salt = self.worker.tt_salt
            if is_partial:
                w.frames[0].excluded_move = NULL_MOVE

    def forget(self) -> None:
        """Have the next search start with empty tables."""
        for w in self._workers:
            w.limits.keeps_tables = 0

    @contextmanager
    def helped(self) -> Iterator[None]:
        """The other threads search for as long as this lasts."""
        with ThreadPoolExecutor(len(self._workers)) as pool:
            jobs = [pool.submit(self._help, w, i % 2) for i, w in enumerate(self._helpers, 1)]
            try:
                yield
            finally:
                for w in self._helpers:
                    w.stop = 1
        for job in jobs:
            job.result()

    def _help(self, w: Any, lead: int) -> None:
        """Every other helper keeps a ply ahead, so that the threads do different work."""
        while invoke(w.deepen, address(w)):
            wanted = min(self.worker.root_depth + lead, w.limits.depth)
            w.root_depth = max(w.root_depth, wanted - 1)

    def _new_worker(self, game: Game, model: Model | None) -> Any:
        hooks = self._hooks
        w: Any = cast(Any, SearchWorker).from_buffer(huge_zeros(size_of(SearchWorker)))
        w.__init__(
            game=vtable_of(game),
            actions=game.num_actions,
            search=entry_of(search),
            qsearch=entry_of(qsearch),
            do_move=entry_of(do_move),
            start_search=entry_of(root.start_search),
            deepen=entry_of(root.deepen),
            tt=self._tt.ctypes.data,
        )
        for ply in range(MAX_PLY):
            w.frames[ply].worker, w.frames[ply].ply = address(w), ply
        if hooks is None:
            w.evaluate, w.network = entry_of(root.evaluate_standings), address(w.game)
            return w
        for name in OPTIONAL_HOOKS:
            setattr(w, name, entry_of(getattr(hooks, name)))
        if model is not None and hooks.features is not None:
            self._networks.append(network := nnue.QuantisedNetwork(model, hooks.features))
            w.evaluate, w.network = entry_of(nnue.evaluate), address(network.record)
        else:
            w.evaluate = entry_of(hooks.evaluate)
        return w
