"""Proximal policy optimisation (Schulman et al., 2017) over legal actions only.

Each round gathers decisions from many games, then takes a few clipped gradient steps on them. In
the first games the network holds one seat against a past version of itself, in the next ones
against fixed agents, and in the rest it holds every seat.

Where seats bluff, self-play circles round an equilibrium instead of settling on it. As in magnetic
mirror descent (Sokota et al., 2023), the policy can then be pulled towards a *magnet*: here a
moving average of the network, which is also the model that is kept.
"""

import copy
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from ...agents.shortlist import Shortlist, shortlist_of
from ...models.file import AnyModel
from ...rules import CoffretError, Game
from ..learner import Context, Learner, State
from ..network import (
    HIDDEN,
    ShortlistNetwork,
    export,
    make_network,
    move_towards,
    network_from_model,
    with_net,
)
from ..opponents import opponents_of
from ..settings import require_room
from ..soap import Soap
from ..trajectory import Trajectory
from .acting import (
    Decisions,
    Job,
    Players,
    Rollout,
    act,
    act_elsewhere,
    policy_and_values,
    room_for_round,
    side_by_side,
)
from .advantages import advantages
from .defaults import defaults_for
from .league import League
from .migration import add_later_features
from .selfplay import DecisionBatch
from .settings import PPOSettings

MAX_MAGNET_RATE = 0.1  # for each round; a magnet that follows more closely damps nothing


class Samples(NamedTuple):
    """What was done at each decision, and how it turned out."""

    picks: Tensor  # places in `moves`
    log_probabilities: Tensor  # of those picks, when they were made
    advantages: Tensor
    targets: Tensor  # for the critic
    magnet: Tensor  # its probability for each of the moves


