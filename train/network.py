"""The learners' torch networks. Each maps observations to (logits, values)."""

from collections.abc import Sequence
from itertools import pairwise

import torch
from torch import Tensor, nn

from ..agents.custom import load_network
from ..agents.shortlists import FEATURES, MOST, Shortlist
from ..models.model import MAX_HIDDEN, Custom, Layer, Model
from ..rules import CoffretError, Game

WIDE_HEAD = 24  # actions for each legal one, beyond which computing them all is the slower way


def _linear(inputs: int, outputs: int, gain: float) -> nn.Linear:
    layer = nn.Linear(inputs, outputs)
    nn.init.orthogonal_(layer.weight, gain)
    nn.init.zeros_(layer.bias)
    return layer


def _trunk(inputs: int, hidden: Sequence[int]) -> list[nn.Linear]:
    if not 1 <= len(hidden) <= MAX_HIDDEN:
        raise CoffretError(f"hidden needs 1 to {MAX_HIDDEN} widths, such as [256, 128]")
    return [_linear(before, after, 2**0.5) for before, after in pairwise((inputs, *hidden))]


def _layer(*parts: nn.Module) -> Layer:
    """Linear layers over the same inputs, as one."""
    columns = zip(*(part.parameters() for part in parts), strict=True)
    return Layer(*(torch.cat(column).detach().cpu().numpy() for column in columns))


class Perceptron(nn.Module):
    """A logit for each of the game's actions."""

    def __init__(self, game: Game, hidden: Sequence[int]) -> None:
        super().__init__()
        self.trunk = nn.ModuleList(_trunk(game.observation_shape[0], hidden))
        self.actor = _linear(hidden[-1], game.num_actions, 0.01)  # begins as uniform play
        self.critic = _linear(hidden[-1], 1, 0.01)

    def forward(self, observations: Tensor, moves: Tensor | None = None) -> tuple[Tensor, Tensor]:
        """With `moves`, [rows, width], only the logits of those actions."""
        units = observations
        for layer in self.trunk:
            units = layer(units).relu()
        if moves is None:
            logits = self.actor(units)
        elif self.actor.out_features < WIDE_HEAD * moves.shape[1]:
            logits = self.actor(units).gather(1, moves)
        else:
            weights, biases = (
                part.index_select(0, moves.flatten()).unflatten(0, moves.shape)
                for part in (self.actor.weight, self.actor.bias)
            )
            logits = (weights * units[:, None]).sum(-1) + biases
        return logits, self.critic(units)[:, 0]


class Rater(nn.Module):
    """A logit for each candidate of a shortlist, from the same layers."""

    def __init__(self, shortlist: Shortlist, hidden: Sequence[int]) -> None:
        super().__init__()
        self.shared, self.each = shortlist.shared, shortlist.each
        self.trunk = nn.ModuleList(_trunk(self.shared + self.each, hidden))
        self.actor = _linear(hidden[-1], 1, 0.01)
        first, second = _trunk(self.shared + self.each, (2 * hidden[0], hidden[0]))
        self.critic = nn.Sequential(
            first, nn.ReLU(), second, nn.ReLU(), _linear(hidden[0], 1, 0.01)
        )

    def forward(self, rows: Tensor, legal: Tensor) -> tuple[Tensor, Tensor]:
        situations = rows[:, : self.shared]
        candidates = rows[:, self.shared :].unflatten(1, (MOST, self.each))[:, : legal.shape[1]]
        common, own = self.trunk[0].get_parameter("weight").split([self.shared, self.each], 1)
        context = nn.functional.linear(situations, common, self.trunk[0].get_parameter("bias"))
        units = (candidates @ own.T + context[:, None]).relu()
        for layer in self.trunk[1:]:
            units = layer(units).relu()
        logits = self.actor(units)[..., 0]
        # The critic judges the situation with the candidate that the actor is likely to pick.
        odds = logits.detach().masked_fill(~legal, -torch.inf).softmax(-1)
        likely = (odds[..., None] * candidates).sum(1)
        return logits, self.critic(torch.cat((situations, likely), 1))[:, 0]


def make_network(game: Game, hidden: Sequence[int], net: str = "") -> nn.Module:
    """A perceptron, or the user's own module where `net` is `MODULE:NAME`."""
    network: nn.Module = load_network(net, game) if net else Perceptron(game, hidden)
    return network


def rate(
    network: nn.Module, observations: Tensor, moves: Tensor, legal: Tensor
) -> tuple[Tensor, Tensor]:
    """The logits of `moves`, [rows, width], whose padding is not `legal`; and the values."""
    if isinstance(network, Perceptron | Rater):
        logits, values = network(observations, legal if isinstance(network, Rater) else moves)
        return logits, values
    logits, values = network(observations)
    return logits.gather(1, moves), values.reshape(-1)


def export(
    network: nn.Module, game: Game, values: bool = False, mixed: bool = False
) -> Model | Custom:
    """With `values`, a perceptron keeps its critic, which must then give the mover's return."""
    if not isinstance(network, Perceptron | Rater):
        weights = network.state_dict()
        return Custom.of(game, {name: weights[name].cpu().numpy().copy() for name in weights})
    hidden = [_layer(layer) for layer in network.trunk]
    if isinstance(network, Rater):
        return Model.of(game, [*hidden, _layer(network.actor)], 1, FEATURES, mixed=mixed)
    head = _layer(network.actor, network.critic) if values else _layer(network.actor)
    return Model.of(game, [*hidden, head], int(values), mixed=mixed)
