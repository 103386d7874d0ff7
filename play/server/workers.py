"""Processes that compile and think, so that the server's own never keeps a player waiting.

Threads would not do: the compiler holds the interpreter's lock, and a thread cannot be stopped.
"""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection
from typing import Any, TypeVar

from ...rules import CoffretError
from ..errors import Busy, Overdue
from .limits import MAX_WORKERS, THINK_SECONDS

T = TypeVar("T")


def _work(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_die_with_parent, daemon=True).start()
    if hasattr(os, "nice"):
        os.nice(2)
    with suppress(EOFError, OSError):
        while True:
            try:
                function, arguments = pipe.recv()
                answer = True, function(*arguments)
            except EOFError:
                raise
            except CoffretError as error:
                answer = False, str(error)
            except Exception as error:
                answer = False, f"{type(error).__name__}: {error}"
            pipe.send(answer)


def _die_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


class Worker:
    def __init__(self) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        self._process = context.Process(target=_work, args=(theirs,), daemon=True)
        self._process.start()
        theirs.close()
        self.topics: set[Hashable] = set()  # what it has loaded

    @property
    def alive(self) -> bool:
        return not self._pipe.closed and self._process.is_alive()

    def run(self, seconds: float, function: Callable[..., T], *arguments: Any) -> T:
        try:
            self._pipe.send((function, arguments))
            if not self._pipe.poll(seconds):
                self.stop()
                raise Overdue(f"the computer was stopped after {seconds:g} seconds")
            succeeded, answer = self._pipe.recv()
        except (EOFError, OSError):
            self.stop()
            raise CoffretError("the computer's process ended; try again") from None
        if not succeeded:
            raise CoffretError(answer)
        result: T = answer
        return result

    def kill(self) -> None:
        """Safe while another thread waits in `run`, which then fails."""
        self._process.kill()
        self._process.join()

    def stop(self) -> None:
        self.kill()
        self._pipe.close()


class Workers:
    """Started as they are needed. A task goes to one that has already loaded its topic."""

    def __init__(self) -> None:
        self._idle: list[Worker] = []
        self._busy: list[Worker] = []
        self._change = threading.Condition()
        self._closed = False

    def start(self) -> None:
        """Have one ready before the first game is chosen."""
        with self.hired(None):
            pass

    @contextmanager
    def hired(self, topic: Hashable) -> Iterator[Worker]:
        with self._change:
            free = self._change.wait_for(lambda: len(self._busy) < MAX_WORKERS, THINK_SECONDS)
            if self._closed or not free:
                raise Busy
            self._idle = [worker for worker in self._idle if worker.alive] or [Worker()]
            worker = max(
                self._idle, key=lambda worker: (topic in worker.topics, len(worker.topics))
            )
            self._idle.remove(worker)
            self._busy.append(worker)
        try:
            yield worker
        finally:
            with self._change:
                self._busy.remove(worker)
                self._idle.append(worker)
                self._change.notify()

    def close(self) -> None:
        with self._change:
            self._closed = True
            for worker in self._busy:
                worker.kill()
            while self._idle:
                self._idle.pop().stop()
            self._change.notify_all()
