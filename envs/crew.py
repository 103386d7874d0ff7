"""Threads that each run the engine on a share of the lanes.

Waking a sleeping thread takes about as long as stepping hundreds of games. So between jobs each
side lingers a moment in compiled code, without the GIL, watching a counter. The counters only hint
at when to look: the queues alone order the work, so no atomic operation is needed.
"""

import os
import threading
import weakref
from queue import SimpleQueue
from typing import Annotated

from ..rules.jit import Array, Record, address, at, call, engine, entry_of, i64, kernel, native
from .lane import Desk, Word
from .stepping import work

MAX_THREADS = 256
GLANCES = 100_000  # a few tenths of a millisecond
LINE = 8  # words between counters, so that each has a cache line to itself


class Hints(Record):
    read: i64  # the entry of `_read`
    work: i64
    threads: i64
    rounds: Annotated[Array[i64], LINE * MAX_THREADS]  # begun by the caller; finished by each other


@kernel
def _read(where: int) -> int:
    return at(Word, where).value


@kernel
def _linger(hints: Hints, thread: int, count: int) -> None:
    """Read through `call`, which the compiler cannot lift out of the loop."""
    for _ in range(GLANCES):
        if call(hints.read, address(hints) + 8 * (3 + LINE * thread)) >= count:
            return


@engine
def _lead(where: int, desk: int, command: int) -> int:
    hints = at(Hints, where)
    hints.rounds[0] += 1
    news = call(hints.work, desk, command)
    for thread in range(1, hints.threads):
        _linger(hints, thread, hints.rounds[0])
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
        self.commands: SimpleQueue[int | None] = SimpleQueue()
        self.answers: SimpleQueue[int | Exception] = SimpleQueue()
        self.start()

    def run(self) -> None:
        hints, desk = address(self._hints), address(self._desk)
        compiled, rest = native(work), native(_rest)
        while (command := self.commands.get()) is not None:
            try:
                self.answers.put(compiled(desk, command))
            except Exception as error:
                self.answers.put(error)
            rest(hints, self._number)


def _dismiss(workers: list[Worker]) -> None:
    for worker in workers:
        worker.commands.put(None)


class Crew:
    """The caller's thread takes the first desk. The others start when they are first needed."""

    def __init__(self, desks: list[Desk]) -> None:
        self._desks, self._first = desks, address(desks[0])
        self._work = native(work)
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
                worker.commands.put(command)
            news = self._lead(address(self._hints), self._first, command)
            for worker in self._workers:
                if isinstance(answer := worker.answers.get(), Exception):
                    raise answer
                news |= answer
        except BaseException:
            self.close()  # none may still be writing when the caller moves on
            raise
        return news

    def close(self) -> None:
        _dismiss(self._workers)
        self._process = 0
        while self._workers:
            self._workers.pop().join()

    def _hire(self) -> None:
        self._lead, _ = native(_lead), native(_rest)
        self._hints = Hints(read=entry_of(_read), work=entry_of(work), threads=len(self._desks))
        numbered = list(enumerate(self._desks))[1:]
        self._workers[:] = [Worker(self._hints, number, desk) for number, desk in numbered]
        self._process = os.getpid()
