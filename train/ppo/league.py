"""Past versions of a network, so that it does not forget how to beat them."""

import copy

import numpy as np
from torch import Tensor, nn


class League:
    def __init__(self, network: nn.Module, size: int, rng: np.random.Generator) -> None:
        self._size, self._rng = size, rng
        self._stand_in = copy.deepcopy(network).eval()
        self.versions: list[dict[str, Tensor]] = []

    def add(self, network: nn.Module) -> None:
        """When the league is full one leaves at random, so that a few old versions last."""
        if len(self.versions) == self._size:
            del self.versions[self._rng.integers(self._size)]
        self.versions.append({name: array.clone() for name, array in network.state_dict().items()})

    def draw(self) -> nn.Module:
        self._stand_in.load_state_dict(self.versions[self._rng.integers(len(self.versions))])
        return self._stand_in
