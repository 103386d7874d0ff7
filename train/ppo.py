"""Proximal policy optimisation (Schulman et al., 2017) with masked actions, by self-play.

One network plays every seat. Each round gathers decisions from many games, then takes a few
clipped gradient steps on them.
"""

from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from ..envs.batch import Batch
from ..models import Layer, Model
from ..rules import Game
from .advantages import Timeline, advantages

ILLEGAL = -1e9  # a logit; minus infinity would make the entropy NaN


@dataclass(frozen=True)
class Settings:
    hidden: tuple[int, ...] = (256, 128)
    games: int = 128  # played side by side
    horizon: int = 64  # decisions in each game, per round
    epochs: int = 2
    minibatches: int = 16
    learning_rate: float = 2e-3  # falls to zero over the run
    entropy_bonus: float = 0.02  # likewise, since the model will be played greedily
    discount: float = 0.97  # per turn of the seat's own
    trace: float = 0.8  # GAE's lambda, per decision
    clip: float = 0.2
    value_weight: float = 0.5
    max_gradient: float = 1.0


class ActorCritic(nn.Module):
    def __init__(self, game: Game, hidden: tuple[int, ...], generator: torch.Generator) -> None:
        super().__init__()

        def linear(inputs: int, outputs: int, gain: float) -> nn.Linear:
            with torch.random.fork_rng(devices=[]):  # spare the caller's global generator
                layer = nn.Linear(inputs, outputs)
            nn.init.orthogonal_(layer.weight, gain, generator)
            nn.init.zeros_(layer.bias)
            return layer

        sizes = pairwise((*game.observation_shape, *hidden))
        self.trunk = nn.ModuleList(linear(inputs, outputs, 2**0.5) for inputs, outputs in sizes)
        self.actor = linear(hidden[-1], game.num_actions, 0.01)  # begins as uniform play
        self.critic = linear(hidden[-1], 1, 0.01)

    def forward(self, observations: Tensor, masks: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """The actions legal in any row, their log-probabilities, and the values to the movers.

        Where a game has thousands of actions, leaving out the rest saves most of the work.
        """
        offered = masks.view(torch.uint8).amax(0).nonzero()[:, 0]
        units = observations
        for layer in self.trunk:
            units = layer(units).relu()
        weight, bias = (array.index_select(0, offered) for array in self.actor.parameters())
        logits = nn.functional.linear(units, weight, bias).where(masks[:, offered], ILLEGAL)
        return offered, logits.log_softmax(-1), self.critic(units).squeeze(-1)

    def export(self, game: Game) -> Model:
        layers = [
            Layer(*(array.detach().numpy().copy() for array in layer.parameters()))
            for layer in (*self.trunk, self.actor)
        ]
        return Model.of(game, layers)


class Decisions(NamedTuple):
    observations: Tensor
    masks: Tensor
    actions: Tensor
    log_probabilities: Tensor  # of those actions, when they were taken
    advantages: Tensor
    targets: Tensor  # for the critic


class PPO:
    def __init__(self, game: Game, seed: int, settings: Settings) -> None:
        self.game, self.settings = game, settings
        self.steps = self.games = 0
        self.mean_score: float | None = None  # in the last round that finished a game

        self._rng = np.random.default_rng(seed)
        generator = torch.Generator().manual_seed(int(self._rng.integers(1 << 63)))
        self.network = ActorCritic(game, settings.hidden, generator)
        self._optimiser = torch.optim.Adam(self.network.parameters(), eps=1e-5, fused=True)
        self._batch = Batch(game, settings.games, self._rng)
        self._unit = 1.0  # the critic's, in rewards: it keeps targets near 1 in every game

    def round(self, spent: float) -> None:
        """Play, then learn. `spent` is the share of the run that is over."""
        decisions, known = self._play()
        self._optimiser.param_groups[0]["lr"] = self.settings.learning_rate * (1 - spent)
        for _ in range(self.settings.epochs):
            for rows in torch.from_numpy(self._rng.permutation(known)).chunk(
                self.settings.minibatches
            ):
                self._learn(Decisions(*(column[rows] for column in decisions)), spent)
        self.steps += len(decisions.actions)

    @torch.no_grad()
    def _play(self) -> tuple[Decisions, np.ndarray]:
        """A round's decisions, and the rows of those that can be learnt from."""
        batch, settings = self._batch, self.settings
        choices, moments, scores = [], [], []
        for _ in range(settings.horizon):
            observations, masks = torch.tensor(batch.observations), torch.tensor(batch.masks)
            offered, log_probabilities, values = self.network(observations, masks)
            picks = self._sample(log_probabilities)
            actions = offered[picks]
            choices.append((observations, masks, actions, log_probabilities.gather(1, picks)))

            seats, turns = batch.seats.copy(), batch.turns.copy()
            batch.step(actions.numpy()[:, 0])
            rewards, ended = batch.rewards.astype(np.float32), batch.ended.astype(bool)
            moments.append((seats, turns, values.numpy() * self._unit, rewards, ended))
            scores += batch.scores[ended].mean(1).tolist()
        if scores:
            self.games, self.mean_score = self.games + len(scores), float(np.mean(scores))

        line = Timeline(*map(np.stack, zip(*moments, strict=True)))
        gains, known = advantages(line, settings.discount, settings.trace)
        targets = gains + line.values
        self._unit += 0.2 * (max(float(targets.std()), 0.01) - self._unit)
        gains = (gains - gains[known].mean()) / (gains[known].std() + 1e-8)
        columns = [torch.cat(column) for column in zip(*choices, strict=True)]
        columns += [torch.from_numpy(array.ravel()) for array in (gains, targets / self._unit)]
        return Decisions(*columns), np.flatnonzero(known)

    def _sample(self, log_probabilities: Tensor) -> Tensor:
        """A pick per row. A ticket above 0 never falls on an action of probability 0."""
        ends = log_probabilities.softmax(-1).cumsum(-1)
        tickets = torch.from_numpy(1 - self._rng.random((len(ends), 1), np.float32))
        return torch.searchsorted(ends, tickets * ends[:, -1:])

    def _learn(self, old: Decisions, spent: float) -> None:
        settings = self.settings
        offered, log_probabilities, values = self.network(old.observations, old.masks)
        picks = torch.searchsorted(offered, old.actions)
        ratio = (log_probabilities.gather(1, picks) - old.log_probabilities).exp()[:, 0]
        clipped = ratio.clamp(1 - settings.clip, 1 + settings.clip)
        gain = torch.minimum(ratio * old.advantages, clipped * old.advantages).mean()
        entropy = -(log_probabilities.softmax(-1) * log_probabilities).sum(-1).mean()
        error = (values - old.targets).square().mean()
        loss = settings.value_weight * error - gain - settings.entropy_bonus * (1 - spent) * entropy

        self._optimiser.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(self.network.parameters(), settings.max_gradient)
        self._optimiser.step()
