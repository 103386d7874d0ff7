"""The learners' torch networks. Each maps observations to (logits, values)."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from ..agents.shortlist import MAX_CANDIDATES, Shortlist, shortlist_for
from ..agents.torch_network import RESNET, in_quotes, load_network, trained_network
from ..models.file import AnyModel, read_any
from ..models.model import SHORTLIST, Custom, Kind, Layer, Model, NonFinite, ResNetSize
from ..models.resnet import ResNet
from ..models.structured.model import StructuredModel
from ..rules import CoffretError, Game
from ..rules.interface import structure_of
from .settings import require_layers
from .structured.network import StructuredNetwork

HIDDEN = (256, 128)  # the default sizes: of a perceptron, and of a structured network
CHANNELS, BLOCKS = 32, 3
WIDE_HEAD = 20  # actions for each legal one, beyond which computing them all is the slower way


def _linear(inputs: int, outputs: int, gain: float) -> nn.Linear:
    layer = nn.Linear(inputs, outputs)
    nn.init.orthogonal_(layer.weight, gain)
    nn.init.zeros_(layer.bias)
    return layer


def _trunk(inputs: int, hidden: Sequence[int]) -> list[nn.Linear]:
    require_layers(hidden)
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

    def _units(self, observations: Tensor) -> Tensor:
        for layer in self.trunk:
            observations = layer(observations).relu()
        return observations

    def forward(self, observations: Tensor) -> tuple[Tensor, Tensor]:
        units = self._units(observations)
        return self.actor(units), self.critic(units)[:, 0]

    def forward_sparse(
        self, observations: Tensor, moves: Tensor, legal: Tensor
    ) -> tuple[Tensor, Tensor]:
        """As `logits_and_values`, computing the legal actions' logits alone."""
        units, (rows, places) = self._units(observations), legal.nonzero(as_tuple=True)
        weights, biases = (
            part.index_select(0, moves[rows, places]) for part in self.actor.parameters()
        )
        logits = (weights * units.index_select(0, rows)).sum(1) + biases
        padded = units.new_zeros(moves.shape).index_put((rows, places), logits)
        return padded, self.critic(units)[:, 0]


class ShortlistNetwork(nn.Module):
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
        candidates = rows[:, self.shared :].reshape(-1, MAX_CANDIDATES, self.each)
        candidates = candidates[:, : legal.shape[1]]
        common, own = self.trunk[0].get_parameter("weight").tensor_split([self.shared], 1)
        context = nn.functional.linear(situations, common, self.trunk[0].get_parameter("bias"))
        units = (candidates @ own.T + context[:, None]).relu()
        for layer in self.trunk[1:]:
            units = layer(units).relu()
        logits = self.actor(units)[..., 0]
        # The critic judges the situation with the candidate that the actor is likely to pick.
        policy = logits.detach().masked_fill(~legal, -torch.inf).softmax(-1)
        likely = (policy[..., None] * candidates).sum(1)
        return logits, self.critic(torch.cat((situations, likely), 1))[:, 0]


def make_network(
    game: Game,
    hidden: Sequence[int] = (),
    net: str = "",
    channels: int = CHANNELS,
    blocks: int = BLOCKS,
) -> nn.Module:
    """The module that `net` names, or a perceptron with these `hidden` layers.

    With neither, it is the structured network, or a perceptron if the game declares no structure.
    """
    if net == RESNET:
        return ResNet(game, ResNetSize(blocks, channels))
    if net:
        network: nn.Module = load_network(net, game)
        return network
    if not hidden and (structure := structure_of(game)):
        return StructuredNetwork(structure, channels, blocks, game.players)
    return Perceptron(game, hidden or HIDDEN)


def with_net(agent: str, net: str) -> str:
    """An agent's spec, naming the code of the user's own module if there is one."""
    if net in ("", RESNET):
        return agent
    return f"{agent}{',' if ':' in agent else ':'}net={in_quotes(net)}"


