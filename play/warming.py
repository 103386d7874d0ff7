"""Compiles games before they are needed: at once, or in another process while people play."""

import hashlib
import os
import subprocess
import sys
import threading
from collections.abc import Collection
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from ..agents import make_agent
from ..agents.levels import is_level
from ..rules import Game
from ..rules.interface import rules_of, start_early, vtable_of
from ..rules.jit import digest_of, store
from ..rules.registry import entry_of_game

NICENESS = 10


def compile_agent(spec: str, game: Game) -> None:
    """With the rules. It leaves a note, since finding out later would mean loading it all."""
    vtable_of(game)
    agent = make_agent(spec, game)
    if hasattr(agent, "close"):
        agent.close()
    store.write(_note_on(spec, game), b"")


def _note_on(spec: str, game: Game) -> str:
    facts = spec, game.spec, digest_of(rules_of(game).kernels.apply)
    return f"kernels/{hashlib.sha256(repr(facts).encode()).hexdigest()}"


class Warmer:
    """Runs `coffret warm` at a low priority, for one game at a time, until it is closed."""

    def __init__(self) -> None:
        self._queue = ThreadPoolExecutor(1)
        self._asked: set[tuple[str, Game]] = set()
        self._process: subprocess.Popen[bytes] | None = None
        self._lock, self._closed = threading.Lock(), False

    def request(self, game: Game, specs: Collection[str]) -> None:
        """The rules, then the levels among these specs. A user's own game is left alone."""
        with self._lock:
            new = [spec for spec in dict.fromkeys(specs) if (spec, game) not in self._asked]
            levels = [*filter(is_level, new)]
            if self._closed or not (levels and entry_of_game(game)):
                return
            self._asked.update((level, game) for level in levels)
            notes = (store.read(_note_on(level, game)) for level in levels)
            if None in notes or not start_early(game):
                self._queue.submit(self._warm, game, levels)

    def close(self) -> None:
        with self._lock:
            self._closed = True
            if self._process:
                self._process.kill()
        self._queue.shutdown(cancel_futures=True)

    def _warm(self, game: Game, levels: list[str]) -> None:
        """If it fails, whatever it left undone is compiled when it is needed, and reported then."""
        command = [sys.executable, "-P", "-m", "coffret.cli", "warm", game.spec]
        with self._lock:
            if self._closed:
                return
            self._process = process = subprocess.Popen(
                command + [f"--agent={level}" for level in levels],
                stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL,
            )  # fmt: skip
        if sys.platform != "win32":
            with suppress(OSError):  # it may have ended, or have a lower priority already
                os.setpriority(os.PRIO_PROCESS, process.pid, NICENESS)
        if process.wait() == 0:
            start_early(game)
