"""Resuming a run from before its game's shortlist gained features."""

from torch import Tensor

from ...agents.shortlist import inputs_read
from ...rules import Game
from ..learner import State
from ..network import ShortlistNetwork

FIRST_LAYERS = ("trunk.0.weight", "critic.0.weight")


def add_later_features(state: State, network: ShortlistNetwork, game: Game) -> None:
    """Their weights, and Adam's moments of those, begin at zero."""
    inputs = network.shared + network.each
    places = inputs_read(game, state["network"][FIRST_LAYERS[0]].shape[1])
    if places is None or len(places) == inputs:
        return

    def widen(tensors: dict[str, Tensor], *names: str) -> None:
        for name in names:
            wide = tensors[name].new_zeros(len(tensors[name]), inputs)
            wide[:, places] = tensors[name]
            tensors[name] = wide

    magnets = state["magnet"][:1] if state.get("magnet") else ()
    for weights in (state["network"], *state["league"], *magnets):
        widen(weights, *FIRST_LAYERS)
    moments = state["optimiser"]["state"]
    for index, (name, _) in enumerate(network.named_parameters()):
        if name in FIRST_LAYERS and "exp_avg" in moments.get(index, ()):
            widen(moments[index], "exp_avg", "exp_avg_sq")
        elif name in FIRST_LAYERS:
            moments.pop(index, None)  # SOAP's lie along axes that it must find again
