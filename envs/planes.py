"""A board game's observation as a stack of planes, for convolutional networks."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..rules import CoffretError, Game, load
from ..rules.interface import structure_of


class BoardPlanes:
    """The planes that the game declares, then a constant one for each of its scalars."""

    def __init__(self, game: Game) -> None:
        structure = structure_of(game)
        if structure is None or structure.places is None:
            raise CoffretError(
                f"planes need a board, and {game.name} declares no cells in rows and columns: "
                "use the default observation, 'flat'"
            )
        board, (rows, columns) = structure.places.max(0) + 1, structure.places.T
        planes = len(structure.planes)
        # Indices into the observation. A place with no cell has -1, which finds a 0 put after it.
        self._sources = np.full((planes + len(structure.scalars), *board), -1)
        self._sources[:planes, rows, columns] = structure.planes
        self._sources[planes:] = structure.scalars[:, None, None]
        self.shape = self._sources.shape

    def __call__(self, flat: NDArray[Any]) -> NDArray[Any]:
        zero = np.zeros((*flat.shape[:-1], 1), flat.dtype)
        return np.concatenate((flat, zero), -1).take(self._sources, -1)


def to_planes(game: str | Game, observations: ArrayLike) -> NDArray[np.float32]:
    """One flat observation or an array of them, as `observation="planes"` would give it."""
    game, flat = load(game), np.asarray(observations, np.float32)
    if flat.shape[-1:] != game.observation_shape:
        raise CoffretError(
            f"an observation of {game.name} has {game.observation_shape[0]} numbers, "
            f"so these cannot have the shape {flat.shape}"
        )
    return BoardPlanes(game)(flat)
