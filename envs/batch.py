"""Many self-play games of any kind, stepped by one compiled call. Private to Coffret's learners.

Each game always rests on a real decision: chance is resolved, forced moves are played, and a
finished game gives way to a new one.
"""

from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray

from ..rules import CHANCE, OVER, CoffretError, Game, IllegalMove
from ..rules.core.random import Rng, rng_from
from ..rules.core.records import CAP, Chances, Common, Scores
from ..rules.core.table import (
    Past,
    Slot,
    Table,
    advance,
    judge,
    list_moves,
    pick_chance,
    write_observation,
    write_returns,
    write_scores,
    write_standings,
)
from ..rules.jit import (
    Array,
    Record,
    address,
    at,
    copy_bytes,
    engine,
    i8,
    i64,
    kernel,
    native,
    scratch,
    size_of,
    zero_bytes,
)
from ..rules.jit.records import dtype_of

MAX_DEALS = 1000  # in a row without a decision, before giving up


class Lane(Record):
    """One of the games, and what its last step brought."""

    action: i64
    seat: i64
    turn: i64
    ended: i64
    truncated: i64
    rewards: Scores
    scores: Scores  # of the last game to end
    leads: Scores
    rng: Rng
    past: Past
    state: Slot


class Mask(Record):
    of: Annotated[Array[i8], 1 << 15]


class Layout(Record):
    count: i64
    num_actions: i64
    start: i64  # an address, as are the rest
    lanes: i64
    observations: i64
    masks: i64


LANE_SIZE = size_of(Lane)


@kernel
def _settle(t: Table, lane: Lane, room: Chances) -> bool:
    """Play on to a decision, leaving its moves in `room`. False if the game ends first."""
    state = address(lane.state)
    s = at(Common, state)
    while s.mover != OVER:
        if s.mover == CHANCE:
            action = pick_chance(t, state, room, lane.rng)
        else:
            list_moves(t, state, room)
            if room.count > 1:
                return True
            action = room.items[0]
        advance(t, state, lane.past, action)
    return False


@kernel
def _write_leads(t: Table, state: int, out: Scores) -> None:
    """Each seat's standing less its rivals' mean, over the game's scale."""
    players, total = at(Common, state).players, 0.0
    write_standings(t, state, out)
    for seat in range(players):
        total += out.of[seat]
    for seat in range(players):
        rivals = (total - out.of[seat]) / max(players - 1, 1)
        out.of[seat] = (out.of[seat] - rivals) / t.scale


@kernel
def _deal(t: Table, start: int, lane: Lane, room: Chances) -> bool:
    state = address(lane.state)
    for _ in range(MAX_DEALS):
        copy_bytes(state, start, t.size)
        lane.past.count = 0
        judge(t, state, lane.past)
        if _settle(t, lane, room):
            _write_leads(t, state, lane.leads)
            return True
    return False


@kernel
def _play(t: Table, lane: Lane, room: Chances) -> None:
    state, now = address(lane.state), scratch(Scores)
    s = at(Common, state)
    advance(t, state, lane.past, lane.action)
    lane.ended = 0 if _settle(t, lane, room) else 1
    lane.truncated = 1 if lane.ended and s.ending == CAP else 0
    _write_leads(t, state, now)
    for seat in range(s.players):
        lane.rewards.of[seat] = now.of[seat] - lane.leads.of[seat]
        lane.leads.of[seat] = now.of[seat]
    if lane.ended:
        write_scores(t, state, lane.scores)
        if not t.plays_for_points:  # points are in the leads already
            write_returns(t, state, now)
            for seat in range(s.players):
                lane.rewards.of[seat] += now.of[seat]


@engine
def _step(t: Table, layout: Layout, fresh: bool) -> bool:
    """Play each lane's action, or deal if `fresh`. False if the game holds no decision."""
    room = scratch(Chances)
    zero_bytes(layout.masks, layout.count * layout.num_actions)
    for i in range(layout.count):
        lane = at(Lane, layout.lanes + i * LANE_SIZE)
        if not fresh:
            _play(t, lane, room)
        if (fresh or lane.ended) and not _deal(t, layout.start, lane, room):
            return False
        state = address(lane.state)
        lane.seat, lane.turn = at(Common, state).mover, at(Common, state).turns
        write_observation(t, state, lane.seat, layout.observations + i * t.observation_size)
        mask = at(Mask, layout.masks + i * layout.num_actions)
        for j in range(room.count):
            mask.of[room.items[j]] = 1
    return True


class Batch:
    """Its arrays have a row per game, and each step overwrites them.

    A seat's reward is the change in its lead (its standing less its rivals' mean, over the game's
    scale), plus its return at the end of a game that is played for places.
    """

    def __init__(self, game: Game, count: int, rng: np.random.Generator) -> None:
        self._game, self._table = game, game._rules.machine.table
        self._start = game._rules.start()
        self._lanes: NDArray[Any] = np.zeros(count, dtype_of(Lane))
        self._lanes["rng"]["counter"] = [rng_from(rng).counter for _ in range(count)]

        # The decision that each game now waits for.
        self.observations = np.zeros((count, *game.observation_shape), np.float32)
        self.masks = np.zeros((count, game.num_actions), np.bool_)
        self.seats, self.turns = self._lanes["seat"], self._lanes["turn"]
        # What the last step brought. Where `ended`, these belong to the game before.
        self.ended, self.truncated = self._lanes["ended"], self._lanes["truncated"]
        self.rewards = self._lanes["rewards"]["of"][:, : game.players]
        self.scores = self._lanes["scores"]["of"][:, : game.players]
        self._run(fresh=True)

    def step(self, actions: NDArray[np.int64]) -> None:
        count, num_actions = self.masks.shape
        in_range = actions.shape == (count,) and ((actions >= 0) & (actions < num_actions)).all()
        if not in_range or not self.masks[np.arange(count), actions].all():
            raise IllegalMove(f"give {count} actions, each allowed by its row of the masks")
        self._lanes["action"] = actions
        self._run(fresh=False)

    def _run(self, fresh: bool) -> None:
        layout = Layout(
            count=len(self._lanes),
            num_actions=self._game.num_actions,
            start=address(self._start),
            lanes=self._lanes.ctypes.data,
            observations=self.observations.ctypes.data,
            masks=self.masks.ctypes.data,
        )
        if not native(_step)(self._table, layout, fresh):
            raise CoffretError(
                f"no seat had a choice in {MAX_DEALS} games of {self._game.spec}: "
                "there is nothing to learn, so choose another game"
            )
