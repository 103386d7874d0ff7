"""Keeps Ctrl-C and time limits working while machine code runs."""

import signal
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager
from typing import TypeVar

T = TypeVar("T")
_POLL = 0.02
_held: list[int] = []


def run_stoppable(
    work: Callable[[], T],
    stop: Callable[[], None],
    seconds: float | None = None,
    signal_to_stop: threading.Event | None = None,
) -> T:
    """Run `work` in a thread; call `stop`, which must make it return soon, when time is up.

    Python handles Ctrl-C only between bytecodes, so the caller's thread must stay out of an engine.
    """
    deadline = float("inf") if seconds is None else time.monotonic() + seconds
    with ThreadPoolExecutor(1) as pool:
        try:
            job = pool.submit(work)
            while (left := deadline - time.monotonic()) > 0:
                if wait([job], min(left, _POLL)).done:
                    break
                if signal_to_stop is not None and signal_to_stop.is_set():
                    break
        finally:
            stop()
    return job.result()


@contextmanager
def ctrl_c_held() -> Iterator[None]:
    """Delay Ctrl-C until the next block begins or ends. LLVM's callbacks would swallow it."""
    in_main = threading.current_thread() is threading.main_thread()
    outermost = in_main and signal.getsignal(signal.SIGINT) is signal.default_int_handler
    if outermost:
        signal.signal(signal.SIGINT, lambda number, _: _held.append(number))
    try:
        if not (in_main and _held):
            yield
    finally:
        if outermost:
            signal.signal(signal.SIGINT, signal.default_int_handler)
        if in_main and _held:
            _held.clear()
            raise KeyboardInterrupt
