"""Observations as int8, in which 127 stands for 1."""

from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from ..models.forward import FLOAT, Floats
from ..rules.core.vtable import GameVTable
from ..rules.jit import Array, Record, address, at, call, f32, kernel, scratch
from ..rules.jit.vectors import LANES, broadcast, fma, load, store, store_int8, zeros
from .arrays import Int8s

ONE = 127


class Factor(Record):
    of: Annotated[Array[f32], 1]


def quantised(observations: NDArray[np.float32]) -> NDArray[np.int8]:
    return np.asarray(np.rint(observations * np.float32(ONE)), np.int8)


def room_for(game: GameVTable) -> NDArray[np.float32]:
    """Where one thread's observations pass as floats. It is all zeros between them."""
    room = np.zeros(game.observation_size // FLOAT + 2 * LANES, np.float32)
    return room[-room.ctypes.data % (FLOAT * LANES) // FLOAT :]


@kernel
def quantise(room: int, out: int, count: int) -> None:
    """Move an observation out of its room."""
    factor = scratch(Factor)
    factor.of[0] = ONE
    scale = broadcast(address(factor), 0)
    if count < LANES:
        for i in range(count):
            at(Int8s, out).of[i] = int(np.rint(at(Floats, room).of[i] * factor.of[0]))
        store(room, 0, zeros())
        return
    store_int8(out, count - LANES, fma(load(room, count - LANES), scale, zeros()))
    whole = count - count % LANES
    for i in range(0, whole, LANES):
        store_int8(out, i, fma(load(room, i), scale, zeros()))
        store(room, i, zeros())
    store(room, whole, zeros())


@kernel
def write_quantised(game: GameVTable, state: int, seat: int, room: int, out: int) -> None:
    call(game.observe, state, seat, room)
    quantise(room, out, game.observation_size // FLOAT)