class PPO(Learner):
    Settings = PPOSettings
    settings: PPOSettings
    former_settings = {
        "channels": 32,
        "blocks": 3,
        "structured": False,
        "magnet": 0.0,
        "jobs": 8,
        "int8": False,
        "optimiser": "adam",
    }
    defaults = staticmethod(defaults_for)

    def __init__(self, context: Context, settings: PPOSettings) -> None:
        super().__init__(context, settings)
        game, self._rng = context.game, np.random.default_rng(context.seed)
        _check(settings)
        network, shortlist = _network(game, settings)
        self.network = network.to(context.device)
        fused = torch.device(context.device).type in ("cpu", "cuda")
        self._optimiser: torch.optim.Optimizer
        if settings.optimiser == "soap":
            self._optimiser = Soap(self.network.parameters(), weight_decay=0.0)
        else:
            self._optimiser = torch.optim.Adam(self.network.parameters(), eps=1e-5, fused=fused)
        self._magnet = copy.deepcopy(self.network).eval() if settings.magnet else None
        self._league = League(self.network, settings.league_size, self._rng)
        self._league_games, self._opponents = _seating(game, settings)
        self._batch = self._games(self._opponents, shortlist)
        size = 4 * settings.horizon * self._batch.observations.size  # learnt from as floats
        require_room("a round", size, "games or horizon")
        self._observations = room_for_round(self._batch, settings.horizon, context.device)
        self._rounds, self._spent = 0, 0.0
        self._value_scale = 1.0  # the critic's unit, which keeps its targets near 1 in every game

    def _games(self, opponents: list[str | None], shortlist: Shortlist | None) -> DecisionBatch:
        return DecisionBatch(
            self.context.game,
            opponents,
            self._rng,
            shortlist=shortlist,
            margin_weight=self.settings.margin_weight,
            threads=self.context.threads,
            int8=self.settings.int8,
        )

    def round(self, spent: float) -> dict[str, float]:
        settings = self.settings
        if self._league_games and self._rounds % settings.league_every == 0:
            self._league.add(self.network)
        self._rounds += 1
        decisions, samples, rows, figures = self._play()

        self.network.train()
        self._optimiser.param_groups[0]["lr"] = settings.learning_rate * (1 - spent)
        bonus = settings.entropy_bonus * (1 - spent) + settings.final_entropy_bonus * spent
        losses = []
        for _ in range(settings.epochs if len(rows) else 0):
            for part in self._tensor(self._rng.permutation(rows)).chunk(settings.minibatches):
                minibatch = Decisions(*(column.index_select(0, part) for column in decisions))
                old = Samples(*(column.index_select(0, part) for column in samples))
                losses.append(self._learn(minibatch, old, bonus))
        if self._magnet:
            rate = min(abs(spent - self._spent) / settings.magnet_lag, MAX_MAGNET_RATE)
            move_towards(self._magnet, self.network, rate if spent else 1)
        self._spent = spent
        self.steps += settings.games * settings.horizon
        means = torch.stack(losses).mean(0).tolist() if losses else []
        return figures | dict(zip(("entropy", "value_error", "kl"), means, strict=False))

    @torch.no_grad()
    def _play(self) -> tuple[Decisions, Samples, NDArray[np.int64], dict[str, float]]:
        """A round's decisions, the rows of those that can be learnt from, and figures."""
        played = self._on_cluster() if self.context.on_cluster else self._here()
        seats, turns, rewards, ended, ours, outputs, scores = (
            getattr(played, name).cpu().numpy()
            for name in ("seats", "turns", "rewards", "ended", "ours", "values", "scores")
        )
        self.games += int(ended.sum())
        values = np.broadcast_to(self._value_scale * outputs[..., None], rewards.shape)
        trajectory = Trajectory(seats, values, rewards, ended)
        estimates, targets, rows = self._estimate(trajectory, turns, ours)
        observations, moves, counts, picks, log_probabilities = (
            column.flatten(0, 1).to(self.context.device) for column in played[:5]
        )
        decisions = Decisions(observations, moves, counts)
        return (
            decisions,
            Samples(picks, log_probabilities, estimates, targets, self._magnet_policy(decisions)),
            rows,
            {"score": float(scores[ended].mean())} if ended.any() else {},
        )

    def _players(self) -> Players:
        games, past = self.settings.games, self._league.draw() if self._league_games else None
        shape = self.settings.horizon, games + self._league_games
        tickets, past_tickets = np.hsplit(1 - self._rng.random(shape, np.float32), [games])
        return Players(self.network.eval(), tickets, past, past_tickets)

    def _here(self) -> Rollout:
        return act(self._batch, self._players(), self._observations)

    def _on_cluster(self) -> Rollout:
        settings, games = self.settings, self._batch.state()
        network, tickets, past, past_tickets = self._players()
        network, past = copy.deepcopy(network).cpu(), past and copy.deepcopy(past).cpu()
        size, jobs = -(-settings.games // settings.jobs), []
        for first in range(0, settings.games, size):
            part, rival = slice(first, first + size), past if first < self._league_games else None
            players = Players(network, tickets[:, part], rival, past_tickets[:, part])
            opponents = self._opponents[part]
            jobs.append(Job(self.context.game, opponents, settings, games[part], players))
        rollouts, left = zip(*self.context.map(act_elsewhere, jobs), strict=True)
        self._batch.restore(np.vstack(left))
        return side_by_side(rollouts)

    def _magnet_policy(self, decisions: Decisions) -> Tensor:
        """Mixed with uniform play, so that every line is still tried. Without a magnet, empty."""
        if self._magnet is None:
            return decisions.observations[:, :0].float()
        steps = zip(*(column.chunk(self.settings.horizon) for column in decisions), strict=True)
        parts = [policy_and_values(self._magnet, Decisions(*step))[0] for step in steps]
        policy = torch.cat(parts).exp()
        return policy.lerp(decisions.legal / decisions.counts[:, None], self.settings.magnet_noise)

    @np.errstate(all="ignore")  # the run loop reports a divergence
    def _estimate(
        self, trajectory: Trajectory, turns: NDArray[np.int64], ours: NDArray[np.bool_]
    ) -> tuple[Tensor, Tensor, NDArray[np.int64]]:
        """Each decision's advantage and the critic's target, and the rows where both are known."""
        settings = self.settings
        estimates, known = advantages(trajectory, turns, settings.discount, settings.trace)
        targets, known = estimates + trajectory.for_movers(trajectory.values), known & ours
        if known.sum() > 1:
            self._value_scale += 0.2 * (max(float(targets[known].std()), 0.01) - self._value_scale)
            estimates = (estimates - estimates[known].mean()) / (estimates[known].std() + 1e-8)
        targets /= self._value_scale
        return self._tensor(estimates.ravel()), self._tensor(targets.ravel()), np.flatnonzero(known)

    def _learn(self, decisions: Decisions, old: Samples, bonus: float) -> Tensor:
        """One gradient step. Returns the entropy, the critic's error and the policy's drift."""
        settings = self.settings
        log_probabilities, values = policy_and_values(self.network, decisions)
        log_ratio = (log_probabilities.gather(1, old.picks) - old.log_probabilities)[:, 0]
        ratio = log_ratio.exp()
        clipped = ratio.clamp(1 - settings.clip, 1 + settings.clip)
        objective = torch.minimum(ratio * old.advantages, clipped * old.advantages).mean()
        entropy = -(log_probabilities.softmax(-1) * log_probabilities).sum(-1).mean()
        if self._magnet:
            # A cross-entropy: unlike the paper's divergence, it still pulls on an action whose
            # probability has sunk to nothing.
            objective += settings.magnet * (old.magnet * log_probabilities).sum(-1).mean()
        error = nn.functional.mse_loss(values, old.targets)

        self._optimiser.zero_grad()
        torch.autograd.backward(settings.value_weight * error - objective - bonus * entropy)
        nn.utils.clip_grad_norm_(self.network.parameters(), settings.max_gradient)
        self._optimiser.step()
        with torch.no_grad():
            return torch.stack((entropy, error, (ratio - 1 - log_ratio).mean()))

    def _tensor(self, array: NDArray[np.generic]) -> Tensor:
        return torch.from_numpy(array.copy()).to(self.context.device)

    def export(self) -> AnyModel:
        return export(self._magnet or self.network, self.context.game, mixed=self.settings.mixed)

    def agent(self) -> str:
        return with_net("policy", self.settings.net)

    def state(self) -> State:
        return {
            "network": self.network.state_dict(),
            "optimiser": self._optimiser.state_dict(),
            "league": self._league.versions,
            "games": self._batch.state(),
            "rng": self._rng.bit_generator.state,
            "rounds": self._rounds,
            "unit": self._value_scale,
            "magnet": self._magnet and (self._magnet.state_dict(), self._spent),
        }

    def restore(self, state: State) -> None:
        if isinstance(self.network, ShortlistNetwork) and "critic.0.weight" not in state["network"]:
            self.close()  # the run began before its game had a shortlist
            PPO.__init__(self, self.context, replace(self.settings, shortlist=False))
        if isinstance(self.network, ShortlistNetwork):
            add_later_features(state, self.network, self.context.game)
        self.network.load_state_dict(state["network"])
        self._optimiser.load_state_dict(state["optimiser"])
        self._league.versions = state["league"]
        self._batch.restore(state["games"])
        self._rng.bit_generator.state = state["rng"]
        self._rounds, self._value_scale = state["rounds"], state["unit"]
        if self._magnet is not None:
            weights, self._spent = state["magnet"]
            self._magnet.load_state_dict(weights)

    def close(self) -> None:
        self._batch.close()


def _network(game: Game, settings: PPOSettings) -> tuple[nn.Module, Shortlist | None]:
    if settings.start:
        return network_from_model(settings.start, game, settings.net)
    if settings.shortlist and not settings.net and (shortlist := shortlist_of(game)):
        return ShortlistNetwork(shortlist, settings.hidden or (64, 32)), shortlist
    hidden = settings.hidden or (() if settings.structured else HIDDEN)
    return make_network(game, hidden, settings.net, settings.channels, settings.blocks), None


def _seating(game: Game, settings: PPOSettings) -> tuple[int, list[str | None]]:
    """How many games are against the league, and each game's fixed agent if it has one."""
    agents = opponents_of(game, settings.opponents)
    if game.players == 1:
        return 0, [None] * settings.games
    league, fixed = (int(settings.games * x) for x in (settings.league_share, settings.fixed_share))
    opponents = [*[None] * league, *(agents[i % len(agents)] for i in range(fixed))]
    return league, opponents + [None] * (settings.games - len(opponents))


def _check(settings: PPOSettings) -> None:
    if settings.fixed_share + settings.league_share > 1:
        raise CoffretError("fixed_share and league_share add up to more than 1: lower one of them")
