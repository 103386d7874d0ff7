"""The vector primitives do the same compiled and uncompiled, and the cache keeps to its limit."""

import os
import subprocess
import sys
from typing import Annotated

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from coffret.rules.jit import (
    Array,
    Record,
    address,
    engine,
    f32,
    i8,
    i16,
    i64,
    native,
    store,
    to_bytes,
)
from coffret.rules.jit.bit_planes import write_bits
from coffret.rules.jit.primitives import reversed_bits, reversed_bytes
from coffret.rules.jit.shorts import copy_padded, places_of, screlu_dot, write_selection
from coffret.rules.jit.vectors import broadcast, fma, load, nonzero_lanes, store_int8, zeros

TABLE = np.arange(64, dtype=np.int16) * 3


class Sheet(Record):
    listed: Annotated[Array[i16], 64]
    padded: Annotated[Array[i16], 32]
    plane: Annotated[Array[f32], 72]
    small: Annotated[Array[i8], 32]
    words: Annotated[Array[i64], 5]


@engine
def fill(out: Sheet, bits: int, count: int) -> None:
    listed, padded, plane = address(out), address(out) + 128, address(out) + 192
    write_selection(listed, TABLE, count, bits)
    copy_padded(padded, listed, count - 8)
    write_bits(out.plane, 3, bits, count)
    out.plane[0] = count - 32.5
    store_int8(plane + 288, 0, fma(load(plane, 3), broadcast(plane, 0), zeros()))
    out.words[0], out.words[1] = places_of(padded, -1), nonzero_lanes(load(plane, 3))
    out.words[2], out.words[3] = reversed_bits(bits), reversed_bytes(bits)
    out.words[4] = screlu_dot(padded, listed, 1, 2 * count)


@settings(derandomize=True, deadline=None, database=None)
@given(st.integers(-(2**63), 2**63 - 1), st.integers(1, 64))
def test_compiled_and_uncompiled_agree(bits, count):
    compiled, plain = Sheet(), Sheet()
    native(fill)(compiled, bits, count)
    fill(plain, bits, count)
    assert to_bytes(compiled) == to_bytes(plain)
    chosen = [3 * i + count for i in range(64) if bits >> i & 1]
    assert list(compiled.listed) == chosen + [0] * (64 - len(chosen))
    levels = [min(max(level, 0), 2 * count) // 4 for level in compiled.padded]
    assert compiled.words[4] == np.dot(np.square(levels), compiled.listed[:32])


def test_they_agree_on_a_processor_without_vector_extensions(tmp_path):
    environment = {**os.environ, "NUMBA_CPU_NAME": "generic", "COFFRET_CACHE": str(tmp_path)}
    test = f"{__file__}::{test_compiled_and_uncompiled_agree.__name__}"
    done = subprocess.run(
        [sys.executable, "-m", "pytest", "-q", test],
        env=environment,
        text=True,
        capture_output=True,
    )
    assert done.returncode == 0, done.stdout


def test_the_cache_drops_what_was_used_least_recently(tmp_path, monkeypatch):
    monkeypatch.setenv("COFFRET_CACHE", str(tmp_path))
    monkeypatch.setitem(store.LIMITS, "kernels", 10 * store.BLOCK)
    names = [f"kernels/legal_{number:024x}" for number in range(store.WRITES_A_TRIM + 1)]
    for age, name in enumerate(names[:-1]):
        store.write(name, b"code")
        os.utime(tmp_path / name, (age, age))
    (tmp_path / "kernels" / "notes.txt").write_text("someone else's")
    os.utime(tmp_path / "kernels" / "notes.txt", (0, 0))
    assert store.read(names[0]) == b"code"
    store.write(names[-1], b"code")
    assert [name for name in names if store.read(name)] == [names[0], *names[-9:]]
    assert (tmp_path / "kernels" / "notes.txt").exists()
