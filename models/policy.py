"""The public face of the model file: a perceptron that reads the game's observation."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..rules import CoffretError, Game, load
from ..rules.core.errors import quoted
from .file import read_model, write_model
from .model import Layer, Model


def write_policy(
    path: str | Path, game: Game | str, layers: Iterable[tuple[ArrayLike, ArrayLike]]
) -> None:
    """Save each layer's weight, [outputs, inputs], and bias, for `policy:path=` to play.

    The last layer gives a logit for each action, and may then give the mover's expected return.
    """
    game = load(game)
    arrays = [
        Layer(np.asarray(weight, np.float32), np.asarray(bias, np.float32))
        for weight, bias in layers
    ]
    has_value = bool(arrays) and arrays[-1].bias.size == game.num_actions + 1
    try:
        model = Model.of(game, arrays, values=int(has_value))
        model.check_serves(game)
    except CoffretError as error:
        raise CoffretError(
            f"cannot save this policy: {error}; give (weight, bias) pairs, each weight shaped "
            "[outputs, inputs]"
        ) from None
    write_model(model, path)


def read_policy(
    path: str | Path, game: Game | str
) -> list[tuple[NDArray[np.float32], NDArray[np.float32]]]:
    """The layers in a file or a run's folder, as `write_policy` takes them."""
    model = read_model(path, load(game))
    if model.features:
        raise CoffretError(
            f"the model {str(path)!r} reads {quoted(model.features)}, not the observation: "
            "open it with safetensors itself"
        )
    return [(weight, bias) for weight, bias in model.layers]
