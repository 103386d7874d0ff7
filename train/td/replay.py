"""The latest lessons, ready on the device."""

from collections.abc import Iterator

import numpy as np
import torch

from ..learner import State
from .selfplay import Encoder, Lessons

CHUNK = 1 << 16  # rows encoded at once


class Replay:
    """A ring. A checkpoint holds its positions, which are far smaller than their inputs."""

    def __init__(self, encode: Encoder, empty: Lessons, inputs: int, device: str) -> None:
        self._encode, self._lessons, self._capacity = encode, empty, len(empty.actors)
        self._inputs = torch.empty((self._capacity, inputs), dtype=torch.float16, device=device)
        self._targets = torch.empty(empty.targets.shape, device=device)
        self._device = device
        self.added = 0

    def add(self, lessons: Lessons) -> None:
        done = 0
        while done < len(lessons.actors):
            first = self.added % self._capacity
            count = min(len(lessons.actors) - done, self._capacity - first, CHUNK)
            part = Lessons(
                *(getattr(lessons, name)[done : done + count] for name in Lessons._fields)
            )
            rows = slice(first, first + count)
            for name in Lessons._fields:
                getattr(self._lessons, name)[rows] = getattr(part, name)
            self._inputs[rows] = torch.from_numpy(self._encode(part)).to(self._device)
            self._targets[rows] = torch.from_numpy(self._lessons.targets[rows]).to(self._device)
            self.added += count
            done += count

    def batches(
        self, rng: np.random.Generator, count: int, size: int, latest: int
    ) -> Iterator[tuple[torch.Tensor, torch.Tensor]]:
        """Inputs and targets, drawn from the `latest` rows."""
        ages = rng.integers(min(latest, self.added, self._capacity), size=(count, size))
        for rows in torch.from_numpy((self.added - 1 - ages) % self._capacity).to(self._device):
            yield self._inputs.index_select(0, rows).float(), self._targets.index_select(0, rows)

    def state(self) -> State:
        columns = {name: column[: self.added] for name, column in self._lessons._asdict().items()}
        return {"added": self.added, **columns}

    def restore(self, state: State) -> None:
        self.added = 0
        self.add(Lessons(*(np.ascontiguousarray(state[name]) for name in Lessons._fields)))
        self.added = state["added"]
