import os
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import pytest

from coffret.agents import make_agent
from coffret.agents.identity import parts


@pytest.fixture
def guest():
    """The py: spec of a game or agent in guests.py."""

    def spec(name, /, **settings):
        head = f"py:{Path(__file__).with_name('guests.py')}:{name}"
        pairs = ",".join(f'{key}="{value}"' for key, value in settings.items())
        return f"{head}:{pairs}" if pairs else head

    return spec


@pytest.fixture
def local(guest):
    """An agent of guests.py as an object, which spares a process."""
    return lambda name, /, **settings: make_agent(guest(name, **settings), "mill")


@pytest.fixture
def sql():
    def run(path, statement):
        with closing(sqlite3.connect(path, isolation_level=None)) as db:
            return db.execute(statement).fetchall()

    return run


@pytest.fixture
def until():
    """Wait for another process to do something."""

    def wait(condition):
        deadline = time.monotonic() + 300
        while not condition():
            assert time.monotonic() < deadline
            time.sleep(0.05)

    return wait


@pytest.fixture
def running():
    """Whether a process is alive, and no zombie."""

    def check(pid):
        with suppress(OSError):
            return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
        try:
            os.kill(int(pid), 0)
        except ProcessLookupError:
            return False
        return True

    return check


@pytest.fixture
def command():
    """Start `coffret` in a process group of its own, after any Python given as `first`."""

    @contextmanager
    def start(*words, first="pass"):
        # A test run started in the background would pass on an ignored SIGINT.
        code = f"import signal; signal.signal(2, signal.default_int_handler); {first}"
        line = [
            sys.executable,
            "-c",
            f"{code}; import coffret.cli as c; c.main()",
            *map(str, words),
        ]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        with subprocess.Popen(line, **pipes, text=True, start_new_session=True) as run:
            try:
                yield run
            finally:
                run.kill()

    return start


@pytest.fixture
def unchanged_agents(monkeypatch):
    """The samples' `minimax` had an earlier network, which rightly stops them from resuming."""
    monkeypatch.setattr(parts, "version_of", lambda kind, game: 1)
    monkeypatch.setattr(parts, "model_digest", lambda path: "ee0a97f87a1cfc6d76ef62f5230ff69b")