def network_from_model(
    path: str, game: Game, net: str = "", values: bool = False
) -> tuple[nn.Module, Shortlist | None]:
    """The network that plays as a model does, and the shortlist that it reads.

    Its critic is new, unless `values` asks for the model's and it has some.
    """
    model = read_any(path, game)
    if net or isinstance(model, Custom):
        return trained_network(game, path, net)[0], None
    if isinstance(model, StructuredModel):
        return StructuredNetwork.of(model, game, values), None
    network: ShortlistNetwork | Perceptron
    shortlist, model = shortlist_for(game, model) or (None, model)
    if shortlist:
        network = ShortlistNetwork(shortlist, model.sizes[1:-1])
    elif model.kind in (Kind.POLICY, Kind.POLICY_VALUE):
        network = Perceptron(game, model.sizes[1:-1])
    else:
        raise CoffretError(f"cannot start from {path!r}, which is no policy: train one with ppo")
    for layer, arrays in zip((*network.trunk, network.actor), model.layers, strict=True):
        for part, array in zip(layer.parameters(), arrays, strict=True):
            part.data.copy_(torch.tensor(array[: len(part)]))  # any values follow the logits
    if values and model.kind is Kind.POLICY_VALUE:
        for part, array in zip(network.critic.parameters(), model.layers[-1], strict=True):
            part.data.copy_(torch.tensor(array[model.actions :][:1]))
    return network, shortlist


def logits_and_values(
    network: nn.Module, observations: Tensor, moves: Tensor, legal: Tensor
) -> tuple[Tensor, Tensor]:
    """The logits of `moves`, [rows, width], whose padding is not `legal`; and movers' values."""
    logits, values = logits_and_seat_values(network, observations, moves, legal)
    return logits, values[:, 0]


def logits_and_seat_values(
    network: nn.Module, observations: Tensor, moves: Tensor, legal: Tensor
) -> tuple[Tensor, Tensor]:
    """Likewise, with a row of values: the mover's alone, or each seat's from the mover on."""
    if isinstance(network, ShortlistNetwork):
        logits, values = network(observations, legal)
    elif isinstance(network, StructuredNetwork) or (
        isinstance(network, Perceptron)
        and legal.is_cpu  # a GPU would have to stop for the count
        and WIDE_HEAD * int(legal.sum()) < len(legal) * network.actor.out_features
    ):
        logits, values = network.forward_sparse(observations, moves, legal)
    else:
        logits, values = network(observations)
        logits = logits.gather(1, moves)
    return logits, values.reshape(len(observations), -1)


def move_towards(average: nn.Module, network: nn.Module, rate: float) -> None:
    """One step of a moving average of a network's weights."""
    for mean, latest in zip(*(m.state_dict().values() for m in (average, network)), strict=True):
        mean.copy_(mean.lerp(latest, rate) if mean.is_floating_point() else latest)


@torch.inference_mode()
def evaluate_leaves(
    network: nn.Module, device: str, observations: NDArray[np.float32], actions: NDArray[np.int64]
) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
    """Given a network and its device, this is a `BatchEvaluator` for the tree search."""
    seen, moves = (torch.from_numpy(rows).to(device) for rows in (observations, actions))
    outputs = logits_and_seat_values(network, seen, moves, moves >= 0)
    logits, values = (out.float().cpu().numpy() for out in outputs)
    if not (np.isfinite(values).all() and np.isfinite(logits).all()):
        raise NonFinite("the network's outputs are not finite")
    return logits, values


def export(network: nn.Module, game: Game, values: bool = False, mixed: bool = False) -> AnyModel:
    """With `values`, a built-in network keeps its critic, which must then give returns."""
    if isinstance(network, StructuredNetwork):
        return network.export(game, values, mixed)
    if not isinstance(network, Perceptron | ShortlistNetwork):
        weights = network.state_dict()
        tensors = {name: weights[name].cpu().numpy().copy() for name in weights}
        return Custom.of(
            game, tensors, mixed, network.size if isinstance(network, ResNet) else None
        )
    hidden = [_layer(layer) for layer in network.trunk]
    if isinstance(network, ShortlistNetwork):
        return Model.of(game, [*hidden, _layer(network.actor)], 1, SHORTLIST, mixed=mixed)
    head = _layer(network.actor, network.critic) if values else _layer(network.actor)
    return replace(Model.of(game, [*hidden, head], int(values), mixed=mixed), gumbel=values)
