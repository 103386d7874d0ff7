"""Shares a stage's games among whoever plays them: this process, a pool or a cluster."""

import json
import time
from bisect import insort
from collections import deque
from collections.abc import Iterator
from typing import Protocol

from ..schedule import Stage
from ..store.database import Store
from ..store.rows import Row, compact
from .dealer import Openings
from .runner import Batch, Runner

MAX_BATCH = 4096  # games
WINDOW = 50_000  # games; the most that are held back behind a slow or missing one
FORFEIT_DELAY = 2.0  # seconds in which the signal that ends a job is taken to reach all of it


class Executor(Protocol):
    @property
    def size(self) -> int:
        """How many batches it can play at once."""

    def submit(self, batch: Batch) -> None: ...

    def collect(self) -> tuple[Batch, list[Row]]:
        """Wait for any batch, and give the first of its games: at least one."""


class InProcess:
    size = 1

    def __init__(self, runner: Runner) -> None:
        self._runner = runner

    def submit(self, batch: Batch) -> None:
        self._batch = batch

    def collect(self) -> tuple[Batch, list[Row]]:
        return self._batch, self._runner.play_some(self._batch)


def play_stage(
    stage: Stage, executor: Executor, store: Store, book: Openings
) -> Iterator[list[Row]]:
    """Every game in order, from the store if it is there. New ones are stored as they arrive."""
    for start in range(0, len(stage.numbers), WINDOW):
        yield from _play_window(stage, stage.numbers[start : start + WINDOW], executor, store, book)


def _play_window(
    stage: Stage, window: range, executor: Executor, store: Store, book: Openings
) -> Iterator[list[Row]]:
    backlog = Backlog(window)
    for page in store.pages(window.start, window.stop):
        for row in page:
            _check(row, stage, store)
            backlog.strike(row.number)
        yield backlog.receive(page)
    busy, rows, pending = 0, list[Row](), PendingForfeits()
    while True:
        length = min(2 * len(rows) or 1, MAX_BATCH)
        rows = pending.admit(rows) if store.path else rows
        ready = backlog.receive(rows)
        while busy < executor.size and (numbers := backlog.take(length, executor.size)):
            # First, so that no worker waits for the disk.
            executor.submit(Batch(stage, numbers, book.of_games(stage, numbers)))
            busy += 1
        if rows:
            store.add(rows)
            yield ready
        if busy:
            batch, rows = executor.collect()
            busy -= 1
            backlog.put_back(batch.numbers[len(rows) :])
        elif pending.wait():
            rows = []
        else:
            return


class Backlog:
    """The games that nobody has taken yet, and the results that came out of turn."""

    def __init__(self, numbers: range) -> None:
        self._todo, self._next = [numbers], numbers.start
        self._left = len(numbers)
        self._early: dict[int, Row] = {}

    def strike(self, number: int) -> None:
        """Mark a game as played, in ascending order."""
        last = self._todo.pop()
        self._todo += filter(None, [range(last.start, number), range(number + 1, last.stop)])
        self._left -= 1

    def take(self, most: int, workers: int) -> range:
        """The earliest games. Fewer near the end, so that no worker is left with a long batch."""
        if not self._todo:
            return range(0)
        count = min(most, -(-self._left // workers))
        first = self._todo.pop(0)
        self._left -= len(first)
        self.put_back(first[count:])
        return first[:count]

    def put_back(self, numbers: range) -> None:
        if numbers:
            insort(self._todo, numbers, key=lambda each: each.start)
            self._left += len(numbers)

    def receive(self, rows: list[Row]) -> list[Row]:
        """Those that are now in turn."""
        self._early.update({row.number: row for row in rows})
        ready = []
        while self._next in self._early:
            ready.append(self._early.pop(self._next))
            self._next += 1
        return ready


class PendingForfeits:
    """Holds forfeited games back from a file until the run has outlived them.

    An agent can fail in any way when the job is ending: its own subprocess may be the first to go.
    """

    def __init__(self) -> None:
        self._held: deque[tuple[float, Row]] = deque()  # each with the time of its release

    def admit(self, rows: list[Row]) -> list[Row]:
        """The games, of these and of those held before, that may be stored now."""
        now, cleared = time.monotonic(), []
        for row in rows:
            if row.timing and json.loads(row.ending)["forfeits"]:  # compiled games have neither
                self._held.append((now + FORFEIT_DELAY, row))
            else:
                cleared.append(row)
        while self._held and self._held[0][0] <= now:
            cleared.append(self._held.popleft()[1])
        return cleared

    def wait(self) -> bool:
        """Until all may be stored. False if none is held."""
        if self._held:
            time.sleep(max(0.0, self._held[-1][0] - time.monotonic()))
        return bool(self._held)


def _check(row: Row, stage: Stage, store: Store) -> None:
    deal, seating = stage.job(row.number)
    with store.explained():
        if (row.round, row.deal, row.seating) != (stage.round, deal, compact(seating)):
            raise ValueError(f"game {row.number + 1} was not scheduled")
