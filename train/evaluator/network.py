"""The network of `agents/search/alphabeta/nnue.py`, in torch."""

from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from ...agents.search.alphabeta.features import FULL_WEIGHT, FeatureSet
from ...agents.search.alphabeta.nnue import OUTPUT_SCALE
from ...models.model import Layer, Model
from ...rules import Game
from .gradient import compiled_loss
from .positions import CERTAIN, DETAILS

# The search's 16-bit arithmetic holds these with room to spare.
MAX_FIRST, MAX_SECOND = 2.0, 16.0


def _sums(features: Tensor, rows: Tensor) -> Tensor:
    """As one product, which accelerators prefer to many look-ups."""
    inputs = rows.new_zeros(len(features), len(rows)).scatter_(1, features, 1.0)
    return inputs[:, 1:] @ rows[1:]


class TorchNetwork(nn.Module):
    """Its outputs are in units of `scale`. It starts by agreeing with the baseline."""

    # Checkpoints hold these names.
    turns: Tensor  # the feature set's symmetries
    families: Tensor  # its factors, whose weights are `inherited`

    def __init__(self, feature_set: FeatureSet[Any], hidden: int, scale: float) -> None:
        super().__init__()
        self.feature_set, self.scale = feature_set, scale
        spread = 0.3 / feature_set.max_active**0.5
        self.first = nn.Parameter(spread * torch.randn(1 + feature_set.inputs, hidden))  # 0 is none
        self.bias = nn.Parameter(torch.full((hidden,), 0.2))
        # Buckets share a row, so that the rare ones learn from the others.
        self.shared = nn.Parameter(torch.zeros(1, 2 * hidden))
        self.second = nn.Parameter(torch.zeros(feature_set.buckets, 2 * hidden))
        self.offsets = nn.Parameter(torch.zeros(feature_set.buckets))
        turns = (
            [range(feature_set.inputs)]
            if feature_set.symmetries is None
            else feature_set.symmetries
        )
        self.register_buffer("turns", torch.tensor(np.pad(np.add(turns, 1), ((0, 0), (1, 0)))))
        self.first.data[0] = 0
        alone = np.zeros((feature_set.inputs, 1), np.int64)
        families = np.pad(
            alone if feature_set.factors is None else feature_set.factors, ((1, 0), (0, 0))
        )
        self.register_buffer("families", torch.tensor(families))
        self.inherited = nn.Parameter(torch.zeros(1 + int(families.max()), hidden))

    @torch.no_grad()
    def take_over(self, model: Model) -> None:
        """Evaluate as a model does that is no wider. Any further units count for nothing yet."""
        (rows, bias), (second, offsets) = (map(torch.tensor, layer) for layer in model.layers)
        width, to_output = len(bias), self.scale / OUTPUT_SCALE
        self.first[1:, :width], self.bias[:width] = rows.T, bias
        sides = self.second.view(len(second), 2, -1)
        sides[..., :width] = second.view(len(second), 2, width) / to_output
        self.shared.add_(self.second.mean(0))
        self.second.sub_(self.shared)
        self.offsets[:] = offsets / to_output

    def rows(self) -> Tensor:
        """Each input's own weights, and those of its families."""
        shared = nn.functional.embedding_bag(
            self.families, self.inherited, mode="sum", padding_idx=0
        )
        return self.first + shared

    def _turned(self, rows: Tensor) -> Tensor:
        """Rows come in random order, so their places can pick symmetries."""
        if len(self.turns) == 1:
            return rows
        picks = torch.arange(len(rows), device=rows.device) % len(self.turns)
        features = self.turns[picks[:, None], rows[:, :-DETAILS].long()]
        return torch.cat([features.to(rows.dtype), rows[:, -DETAILS:]], 1)

    def forward(self, rows: Tensor) -> Tensor:
        """The expected returns."""
        features = self._turned(rows)[:, :-DETAILS].long()
        sums = self.bias + _sums(features.reshape(2 * len(rows), -1), self.rows())
        levels = nn.functional.hardtanh(sums, 0.0, 1.0).reshape(len(rows), -1)
        outputs = torch.addmm(self.offsets, levels * levels, (self.shared + self.second).T)
        bucket, baseline, weight, _ = rows[:, -DETAILS:].unbind(1)
        output = outputs.gather(1, bucket.long()[:, None])[:, 0]
        return torch.tanh(baseline / self.scale + output * (weight / FULL_WEIGHT))

    def loss(self, rows: Tensor) -> Tensor:
        if rows.device.type != "cpu":
            return nn.functional.mse_loss(self(rows), rows[:, -1] / CERTAIN)
        layers = self.rows(), self.bias, self.shared + self.second, self.offsets
        return compiled_loss(self._turned(rows), self.scale, *layers)

    @torch.no_grad()
    def clip_weights(self) -> None:
        self.first.clamp_(-MAX_FIRST, MAX_FIRST)
        self.bias.clamp_(-MAX_FIRST, MAX_FIRST)

    @torch.no_grad()
    def model(self, game: Game) -> Model:
        to_output = self.scale / OUTPUT_SCALE
        second = ((self.shared + self.second) * to_output).clamp(-MAX_SECOND, MAX_SECOND)
        pairs = (self.rows()[1:].T, self.bias), (second, self.offsets * to_output)
        layers = [Layer(*(part.detach().cpu().numpy().copy() for part in pair)) for pair in pairs]
        return Model.of(game, layers, self.feature_set.buckets, self.feature_set.name, sides=2)
