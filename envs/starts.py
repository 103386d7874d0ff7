"""Positions to start games from, in the form that the engine copies."""

import numpy as np

from ..rules import State
from ..rules.jit import to_bytes
from .lane import padded


class Starts:
    """Each is packed as its record, padded to whole words, then its past."""

    def __init__(self, states: list[State]) -> None:
        self.states = states
        size = padded(states[0].game._rules.machine.table.size)
        packed = [to_bytes(state._record).ljust(size, b"\0") + state._past for state in states]
        self._words = np.frombuffer(b"".join(packed), np.int64).copy()
        sizes = np.array([len(part) for part in packed], np.int64)
        self.addresses = self._words.ctypes.data + np.cumsum(sizes) - sizes
