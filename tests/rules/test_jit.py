import os
import subprocess
import sys
import threading
import types
from typing import Annotated

import numba
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from coffret.rules import jit
from coffret.rules.core.random import mix
from coffret.rules.jit import Array, Record, engine, i8, i64, kernel, native

WORDS = st.integers(-(2**63), 2**63 - 1)


class Base(Record):
    small: i8


class Wide(Base):
    words: Annotated[Array[i64], 8]


@kernel
def bump(record: Base) -> None:
    record.small += 1


@engine
def primitives(out: Wide, x: int, y: int) -> None:
    spare = jit.copy_of(out)
    spare.words[0], spare.words[1] = jit.ctz(x), jit.clz(x)
    spare.words[2], spare.words[3] = jit.popcount(x), jit.bit(y & 63)
    spare.words[4], spare.words[5] = jit.lsr(x, y & 63), jit.mul(x, y)
    spare.words[6], spare.words[7] = jit.plus(x, y), mix(x) ^ jit.scratch(Wide).words[3]
    bump(spare)
    jit.assign(out, spare)


@settings(derandomize=True, deadline=None, database=None)
@given(WORDS, WORDS)
def test_compiled_and_uncompiled_agree(x, y):
    compiled, plain = Wide(), Wide()
    native(primitives)(compiled, x, y)
    primitives(plain, x, y)
    assert list(compiled.words) == list(plain.words)
    assert compiled.small == plain.small == 1


def test_mix_is_splitmix64():
    assert mix(0) % 2**64 == 0xE220A8397B1DCDAF


@kernel
def refuse(x: int) -> int:
    if x:
        raise ValueError("refused")
    return 7


@engine
def indirect(entry: int, x: int) -> int:
    return jit.call(entry, x)


def test_an_exception_passes_through_an_entry():
    assert native(indirect)(jit.entry_of(refuse), 0) == 7
    with pytest.raises(ValueError, match="refused"):
        native(indirect)(jit.entry_of(refuse), 1)


@engine
def truncating() -> int:
    return refuse(0.5)


@engine
def ping(n: int) -> int:
    return pong(n)


@kernel
def pong(n: int) -> int:
    return ping(n - 1) if n else 0


def test_traps_are_refused():
    with pytest.raises(numba.TypingError, match="argument 1 of refuse must be int"):
        native(truncating)
    with pytest.raises(TypeError, match="mutual recursion"):
        native(ping)
    with pytest.raises(TypeError, match="only an @engine"):
        native(refuse)


def test_stoppable_work_stops_on_time_or_on_request():
    for limits in {"seconds": 0.01}, {"signal_to_stop": (asked := threading.Event())}:
        asked.set()
        stopped = threading.Event()
        assert jit.run_stoppable(lambda stopped=stopped: stopped.wait(60), stopped.set, **limits)


PROGRAM = """
import logging, sys
import helper
from coffret.rules.jit import engine, native
logging.basicConfig(level="INFO", stream=sys.stdout, format="%(message)s")

@engine
def total(n: int) -> int:
    return helper.look_up(n) + (total(n - 1) if n else 0)

print(native(total)(int(sys.argv[1])))
"""
HELPER = """
import numpy as np
from coffret.rules.jit import kernel
TABLE = np.array({})

@kernel
def look_up(n: int) -> int:
    return int(TABLE[n])
"""


@pytest.fixture
def run(tmp_path):
    def run(table, n=2, **environment):
        (tmp_path / "program.py").write_text(PROGRAM)
        (tmp_path / "helper.py").write_text(HELPER.format(table))
        environment = {**os.environ, "COFFRET_CACHE": str(tmp_path / "cache"), **environment}
        command = [sys.executable, "-B", str(tmp_path / "program.py"), str(n)]
        done = subprocess.run(command, env=environment, capture_output=True, text=True)
        return (done.stdout + done.stderr).splitlines()

    return run


def test_the_cache_is_used_follows_edits_and_survives_damage(run, tmp_path):
    compiling = ["compiling __main__.total", "compiling helper.look_up"]
    assert run([1, 2, 3]) == [*compiling, "6"]
    assert run([1, 2, 3]) == ["6"]
    assert run([1, 2, 4]) == [*compiling, "7"]
    for file in (tmp_path / "cache" / "kernels").iterdir():
        file.write_bytes(file.read_bytes()[:-9])
    assert run([1, 2, 4]) == [*compiling, "7"]


def test_twin_kernels_in_two_modules_are_cached_apart():
    twin = types.FunctionType(refuse.function.__code__, {"__name__": "elsewhere"})
    twin.__annotations__ = refuse.function.__annotations__
    assert jit.digest_of(kernel(twin)) != jit.digest_of(refuse)


def test_an_unwritable_cache_only_costs_time(run, tmp_path):
    assert run([1, 2, 3], COFFRET_CACHE=str(tmp_path / "program.py" / "below"))[-1] == "6"


def test_bounds_checks_and_the_interpreted_mode(run):
    assert run([1, 2, 3], n=3, NUMBA_BOUNDSCHECK="1")[-1].startswith("IndexError")
    assert run([1, 2, 3], NUMBA_DISABLE_JIT="1") == ["6"]
