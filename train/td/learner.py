"""A round: play with the network as it stands, and meanwhile fit it to the latest samples."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import pairwise

import numpy as np
import torch
from torch import nn

from ...agents.search.expectimax.loading import encoding_for, encoding_of
from ...models.model import Kind, Layer, Model
from ...rules import load
from ...rules.interface import vtable_of
from ..learner import Context, Learner, State, starting_model
from ..replay import ReplayBuffer
from ..settings import require_layers, require_room
from ..soap import Soap
from .selfplay import Encoder, Job, Samples, self_play
from .settings import TdSettings

CHUNK = 1 << 16  # samples encoded at once
LAST_RATE = 0.01  # the share of the learning rate that is left at the end


class Td(Learner):
    Settings = TdSettings
    settings: TdSettings
    former_settings = {"start": "", "recent": 0.15, "optimiser": "adam"}

    def __init__(self, context: Context, settings: TdSettings) -> None:
        super().__init__(context, settings)
        require_layers(settings.hidden)
        game, device = context.game, context.device
        start = starting_model(game, settings.start, Kind.AFTERSTATE, "td")
        encoding = encoding_for(game, start) if start else encoding_of(game, settings.plain)
        self._encoding = encoding
        record_size = vtable_of(game).size
        row_size = record_size + 2 * encoding.inputs + 8 * encoding.outputs
        require_room("a round", settings.jobs * settings.positions * row_size, "jobs or positions")
        require_room("the replay", settings.replay * row_size, "replay")
        self._games = [load(game, **options) for options in encoding.training_options]
        self._rng = np.random.default_rng(context.seed)
        hidden = _no_narrower(settings.hidden, start) if start else settings.hidden
        self._network = _perceptron((encoding.inputs, *hidden, encoding.outputs), context.seed)
        if start:
            _take_over(self._network, start)
        self._network.to(device)
        self._optimiser: torch.optim.Optimizer
        if settings.optimiser == "soap":
            self._optimiser = Soap(self._network.parameters(), settings.weight_decay)
        else:
            self._optimiser = torch.optim.AdamW(
                self._network.parameters(),
                betas=(0.9, 0.99),
                weight_decay=settings.weight_decay,
                fused=device.startswith(("cpu", "cuda")),
            )
        self._loss = nn.BCEWithLogitsLoss() if encoding.probabilities else nn.MSELoss()
        self._encode = Encoder(game, self.export())
        samples, _ = self_play(Job(self._games[0], self.export(), 0, 1, 0, 0, 0))
        inputs = self._encode(samples).astype(np.float16)  # compiled before the clock starts
        self._replay = ReplayBuffer(settings.replay, (inputs, samples.targets), device)
        # The same rows for checkpoints, since positions are far smaller than their inputs.
        self._samples = ReplayBuffer(settings.replay, samples)

    def round(self, spent: float) -> Mapping[str, float]:
        played = self.context.map(self_play, self._jobs())
        rate = self.settings.learning_rate * max(1 - spent, LAST_RATE)
        error = self._fit(rate) if self._replay.added else torch.zeros(())
        results = list(played)
        columns = zip(*(samples for samples, _ in results), strict=True)
        self._remember(Samples(*map(np.concatenate, columns)))
        self.steps += self.settings.jobs * self.settings.positions
        self.games += sum(games for _, games in results)
        return {"error": error.item(), "learning_rate": rate}

    def _remember(self, samples: Samples) -> None:
        self._samples.add(samples)
        for first in range(0, len(samples.actors), CHUNK):
            part = Samples._make(column[first : first + CHUNK] for column in samples)
            self._replay.add((self._encode(part), part.targets))

    def _jobs(self) -> list[Job]:
        s, model = self.settings, self.export()
        first = self._replay.added // s.positions
        games = [self._games[(first + i) % len(self._games)] for i in range(s.jobs)]
        seeds = self._rng.integers(1 << 63, size=s.jobs).tolist()
        return [
            Job(game, model, seed, s.positions, s.trace, s.explore, s.noise)
            for game, seed in zip(games, seeds, strict=True)
        ]

    def _fit(self, rate: float) -> torch.Tensor:
        """Returns the root mean square error of the last batch."""
        s = self.settings
        for group in self._optimiser.param_groups:
            group["lr"] = rate
        latest = max(2 * s.jobs * s.positions, int(s.recent * self._replay.added))
        ages = self._rng.integers(min(latest, len(self._replay)), size=(s.updates, s.batch))
        for places in self._replay.places_of(ages):
            inputs, targets = self._replay.take(places)
            outputs = self._network(inputs.float())
            self._optimiser.zero_grad()
            self._loss(outputs, targets).backward()
            self._optimiser.step()
        predictions = outputs.sigmoid() if self._encoding.probabilities else outputs
        error: torch.Tensor = (predictions.detach() - targets).square().mean().sqrt()
        return error

    def export(self) -> Model:
        # In one piece, since each transfer from a GPU waits for its turn there.
        parts = list(self._network.parameters())
        flat = nn.utils.parameters_to_vector(parts).detach().cpu()
        pieces = zip(torch.split(flat, [part.numel() for part in parts]), parts, strict=True)
        arrays = [piece.view(part.shape).numpy() for piece, part in pieces]
        layers = [Layer(*pair) for pair in zip(arrays[::2], arrays[1::2], strict=True)]
        encoding = self._encoding
        model = Model.of(self.context.game, layers, encoding.outputs, encoding.name)
        return replace(model, options={**model.options, **dict.fromkeys(encoding.free_options)})

    def state(self) -> State:
        held = (column[: len(self._samples)].numpy() for column in self._samples.columns)
        return {
            "network": self._network.state_dict(),
            "optimiser": self._optimiser.state_dict(),
            "rng": self._rng.bit_generator.state,
            "replay": {"added": self._samples.added, **Samples._make(held)._asdict()},
        }

    def restore(self, state: State) -> None:
        self._network.load_state_dict(state["network"])
        self._optimiser.load_state_dict(state["optimiser"])
        self._rng.bit_generator.state = state["rng"]
        saved, self._samples.added, self._replay.added = state["replay"], 0, 0
        self._remember(Samples._make(np.ascontiguousarray(saved[name]) for name in Samples._fields))
        self._samples.added = self._replay.added = saved["added"]


def _no_narrower(hidden: tuple[int, ...], start: Model) -> tuple[int, ...]:
    """The model's hidden layers, widened where as many are asked for."""
    own = tuple(start.sizes[1:-1])
    return tuple(map(max, hidden, own)) if len(hidden) == len(own) else own


@torch.no_grad()
def _take_over(network: nn.Sequential, model: Model) -> None:
    """Evaluate as a model does that is no wider. Any further units count for nothing yet."""
    linears = (part for part in network if isinstance(part, nn.Linear))
    for linear, (weight, bias) in zip(linears, model.layers, strict=True):
        outputs, inputs = weight.shape
        linear.weight[:outputs] = 0
        linear.weight[:outputs, :inputs] = torch.tensor(weight)
        linear.bias[:outputs] = torch.tensor(bias)


def _perceptron(sizes: tuple[int, ...], seed: int) -> nn.Sequential:
    with torch.random.fork_rng(devices=[]):
        torch.manual_seed(seed % 2**63)
        parts = [part for pair in pairwise(sizes) for part in (nn.Linear(*pair), nn.ReLU())]
    return nn.Sequential(*parts[:-1])
