"""A round: search and play in many games, then fit the network to the last rounds' findings."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import torch

from ...agents.mcts.guided import Node
from ...models.model import Custom, Model
from ...rules import CoffretError, Game
from ...rules.jit import size_of
from ..learner import Context, Learner, State, setting
from ..network import export, make_network, rate
from .selfplay import Examples, Job, joined, play, room_for

MAX_BYTES = 4 << 30


@dataclass(frozen=True)
class ZeroSettings:
    hidden: tuple[int, ...] = setting((128, 128), 1, 2048)
    net: str = ""
    """`MODULE:NAME`: the user's own network."""
    sims: int = setting(24, 2, 10_000)
    """For each move of self-play."""
    jobs: int = setting(2, 1, 1024)
    """In a round: so many threads, or workers of a cluster, can be kept busy."""
    games: int = setting(128, 1, 4096)
    """Side by side in a job, and so the size of its batches."""
    moves: int = setting(24, 1, 1000)
    """In each game, in a round. Games go on from round to round."""
    noise: float = setting(0.2, 0, 1)
    """The share of each root's priors that goes to one action at random."""
    trace: float = setting(0.85, 0, 1)
    """How far a value's target looks past its own search: at 1, to the result."""
    window: int = setting(6, 1, 1000)
    """Rounds whose examples are kept."""
    reuse: float = setting(4.0, 0.01, 100)
    """Times that an example is learnt from, on average."""
    batch: int = setting(256, 1, 1 << 20)
    learning_rate: float = setting(0.003, 0, 10)
    weight_decay: float = setting(0.01, 0, 1)


class Zero(Learner):
    Settings = ZeroSettings
    settings: ZeroSettings

    def __init__(self, context: Context, settings: ZeroSettings) -> None:
        super().__init__(context, settings)
        _check(context.game, settings)
        self._network = make_network(context.game, settings.hidden, settings.net).to(context.device)
        self._optimiser = torch.optim.AdamW(
            self._network.parameters(), weight_decay=settings.weight_decay
        )
        self._rng = np.random.default_rng(context.seed)
        self._positions: list[Any] = [None] * settings.jobs
        self._window: list[Examples] = []

    def round(self, spent: float) -> dict[str, float]:
        settings, fresh = self.settings, self._self_play()
        self._window = [*self._window, fresh][-settings.window :]
        self.steps += len(fresh.values)

        device = self.context.device
        columns = [torch.from_numpy(column).to(device) for column in joined(self._window)]
        self._optimiser.param_groups[0]["lr"] = settings.learning_rate * (1 - 0.95 * spent)
        self._network.train()
        losses = []
        for _ in range(max(round(settings.reuse * len(fresh.values) / settings.batch), 1)):
            rows = torch.from_numpy(self._rng.integers(len(columns[0]), size=settings.batch))
            losses.append(self._learn(*(column[rows.to(device)] for column in columns)))
        policy_loss, value_loss = torch.stack(losses).mean(0).tolist()
        return {"policy_loss": policy_loss, "value_loss": value_loss}

    def _self_play(self) -> Examples:
        context, s = self.context, self.settings
        self._network.eval()
        jobs = [
            Job(
                context.game, self._network, context.device, int(self._rng.integers(1 << 63)),
                s.games, s.moves, s.sims, s.noise, s.trace, positions,
            )
            for positions in self._positions
        ]  # fmt: skip
        harvests = list(context.map(play, jobs))
        self._positions = [harvest.positions for harvest in harvests]
        self.games += sum(harvest.games for harvest in harvests)
        return joined([harvest.examples for harvest in harvests])

    def _learn(
        self, seen: torch.Tensor, actions: torch.Tensor, odds: torch.Tensor, worth: torch.Tensor
    ) -> torch.Tensor:
        legal = actions >= 0
        logits, values = rate(self._network, seen.float(), actions.long().clamp(min=0), legal)
        log_odds = logits.masked_fill(~legal, -1e9).log_softmax(1)
        losses = torch.stack((-(odds * log_odds).sum(1).mean(), (values - worth).square().mean()))
        self._optimiser.zero_grad()
        # Returns vary far less in some games than in others.
        (losses[0] + losses[1] / worth.var(correction=0).clamp(min=0.01)).backward()  # type: ignore[no-untyped-call]
        torch.nn.utils.clip_grad_norm_(self._network.parameters(), 2.0)
        self._optimiser.step()
        return losses.detach()

    def export(self) -> Model | Custom:
        return export(self._network, self.context.game, values=True)

    def agent(self) -> str:
        return f'policy:net="{self.settings.net}"' if self.settings.net else "mcts:sims=100"

    def state(self) -> State:
        return {
            "network": self._network.state_dict(),
            "optimiser": self._optimiser.state_dict(),
            "rng": self._rng.bit_generator.state,
            "positions": self._positions,
            "window": [list(examples) for examples in self._window],
        }

    def restore(self, state: State) -> None:
        self._network.load_state_dict(state["network"])
        self._optimiser.load_state_dict(state["optimiser"])
        self._rng.bit_generator.state = state["rng"]
        self._positions = list(state["positions"])
        self._window = [Examples(*columns) for columns in state["window"]]


def _check(game: Game, s: ZeroSettings) -> None:
    if game.has_secrets:
        raise CoffretError(f"zero needs a game without secrets: use ppo for {game.name}")
    if s.games * room_for(s.sims) * size_of(Node) > MAX_BYTES:
        raise CoffretError("a job's trees would need more than 4 GB: lower games or sims")
    if s.window * s.jobs * s.games * s.moves * 2 * game.observation_shape[0] > MAX_BYTES:
        raise CoffretError(
            "the examples would need more than 4 GB: lower window, jobs, games or moves"
        )
