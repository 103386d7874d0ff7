"""Threads that run one kernel over the rows of a batch.

Waking a sleeping thread, or handing it Python's lock, takes about as long as stepping hundreds of
games. So between jobs the threads spin for a moment, in compiled code, watching a counter.

The rows are cut into chunks. Each thread begins with the same ones at every job, which keeps their
games in its cache, and then takes any that are left. No job waits for a sleeping thread.
"""

import os
import threading
import time
import weakref
from collections.abc import Callable, Sequence
from queue import SimpleQueue
from typing import Annotated

from ...rules.jit import Array, Record, address, at, call, engine, entry_of, i64, kernel, native
from ...rules.jit.atomics import atomic_add, atomic_exchange, atomic_load

MAX_THREADS = 256
CHUNKS = 32  # for each thread
SPINS = 4_000_000  # a millisecond or two
UNFINISHED = -1


class Share(Record):
    """The rows that a thread is working on."""

    first: i64
    last: i64  # exclusive


class Counter(Record):
    value: i64
    padding: Annotated[Array[i64], 15]  # so that no two share a cache line, however they lie


class Station(Record):
    """One thread's."""

    waiting: Annotated[Array[i64], CHUNKS]  # 1 for each of its chunks that nobody has taken
    asleep: Counter
    results: Counter  # the bits of its chunks in this job
    share: i64  # an address


class PoolState(Record):
    jobs: Counter  # begun so far; negative once the pool is closed
    left: Counter  # chunks of this job
    task: i64  # the entry of the pool's kernel
    threads: i64
    rows: i64
    command: i64
    stations: Annotated[Array[Station], MAX_THREADS]


@kernel
def _work(pool: PoolState, thread: int) -> None:
    """Its own chunks from the first on, then the others' from their last."""
    own, chunks, done, results = pool.stations[thread], CHUNKS * pool.threads, 0, 0
    for turn in range(pool.threads):
        owner = (thread + turn) % pool.threads
        for i in range(CHUNKS):
            place = CHUNKS - 1 - i if turn else i
            flag = address(pool.stations[owner]) + 8 * place
            if atomic_load(flag) and atomic_exchange(flag, 0):
                share, chunk = at(Share, own.share), CHUNKS * owner + place
                share.first = pool.rows * chunk // chunks
                share.last = pool.rows * (chunk + 1) // chunks
                results |= call(pool.task, own.share, pool.command)
                done += 1
    if done:
        own.results.value |= results
        atomic_add(address(pool.left), -done)


@engine
def _begin(pool_address: int, command: int) -> int:
    """Returns whether a thread must be woken."""
    pool, sleepers = at(PoolState, pool_address), 0
    pool.command = command
    for thread in range(pool.threads):
        pool.stations[thread].results.value = 0
    atomic_exchange(address(pool.left), CHUNKS * pool.threads)
    for thread in range(pool.threads):
        for place in range(CHUNKS):
            pool.stations[thread].waiting[place] = 1
        sleepers |= atomic_load(address(pool.stations[thread].asleep))
    atomic_add(address(pool.jobs), 1)
    return sleepers


@engine
def _finish(pool_address: int) -> int:
    """The caller's part. Returns the bits of all the chunks, or UNFINISHED after a long wait."""
    pool, results = at(PoolState, pool_address), 0
    _work(pool, 0)
    for _spin in range(SPINS):
        if not atomic_load(address(pool.left)):
            for thread in range(pool.threads):
                results |= pool.stations[thread].results.value
            return results
    return UNFINISHED


@engine
def _serve(pool_address: int, thread: int) -> None:
    """Until no job has come for a while."""
    pool, seen, spins = at(PoolState, pool_address), 0, 0
    while spins < SPINS and seen >= 0:
        jobs, spins = atomic_load(address(pool.jobs)), spins + 1
        if jobs != seen:
            seen, spins = jobs, 0
            _work(pool, thread)
    atomic_exchange(address(pool.stations[thread].asleep), 1)


class Worker(threading.Thread):
    def __init__(self, pool: PoolState, number: int) -> None:
        super().__init__(name=f"coffret-envs-{number}", daemon=True)
        self._pool, self._number, self.asleep = pool, number, pool.stations[number].asleep
        self._calls: SimpleQueue[bool] = SimpleQueue()
        self.error: Exception | None = None
        self.asleep.value = 1
        self.start()

    def run(self) -> None:
        try:
            while self._calls.get():
                native(_serve)(address(self._pool), self._number)
        except Exception as error:  # the caller raises it
            self.error = error

    def wake(self) -> None:
        if self.asleep.value:
            self.asleep.value = 0
            self._calls.put(True)

    def dismiss(self) -> None:
        self._pool.jobs.value = -1
        self._calls.put(False)


def _dismiss(workers: list[Worker]) -> None:
    for worker in workers:
        worker.dismiss()


class ThreadPool:
    """`task` is an engine that takes the address of a share and a command, and returns bits.

    There is a share for each thread, given as holding all the rows. The caller's thread takes the
    first, and the others start when they are first needed.
    """

    def __init__(self, task: Callable[[int, int], int], shares: Sequence[Share]) -> None:
        self._task, self._run_alone = task, native(task)
        self._shares, self._first, self._rows = shares, address(shares[0]), shares[0].last
        self._workers: list[Worker] = []
        self._process = 0
        weakref.finalize(self, _dismiss, self._workers)

    def run(self, command: int) -> int:
        """Returns the bits of all the shares together."""
        if len(self._shares) == 1:
            return self._run_alone(self._first, command)
        if self._process != os.getpid():  # threads do not survive a fork
            self._start_workers()
        try:
            if self._begin(self._address, command):
                for worker in self._workers:
                    worker.wake()
            while (bits := self._finish(self._address)) == UNFINISHED:
                for worker in self._workers:
                    if worker.error:
                        raise worker.error
                time.sleep(0)
        except BaseException:
            self.close()  # none may still be writing when the caller moves on
            raise
        return bits

    def close(self) -> None:
        _dismiss(self._workers)
        self._process = 0
        while self._workers:
            self._workers.pop().join()

    def _start_workers(self) -> None:
        # All are compiled here, and not by several threads at once.
        self._begin, self._finish, _ = native(_begin), native(_finish), native(_serve)
        self._state = PoolState(
            task=entry_of(self._task), threads=len(self._shares), rows=self._rows
        )
        self._address = address(self._state)
        for number, share in enumerate(self._shares):
            self._state.stations[number].share = address(share)
        self._workers[:] = [Worker(self._state, number) for number in range(1, len(self._shares))]
        self._process = os.getpid()
