"""The games that ppo learns from, all stepped by one compiled call.

An environment shows every move, and waits at a game's end. Here each game always rests on a real
decision: chance, forced moves and opponents' moves are played, and a finished game gives way
to a new one. Moves come as short lists, since a mask would cost a logit for every action.
"""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray

from ...agents import Agent, make_agent
from ...agents.base import compiled_agent
from ...agents.shortlist import MAX_CANDIDATES, Shortlist, row_size
from ...agents.stepper import ALL_SEATS, MAX_DEALS, start_from, stepper_for
from ...envs.arrays import rows_of
from ...envs.quantising import room_for
from ...envs.slots import Slots
from ...rules import OVER, CoffretError, Game, IllegalMove
from ...rules.core.error_messages import quoted
from ...rules.core.random import Rng
from ...rules.core.records import MAX_MOVES, Common, Scores
from ...rules.core.vtable import MAX_HISTORY
from ...rules.interface import vtable_of
from ...rules.jit import Array, Record, i64, native, size_of
from ...rules.jit.records import dtype_of
from .stepping import NO_OPPONENT, PPOSlot, WorkerContext, step_slots


class SavedSlot(Record):
    """A game as a checkpoint holds it, followed by its record. The gaps are part of the format."""

    gap_1: Annotated[Array[i64], 2]
    own: i64
    gap_2: Annotated[Array[i64], 4]
    dice: Rng
    gap_3: Annotated[Array[Scores], 2]
    leads: Scores
    history: Annotated[Array[i64], 1 + MAX_HISTORY]


SAVED_FIELDS = "own", "dice", "leads"


class DecisionBatch:
    """Its arrays have a row per game, and each step overwrites them.

    `opponents` has an entry per game: the spec of the agent in every seat but `own`, or None.

    A seat's reward is the change in its lead (its standing less its rivals' mean, over the game's
    scale). A game that is played for places adds its return at the end, and takes back all but
    `margin_weight` of the lead.
    """

    def __init__(
        self,
        game: Game,
        opponents: Sequence[str | None],
        rng: np.random.Generator,
        *,
        shortlist: Shortlist | None = None,
        margin_weight: float = 1.0,
        threads: int = 1,
        int8: bool = False,
    ) -> None:
        self._game, self._start, count = game, game.start(), len(opponents)
        self.slots = Slots(PPOSlot, game, count)
        self.slots.states[:, : size_of(Common)].view(dtype_of(Common))["mover"] = (
            OVER  # to be dealt
        )
        fields, specs = self.slots.fields, [s for s in dict.fromkeys(opponents) if s is not None]
        fields["opponent"] = [NO_OPPONENT if s is None else specs.index(s) for s in opponents]
        fields["dice"]["counter"] = rng.integers(1 << 63, size=count)

        # The decision that each game now waits for.
        size = row_size(shortlist) if shortlist else game.observation_shape[0]
        self.observations = np.zeros(
            (count, size), np.int8 if int8 and not shortlist else np.float32
        )
        width = MAX_CANDIDATES if shortlist else min(game.num_actions, MAX_MOVES)
        self._moves = np.zeros((count, width), np.int16)
        self.counts, self.seats, self.turns = fields["count"], fields["seat"], fields["turn"]
        self.own = fields["own"]
        # What the last step brought. Where `ended`, these belong to the game before.
        self.ended = fields["ended"]
        self.rewards = fields["rewards"]["of"][:, : game.players]
        self.scores = fields["scores"]["of"][:, : game.players]

        self._held: list[object] = []  # what the workers point to
        self._workers = [self._worker(specs, shortlist, margin_weight) for _ in range(threads)]
        for i, worker in enumerate(self._workers):
            worker.first, worker.last = count * i // threads, count * (i + 1) // threads
        # Not the environments' pool, whose threads would spin while torch needs their cores.
        self._pool = ThreadPoolExecutor(threads) if threads > 1 else None
        self._run(moving=False)

    def _worker(
        self, specs: list[str], shortlist: Shortlist | None, margin_weight: float
    ) -> WorkerContext:
        agents = [make_agent(spec, self._game) for spec in specs]
        compiled = np.array(list(map(_compiled, specs, agents)), np.int64)
        room = room_for(vtable_of(self._game))
        self._held += [agents, compiled, room]
        return WorkerContext(
            start=start_from(self._start),
            opponents=rows_of(compiled),
            slots=self.slots.rows,
            observations=rows_of(self.observations),
            moves=rows_of(self._moves),
            room=room.ctypes.data if self.observations.dtype == np.int8 else 0,
            margin_weight=margin_weight,
            shortlist=shortlist or Shortlist(),
            stepper=stepper_for(self._game, skip_forced=ALL_SEATS),
        )

    @property
    def moves(self) -> NDArray[np.int16]:
        """The actions on offer. Beyond a row's `counts`, it holds other actions as padding."""
        return self._moves[:, : self.counts.max()]

    def step(self, picks: NDArray[np.int64]) -> None:
        """Play the action at each of these places in `moves`."""
        if picks.shape != self.counts.shape or not ((picks >= 0) & (picks < self.counts)).all():
            raise IllegalMove(f"give {len(self.counts)} picks, each below its game's count")
        self.slots.fields["action"] = self._moves[np.arange(len(picks)), picks]
        self._run(moving=True)

    def state(self) -> NDArray[np.uint8]:
        """All that the games' future depends on."""
        slots = self.slots
        saved = np.zeros((len(slots.fields), 1), dtype_of(SavedSlot))
        for name in SAVED_FIELDS:
            saved[name][:, 0] = slots.fields[name]
        saved["history"][:, 0, : slots.histories.shape[1]] = slots.histories
        return np.hstack((saved.view(np.uint8), slots.states))

    def restore(self, state: NDArray[np.uint8]) -> None:
        slots, (head, records) = self.slots, np.hsplit(state, [size_of(SavedSlot)])
        saved = head.copy().view(dtype_of(SavedSlot))[:, 0]
        for name in SAVED_FIELDS:
            slots.fields[name] = saved[name]
        slots.histories[:] = saved["history"][:, : slots.histories.shape[1]]
        slots.states[:] = records
        self._run(moving=False)

    def _run(self, moving: bool) -> None:
        step: Any = native(step_slots)
        spread = self._pool.map if self._pool else map
        if not all(list(spread(lambda worker: step(worker, moving), self._workers))):
            raise CoffretError(
                f"no seat had a choice in {MAX_DEALS} games of {self._game.spec}: "
                "there is nothing to learn, so choose another game"
            )

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown()


def _compiled(spec: str, agent: Agent) -> tuple[int, int]:
    """The fields of its `CompiledAgent`."""
    if (compiled := compiled_agent(agent)) is None:
        getattr(agent, "close", lambda: None)()
        raise CoffretError(
            f"cannot train against {quoted(spec)}, which needs Python or a clock: choose random, "
            "heuristic, policy, or a search with depth=, nodes= or sims="
        )
    return compiled.choose, compiled.workspace
