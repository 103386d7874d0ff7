"""Plays a trained network, without torch."""

import shlex

import numpy as np

from ..models import read_model
from ..rules import CoffretError, Game, View
from .base import BuiltIn, best_first
from .kind import Kind
from .network import Network


class Policy(BuiltIn):
    """Chooses the network's likeliest action. `analyse` gives each action's probability."""

    def __init__(self, game: Game, path: str | None = None) -> None:
        super().__init__(game)
        if not path:
            raise CoffretError(
                f"no model ships for {game.name}: run coffret train {shlex.quote(game.spec)} "
                "--out DIR, then use policy:path=DIR/model.safetensors"
            )
        self._path = str(path)
        self._network = Network(read_model(path, game))

    def _rank(self, view: View, rng: np.random.Generator) -> list[tuple[int, float]]:
        actions = view.legal_actions()
        logits = self._network.logits(view.observation(), actions).astype(np.float64)
        if not np.isfinite(logits).all():
            raise CoffretError(f"the weights in {self._path!r} overflow: train the model again")
        odds = np.exp(logits - logits.max())
        return best_first(actions, (odds / odds.sum()).tolist(), rng)


KINDS = {"policy": Kind(Policy, {"path": str})}
