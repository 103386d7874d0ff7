"""The network of `agents/alphabeta/network.py`, in torch."""

from typing import Any

import numpy as np
import torch
from scipy.sparse import csc_array
from torch import Tensor, nn

from ...agents.alphabeta.evaluator import FULL_TRUST, Encoding
from ...agents.alphabeta.network import MAN
from ...models import Model
from ...models.model import Layer
from ...rules import Game
from .positions import CERTAIN, DETAILS

# The search's 16-bit arithmetic holds these with room to spare.
MOST_FIRST, MOST_SECOND = 2.0, 16.0


class _Bags(torch.autograd.Function):
    """Sums of rows. Torch's own gradient for them is several times slower on a processor."""

    @staticmethod
    def forward(context: Any, features: Tensor, rows: Tensor) -> Tensor:
        context.features, context.count = features, len(rows)
        return nn.functional.embedding_bag(features, rows.detach(), mode="sum")

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple[None, Tensor]:
        bags, size = context.features.shape
        on = np.ones(bags * size, np.float32), context.features.numpy().ravel()
        inputs = csc_array((*on, size * np.arange(bags + 1)), (context.count, bags))
        found = inputs @ gradient.numpy()
        found[0] = 0  # the row of no feature stays empty
        return None, torch.from_numpy(found)


class Evaluation(nn.Module):
    """Its outputs are in units of `scale`. It starts by agreeing with the prior."""

    turns: Tensor

    def __init__(self, encoding: Encoding[Any], hidden: int, scale: float) -> None:
        super().__init__()
        self.encoding, self.scale = encoding, scale
        spread = 0.3 / encoding.most**0.5
        self.first = nn.Parameter(spread * torch.randn(1 + encoding.inputs, hidden))  # 0 is none
        self.bias = nn.Parameter(torch.full((hidden,), 0.2))
        # Buckets share a row, so that the rare ones learn from the others.
        self.shared = nn.Parameter(torch.zeros(1, 2 * hidden))
        self.second = nn.Parameter(torch.zeros(encoding.buckets, 2 * hidden))
        self.offsets = nn.Parameter(torch.zeros(encoding.buckets))
        turns = [range(encoding.inputs)] if encoding.symmetries is None else encoding.symmetries
        self.register_buffer("turns", torch.tensor(np.pad(np.add(turns, 1), ((0, 0), (1, 0)))))
        self.first.data[0] = 0

    def forward(self, rows: Tensor) -> Tensor:
        """The expected returns."""
        features = rows[:, :-DETAILS].long()
        if len(self.turns) > 1:  # rows come in random order, so their places can pick symmetries
            picks = torch.arange(len(rows), device=rows.device) % len(self.turns)
            features = self.turns[picks[:, None], features]
        sums = self.sums(features.reshape(2 * len(rows), -1), dense=rows.device.type != "cpu")
        levels = nn.functional.hardtanh(sums, 0.0, 1.0).reshape(len(rows), -1)
        outputs = torch.addmm(self.offsets, levels * levels, (self.shared + self.second).T)
        bucket, prior, trust, _ = rows[:, -DETAILS:].unbind(1)
        output = outputs.gather(1, bucket.long()[:, None])[:, 0]
        return torch.tanh(prior / self.scale + output * (trust / FULL_TRUST))

    def sums(self, features: Tensor, dense: bool) -> Tensor:
        """The same either way: accelerators prefer one product, processors a few look-ups."""
        if not dense:
            bags: Tensor = _Bags.apply(features, self.first)  # type: ignore[no-untyped-call]
            return bags + self.bias
        inputs = self.first.new_zeros(len(features), len(self.first)).scatter_(1, features, 1.0)
        return torch.addmm(self.bias, inputs[:, 1:], self.first[1:])

    def loss(self, rows: Tensor) -> Tensor:
        return nn.functional.mse_loss(self(rows), rows[:, -1] / CERTAIN)

    @torch.no_grad()
    def restrain(self) -> None:
        self.first.clamp_(-MOST_FIRST, MOST_FIRST)
        self.bias.clamp_(-MOST_FIRST, MOST_FIRST)

    @torch.no_grad()
    def model(self, game: Game) -> Model:
        to_men = self.scale / MAN
        second = ((self.shared + self.second) * to_men).clamp(-MOST_SECOND, MOST_SECOND)
        pairs = (self.first[1:].T, self.bias), (second, self.offsets * to_men)
        layers = [Layer(*(part.detach().cpu().numpy().copy() for part in pair)) for pair in pairs]
        return Model.of(game, layers, self.encoding.buckets, self.encoding.name, sides=2)
