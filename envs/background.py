"""One step at a time in another thread, with Gymnasium's errors for calls out of order."""

import os
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import Any

from gymnasium.error import AlreadyPendingCallError, NoAsyncCallError


class Background:
    def __init__(self) -> None:
        self._step: Future[Any] | None = None
        self._threads: dict[int, ThreadPoolExecutor] = {}  # by process, since none survives a fork

    def begin(self, step: Callable[[], Any]) -> None:
        if os.getpid() not in self._threads:
            self._threads = {os.getpid(): ThreadPoolExecutor(1, "coffret-step")}
        self._step = self._threads[os.getpid()].submit(step)

    def result(self) -> Any:
        if (step := self._step) is None:
            raise NoAsyncCallError("no step is under way: call step_async first", "step")
        wait([step])  # if this is interrupted, the step is still under way
        self._step = None
        return step.result()

    def require_idle(self, action: str) -> None:
        if self._step is not None:
            raise AlreadyPendingCallError(
                f"a step is under way: call step_wait before {action}", "step"
            )

    def close(self) -> None:
        if thread := self._threads.pop(os.getpid(), None):
            thread.shutdown()
        self._step = None

    def __reduce__(self) -> tuple[Any, ...]:
        self.require_idle("copying the environment")
        return Background, ()
