"""One game or thousands, stepped together."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import gymnasium as gym
import numpy as np
from numpy.typing import NDArray

from ...agents.stepper import DECISION, ENDED, LOG_FULL, MAX_DEALS, stepper_for
from ...rules import CoffretError, Game, State
from ...rules.core.error_messages import quoted
from ...rules.interface import make_state, record_type, rules_of
from ...rules.jit import address, at, copy_of, native, run_stoppable
from ...rules.jit.records import dtype_of
from ...rules.jit.shorts import BLOCK
from ..arguments import Position, count_of, digest, one_of, seat_of, starts_of
from ..arrays import row_of, rows_of
from ..planes import BoardPlanes
from ..quantising import quantised, room_for
from ..slots import Slots
from .action_lists import write_masks
from .array_pool import ArrayPool
from .commands import RESET, RESUME, SHOW, run_command
from .lazy_state import LazyState
from .opponents import Opponent, Opponents, is_pool, pool_of
from .records import (
    ASKING,
    CUSTOM_START,
    LOG_SIZE,
    NEVER,
    OVERFLOW,
    SAME_STEP,
    STUCK,
    Config,
    EnvSlot,
    PoolEntry,
    WorkerContext,
)
from .starts import start_array
from .thread_pool import ThreadPool

MAX_OPENING = 10_000  # turns
BLANK_ROWS = 32


@dataclass(frozen=True)
class Settings:
    """What the caller asked for. It is all that a copy needs, but for a snapshot."""

    game: Game
    opponent: Opponents
    seat: int | str | None
    position: Position | Sequence[Position] | None
    opening_turns: int
    planes: BoardPlanes | None
    reward: str
    on_illegal: str
    count: int = 1
    threads: int = 1
    autoreset: int = NEVER
    int8: bool = False
    listing: bool = False  # the legal actions, rather than masking them

    def shaped(self, flat: NDArray[Any]) -> NDArray[Any]:
        """Observations in the form that the caller asked for."""
        if self.int8 and flat.dtype != np.int8:
            flat = quantised(flat)
        return self.planes(flat) if self.planes else flat


@dataclass(frozen=True, repr=False)
class Snapshot:
    """Made by `clone_state`. It can be pickled, and restored any number of times."""

    kind: tuple[object, ...]
    slots: tuple[bytes, ...]
    paid_leads: bytes
    lazy_states: dict[int, LazyState]
    rng: Any


class EnvBatch:
    """After each command, the arrays hold a row for each game."""

    def __init__(self, settings: Settings) -> None:
        self.settings, game, count = settings, settings.game, settings.count
        by_score = one_of("reward", settings.reward, "outcome", "score") == "score"
        self._starts = starts_of(settings.position, game)
        self._start_array = start_array(self._starts, by_score)
        self._config = config = Config(
            starts=rows_of(self._start_array),
            num_starts=len(self._starts),
            opening_turns=count_of("opening_turns", settings.opening_turns, MAX_OPENING, least=0),
            seat=seat_of(settings.seat, game),
            autoreset=settings.autoreset,
            strict=one_of("on_illegal", settings.on_illegal, "forfeit", "raise") == "raise",
            by_score=by_score,
            blank_rows=BLANK_ROWS * (count > 1),
            listing=settings.listing,
        )
        members, cumulative = pool_of(settings.opponent)
        self.pooled = is_pool(settings.opponent)
        self._pool = [Opponent(member, game, count, settings.shaped) for member in members]
        while self._pool and game.players == 1:  # they were made only to be checked
            self._pool.pop().close()
        self._slow = any(opponent.compiled and opponent.searches for opponent in self._pool)
        self._log_size = LOG_SIZE * (count == 1 or any(each.needs_views for each in self._pool))
        self._slots = Slots(EnvSlot, game, count, self._log_size)
        self.statuses = self._slots.fields["status"]
        config.slots, config.num_opponents = self._slots.rows, len(self._pool)
        self._make_buffers()
        self._make_workers(cumulative)
        self._lazy_states: dict[int, LazyState] = {}
        self._custom_starts: dict[int, State] = {}
        self.seed(dict.fromkeys(range(count)))

    def _make_buffers(self) -> None:
        game, count, self._buffers = self.settings.game, self.settings.count, self._config.buffers
        shape, dtype = game.observation_shape, np.int8 if self.settings.int8 else np.float32
        self._observation_pool = ArrayPool((count, *shape), dtype, self._buffers.observations)
        self._legal_pool = ArrayPool((count, game.num_actions), np.int8, self._buffers.legal)
        self._make_lists(BLOCK)
        self.renew_arrays()
        if any(opponent.batched for opponent in self._pool):
            self._asked = self._buffer("asked_observations", np.float32, *shape)
        self.counts = self._buffer("counts", np.int64)
        self.actions = self._buffer("actions", np.int64)
        self._wanted_seats = self._buffer("wanted_seats", np.int8)
        self.rewards = self._buffer("rewards", np.float64)
        self.returns = self._buffer("returns", np.float64, game.players)
        self.seats = self._buffer("seats", np.int64)
        self.opponents = self._buffer("opponents", np.int64)
        self.terminated = self._buffer("terminated", np.bool_)
        self.truncated = self._buffer("truncated", np.bool_)
        self.illegal = self._buffer("illegal", np.bool_)
        paid_seats = game.players * self._config.by_score
        self._paid_leads = self._buffer("paid_leads", np.float64, paid_seats)
        if self.settings.autoreset == SAME_STEP:
            self.final_observations = self._buffer("final_observations", np.float32, *shape)

    def _make_lists(self, longest: int) -> None:
        width = longest + -longest % BLOCK
        self._lists = self._buffer("lists", np.int16, width)
        if self.settings.listing:
            self._legal_pool = ArrayPool(self._lists.shape, np.int16, self._buffers.legal)
            self.legal = self._legal_pool.take()

    def _buffer(self, name: str, dtype: type, *row: int) -> NDArray[Any]:
        array: NDArray[Any] = np.zeros((self.settings.count, *row), dtype)
        setattr(self._buffers, name, rows_of(array) if row else array.ctypes.data)
        return array

    def _make_workers(self, cumulative: list[float]) -> None:
        game, count = self.settings.game, self.settings.count
        threads = min(self.settings.threads, count)
        self._entries = np.zeros((threads, len(self._pool)), dtype_of(PoolEntry))
        for entries in self._entries:
            for number, opponent in enumerate(self._pool):
                entry: Any = opponent.new_entry(cumulative[number])
                entries[number] = np.frombuffer(entry, entries.dtype)[0]
        config, stepper = address(self._config), stepper_for(game, log_size=self._log_size)
        self.workers = [
            WorkerContext(last=count, config=config, pool=rows_of(entries), stepper=stepper)
            for entries in self._entries
        ]
        self._rooms = [room_for(stepper.game) for _ in range(threads * self.settings.int8)]
        for worker, room in zip(self.workers, self._rooms, strict=False):
            worker.room = room.ctypes.data
        self._threads = ThreadPool(run_command, self.workers)

    def renew_arrays(self) -> None:
        """Leave the present observations and legal actions to whoever holds them."""
        self.observations, self.legal = self._observation_pool.take(), self._legal_pool.take()

    def seed(self, seeds: Mapping[int, int | None]) -> None:
        """Seed some slots, by row; None takes the system's entropy."""
        if not seeds:
            return
        digests = [os.urandom(32) if seed is None else digest(seed) for seed in seeds.values()]
        words, rows = np.frombuffer(b"".join(digests), "<i8").reshape(-1, 4), list(seeds)
        for column, stream in enumerate(("deals", "dice", "opponent_rng")):
            self._slots.fields[stream]["counter"][rows] = words[:, column]
        self._rng = np.random.default_rng(words[:, 3].astype(np.uint64))

    def reset(
        self,
        chosen: Any = True,
        seats: Sequence[int] | None = None,
        positions: dict[int, State] | None = None,
    ) -> None:
        """Deal the chosen slots. `seats` and `positions` hold for this game only."""
        self.actions[:] = chosen
        self._wanted_seats[:] = self._config.seat if seats is None else seats
        if not positions:
            self.run(RESET)
            return
        self._custom_starts.update(positions)
        starts = start_array(list(positions.values()), bool(self._config.by_score))
        rows, custom = rows_of(starts), self._slots.fields["custom_start"]
        custom[list(positions)] = [row_of(rows, i) for i in range(len(starts))]
        try:
            self.run(RESET)
        finally:
            custom[:] = 0

    def run(self, command: int) -> int:
        """Returns the command's events."""
        return self.settle(self._run_compiled(command))

    def settle(self, events: int) -> int:
        """Serve the slots that wait for Python, until all wait for the caller."""
        latest = events
        while latest & (ASKING | LOG_FULL | OVERFLOW) and not latest & STUCK:
            if latest & OVERFLOW:
                self._make_lists(int(self.counts.max()))
                latest = self._run_compiled(SHOW)
            else:
                self._serve(latest)
                latest = self._run_compiled(RESUME)
            events |= latest
        if latest & STUCK:
            seat = self._slots.fields["seat"][self.statuses == STUCK][0]
            raise CoffretError(
                f"{MAX_DEALS} games in a row ended before seat {seat} could act: "
                "choose another seat, opponent or position, or fewer opening_turns"
            )
        return events

    def _run_compiled(self, command: int) -> int:
        if not self._slow:
            return self._threads.run(command)
        try:
            stop = lambda: setattr(self._config, "stop", 1)  # noqa: E731
            return run_stoppable(lambda: self._threads.run(command), stop)
        finally:
            self._config.stop = 0

    def _serve(self, events: int) -> None:
        if events & LOG_FULL:
            for row in np.flatnonzero(self.statuses == LOG_FULL).tolist():
                self._drain_log(row)
        if events & ASKING:
            asking = np.flatnonzero(self.statuses == ASKING)
            numbers = self.opponents[asking]
            for number in sorted(set(numbers.tolist())):
                self._ask(self._pool[number], asking[numbers == number])

    def _ask(self, opponent: Opponent, rows: NDArray[np.intp]) -> None:
        if opponent.batched:
            games = rows, self.seats, self._slots.fields["episode"]
            seen = self._asked[rows], self.masks(rows)
            self.actions[rows] = opponent.choose_rows(*seen, *games, self._rng)
            return
        for row in rows.tolist():
            slot, state = self._slots[row], self.state(row)
            self.actions[row] = opponent.choose(state, row, slot.seat, slot.episode, self._rng)

    def require_games(self) -> None:
        """Refuse to go on before a reset, or after a step that was cut short."""
        if not (self.statuses & (DECISION | ENDED)).all():
            raise gym.error.ResetNeeded("there is no game under way: call reset() first")

    def masks(self, rows: NDArray[np.intp] | slice = slice(None)) -> NDArray[np.int8]:
        """New ones."""
        lists = self._lists[rows]
        masks = np.zeros((len(lists), self.settings.game.num_actions), np.int8)
        native(write_masks)(rows_of(lists), rows_of(masks), len(lists))
        return masks

    def observation(self, row: int, seat: int) -> NDArray[np.float32]:
        """Any seat's, whether or not it is to move."""
        return rules_of(self.settings.game).machine.observation(self._record(row), seat)

    def _record(self, row: int) -> Any:
        """The game's live record, to be read at once."""
        return at(record_type(self.settings.game), self._slots[row].state)

    def state(self, row: int) -> State:
        """With its history, where a log is kept."""
        if self._log_size:
            lazy = self._lazy_states[row] = self._drain_log(row).caught_up()
            return lazy.state
        history, record = self._slots.histories[row], copy_of(self._record(row))
        return make_state(self.settings.game, record, history[: 1 + history[0]].tobytes())

    def _drain_log(self, row: int) -> LazyState:
        slot, lazy = self._slots[row], self._lazy_states.get(row)
        if lazy is None or lazy.episode != slot.episode:
            custom = slot.start == CUSTOM_START
            start = self._custom_starts[row] if custom else self._starts[slot.start]
            lazy = LazyState(slot.episode, start)
        lazy = self._lazy_states[row] = lazy.extended(self._slots.logs[row, : slot.logged].tolist())
        slot.logged = 0
        return lazy

    def _kind(self) -> tuple[object, ...]:
        """What must agree for a snapshot to mean the same."""
        game, config = self.settings.game, self._config
        layout = self._slots.fields.nbytes, self._slots.states.shape, self._log_size
        return game, game.version, config.num_opponents, config.autoreset, config.by_score, *layout

    def snapshot(self) -> Snapshot:
        if self._log_size:
            for row in np.flatnonzero(self.statuses).tolist():
                self._drain_log(row)
        memory, rng = (
            (self._slots.save(), self._paid_leads.tobytes()),
            self._rng.bit_generator.state,
        )
        return Snapshot(self._kind(), *memory, dict(self._lazy_states), rng)

    def restore(self, snapshot: Snapshot) -> None:
        if not isinstance(snapshot, Snapshot):
            raise CoffretError(f"give what clone_state() returned, not {quoted(snapshot)}")
        if snapshot.kind != self._kind():
            raise CoffretError(
                "this snapshot is of another kind of environment: "
                "restore it into one that was made with the same arguments"
            )
        self._slots.restore(snapshot.slots)
        self._paid_leads[:] = np.frombuffer(snapshot.paid_leads).reshape(self._paid_leads.shape)
        self._lazy_states = dict(snapshot.lazy_states)
        self._rng.bit_generator.state = snapshot.rng
        for opponent in self._pool:
            opponent.forget()
        if (self.statuses & (DECISION | ENDED)).all():
            self.reset(chosen=False)

    def close(self) -> None:
        self._threads.close()
        for opponent in self._pool:
            opponent.close()

    def __reduce__(self) -> tuple[Any, ...]:
        return EnvBatch, (self.settings,), self.snapshot()  # addresses cannot travel

    __setstate__ = restore
