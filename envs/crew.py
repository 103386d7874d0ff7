"""Threads that each run the engine on a share of the lanes.

Waking a sleeping thread takes about as long as stepping hundreds of games. So between jobs each
side lingers a moment in compiled code, without the GIL, watching a counter. The counters only hint
at when to look: the queues alone order the work, so no atomic operation is needed.

Equal shares would not end together, since the others start later than the caller and cores differ.
So after each job the caller's share grows a little if it had to wait, and shrinks if it did not.
"""

import os
import threading
import weakref
from queue import SimpleQueue
from typing import Annotated

from ..rules.jit import (
    Array,
    Record,
    address,
    at,
    call,
    engine,
    entry_of,
    i64,
    kernel,
    native,
    size_of,
)
from .lane import Desk, Word
from .stepping import work

MAX_THREADS = 256
GLANCES = 100_000  # a few tenths of a millisecond
NUDGES = 512  # that would move a share across the whole batch
LINE = 8  # words between counters, so that each has a cache line to itself


class Hints(Record):
    read: i64  # the entry of `_read`
    work: i64
    threads: i64
    lanes: i64
    waited: i64  # whether the caller finished its share of the last job before another did
    rounds: Annotated[Array[i64], LINE * MAX_THREADS]  # begun by the caller; finished by each other


ROUNDS_AT = size_of(Hints) - 8 * LINE * MAX_THREADS  # the last field


@kernel
def _read(where: int) -> int:
    return at(Word, where).value


@kernel
def _linger(hints: Hints, thread: int, count: int) -> bool:
    """Whether it had to. It reads through `call`, which the compiler cannot lift from the loop."""
    for glance in range(GLANCES):
        if call(hints.read, address(hints) + ROUNDS_AT + 8 * LINE * thread) >= count:
            return glance > 0
    return True


@engine
def _take_share(where: int, thread: int, desk: int, command: int, own: int) -> int:
    """The caller has the first `own` lanes, and the others have equal parts of the rest."""
    hints, share = at(Hints, where), at(Desk, desk)
    rest, others = hints.lanes - own, hints.threads - 1
    share.first = own + rest * (thread - 1) // others if thread else 0
    share.last = own + rest * thread // others
    return call(hints.work, desk, command)


@engine
def _lead(where: int, desk: int, command: int, own: int) -> int:
    hints = at(Hints, where)
    hints.rounds[0] += 1
    news = _take_share(where, 0, desk, command, own)
    hints.waited = 0
    for thread in range(1, hints.threads):
        if _linger(hints, thread, hints.rounds[0]):
            hints.waited = 1
    return news


@engine
def _rest(where: int, thread: int) -> None:
    hints = at(Hints, where)
    hints.rounds[LINE * thread] += 1
    _linger(hints, 0, hints.rounds[LINE * thread] + 1)


class Worker(threading.Thread):
    def __init__(self, hints: Hints, number: int, desk: Desk) -> None:
        super().__init__(name=f"coffret-envs-{number}", daemon=True)
        self._hints, self._number, self._desk = hints, number, desk
        self.commands: SimpleQueue[tuple[int, int] | None] = SimpleQueue()
        self.answers: SimpleQueue[int | Exception] = SimpleQueue()
        self.start()

    def run(self) -> None:
        hints, desk = address(self._hints), address(self._desk)
        take_share, rest = native(_take_share), native(_rest)
        while (job := self.commands.get()) is not None:
            try:
                self.answers.put(take_share(hints, self._number, desk, *job))
            except Exception as error:
                self.answers.put(error)
            rest(hints, self._number)


def _dismiss(workers: list[Worker]) -> None:
    for worker in workers:
        worker.commands.put(None)


class Crew:
    """The caller's thread takes the first desk. The others start when they are first needed.

    Every desk is given as holding all the lanes.
    """

    def __init__(self, desks: list[Desk]) -> None:
        self._desks, self._first = desks, address(desks[0])
        self._work, self._lanes = native(work), desks[0].last
        self._own, self._nudge = self._lanes // len(desks), self._lanes // NUDGES
        self._workers: list[Worker] = []
        self._process = 0
        weakref.finalize(self, _dismiss, self._workers)

    def run(self, command: int) -> int:
        if len(self._desks) == 1:
            return self._work(self._first, command)
        if self._process != os.getpid():  # threads do not survive a fork
            self._hire()
        try:
            for worker in self._workers:
                worker.commands.put((command, self._own))
            news = self._lead(self._where, self._first, command, self._own)
            for worker in self._workers:
                if isinstance(answer := worker.answers.get(), Exception):
                    raise answer
                news |= answer
        except BaseException:
            self.close()  # none may still be writing when the caller moves on
            raise
        own = self._own + (self._nudge if self._hints.waited else -self._nudge)
        if 0 < own < self._lanes:
            self._own = own
        return news

    def close(self) -> None:
        _dismiss(self._workers)
        self._process = 0
        while self._workers:
            self._workers.pop().join()

    def _hire(self) -> None:
        self._lead, *_ = native(_lead), native(_take_share), native(_rest)
        self._hints = Hints(
            read=entry_of(_read), work=entry_of(work), threads=len(self._desks), lanes=self._lanes
        )
        self._where = address(self._hints)
        numbered = list(enumerate(self._desks))[1:]
        self._workers[:] = [Worker(self._hints, number, desk) for number, desk in numbered]
        self._process = os.getpid()
