"""Large arrays for the caller to keep, without asking the system for new pages at every step."""

import math
import weakref
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from ..arrays import Rows

KEPT = 3  # a loop holds the last step's arrays, and often those of the step before


@dataclass
class Block:
    memory: bytearray
    address: int
    array: "weakref.ref[NDArray[Any]]"


class ArrayPool:
    """Memory is used again only once its array, and so every view or tensor of it, is gone."""

    def __init__(self, shape: tuple[int, ...], dtype: DTypeLike, rows: Rows) -> None:
        """`rows` is kept pointing at the array last taken."""
        self._rows, rows.stride = rows, math.prod(shape[1:]) * np.dtype(dtype).itemsize
        self._shape, self._dtype = shape, np.dtype(dtype)
        self._blocks: list[Block] = []

    def take(self) -> NDArray[Any]:
        """An array of leftover values."""
        for block in self._blocks:
            if block.array() is None:
                array = np.ndarray(self._shape, self._dtype, block.memory)
                block.array = weakref.ref(array)
                self._rows.first = block.address
                return array
        # Over a bytearray, views keep this array alive. Over another array they would skip it.
        memory = bytearray(math.prod(self._shape) * self._dtype.itemsize)
        array = np.ndarray(self._shape, self._dtype, memory)
        self._blocks.append(Block(memory, array.ctypes.data, weakref.ref(array)))
        del self._blocks[:-KEPT]
        self._rows.first = array.ctypes.data
        return array
