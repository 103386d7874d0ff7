"""Plays jobs in spawned processes, and leaves none behind.

The standard pools will not do: one waits for ever on a dead worker, the other on a busy one.
"""

import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Generator, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from multiprocessing.connection import wait
from multiprocessing.process import BaseProcess
from typing import Any

from ..rules import CoffretError, load
from .records import GameRecord
from .runner import Runner
from .schedule import Job

GRACE = 2.0  # seconds for workers to close their agents


def play_in_pool(
    game: str, specs: Sequence[str], seed: int, jobs: Iterator[Job], workers: int
) -> Generator[tuple[Job, GameRecord], None, None]:
    """Results in the order that they finish. Closing the generator ends the workers."""
    context = multiprocessing.get_context("spawn")
    processes: dict[Any, BaseProcess] = {}  # by our end of its pipe
    busy: dict[Any, Job] = {}

    def feed(pipe: Any) -> None:
        if (job := next(jobs, None)) is not None:
            busy[pipe] = job
            with suppress(OSError):  # a dead worker is reported when its pipe is read
                pipe.send(job)

    try:
        for _ in range(workers):
            pipe, theirs = context.Pipe()
            process = context.Process(target=_work, args=(theirs, game, specs, seed))
            with _ctrl_c_ignored(), theirs:
                process.start()
                processes[pipe] = process
            feed(pipe)
        while busy:
            ready: list[Any] = wait(list(busy))
            for pipe in ready:
                job, record = busy[pipe], _receive(pipe, busy[pipe], specs)
                del busy[pipe]
                feed(pipe)
                yield job, record
    finally:
        with _ctrl_c_ignored():
            for pipe, worker in processes.items():
                if pipe in busy:
                    worker.terminate()
                pipe.close()
            deadline = time.monotonic() + GRACE
            for worker in processes.values():
                worker.join(max(0.0, deadline - time.monotonic()))
                worker.kill()
                worker.join()


def _receive(pipe: Any, job: Job, specs: Sequence[str]) -> GameRecord:
    try:
        answer = pipe.recv()
    except (EOFError, OSError):
        players = " against ".join(specs[who] for who in dict.fromkeys(job.seating))
        raise CoffretError(
            f"a worker died in game {job.number + 1} ({players}): try one worker to see why;"
            " a script that uses more needs `if __name__ == '__main__':`"
        ) from None
    if isinstance(answer, CoffretError):
        raise answer
    return GameRecord.from_json(answer)


@contextmanager
def _ctrl_c_ignored() -> Iterator[None]:
    """Processes started within ignore it from birth, so that only the parent answers Ctrl-C."""
    in_main = threading.current_thread() is threading.main_thread()
    before = signal.signal(signal.SIGINT, signal.SIG_IGN) if in_main else None
    try:
        yield
    finally:
        if before is not None:
            signal.signal(signal.SIGINT, before)


def _work(pipe: Any, game: str, specs: Sequence[str], seed: int) -> None:
    sys.stdout = sys.stderr  # what agents print must not mix with results
    threading.Thread(target=_die_with_parent, daemon=True).start()
    with suppress(KeyboardInterrupt, EOFError, ConnectionError):
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        signal.signal(signal.SIGTERM, signal.default_int_handler)  # unwinds, closing the agents
        try:
            with closing(Runner(load(game), specs, seed)) as runner:
                while True:
                    pipe.send(runner.play(pipe.recv()).to_json())
        except CoffretError as error:
            pipe.send(CoffretError(str(error)))
        finally:
            signal.signal(signal.SIGTERM, signal.SIG_DFL)


def _die_with_parent() -> None:
    if (parent := multiprocessing.parent_process()) is not None:
        parent.join()
        os._exit(1)
