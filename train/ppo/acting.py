"""A network plays a round's decisions: here, or as jobs that each take some of the games."""

from collections.abc import Sequence
from contextlib import closing
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from ...agents.shortlist import shortlist_of
from ...envs.quantising import ONE
from ...models.model import NonFinite
from ...rules import Game
from ..network import ShortlistNetwork, logits_and_values
from .selfplay import DecisionBatch
from .settings import PPOSettings

ILLEGAL = -1e9  # a logit; minus infinity would make the entropy NaN


class Decisions(NamedTuple):
    """A row for each decision."""

    observations: Tensor
    moves: Tensor  # the legal actions, then padding
    counts: Tensor  # of the legal ones

    @property
    def legal(self) -> Tensor:
        return torch.arange(self.moves.shape[1], device=self.moves.device) < self.counts[:, None]


class Rollout(NamedTuple):
    """Each field is indexed by step, then by game."""

    observations: Tensor
    moves: Tensor
    counts: Tensor
    picks: Tensor  # places in `moves`
    log_probabilities: Tensor  # of those picks
    values: Tensor
    ours: Tensor  # false where a past version chose
    seats: Tensor
    turns: Tensor
    rewards: Tensor  # for each seat
    ended: Tensor
    scores: Tensor  # the learner's, where a game ended


class Players(NamedTuple):
    """A ticket is a number above 0 and up to 1, which draws an action."""

    network: nn.Module
    tickets: NDArray[np.float32]  # by step and game
    past: nn.Module | None  # it holds the other seats of the first games
    past_tickets: NDArray[np.float32]  # by step, for each of those games


def policy_and_values(network: nn.Module, decisions: Decisions) -> tuple[Tensor, Tensor]:
    """The log-probability of each of the moves, and each row's value to its mover."""
    (observations, moves, _), legal = decisions, decisions.legal
    if observations.dtype == torch.int8:
        observations = observations.float().mul_(1 / ONE)
    logits, values = logits_and_values(network, observations, moves.long(), legal)
    return logits.where(legal, ILLEGAL).log_softmax(-1), values


def room_for_round(batch: DecisionBatch, steps: int, device: str) -> Tensor:
    """For its observations."""
    like = torch.from_numpy(batch.observations)
    return like.new_empty((steps, *like.shape), device=device)


@torch.no_grad()
def act(batch: DecisionBatch, players: Players, observations: Tensor) -> Rollout:
    """A step for each row of `observations`, which it fills."""
    device, league = observations.device, slice(players.past_tickets.shape[1])
    steps, moves = [], []
    for step, seen in enumerate(observations):
        seen.copy_(torch.from_numpy(batch.observations))
        decisions = Decisions(seen, *(_copy(a).to(device) for a in (batch.moves, batch.counts)))
        log_probabilities, values = policy_and_values(players.network, decisions)
        picks = _draw(log_probabilities, players.tickets[step])
        ours = torch.ones(len(seen), dtype=torch.bool)
        if players.past is not None:
            ours[league] = _copy(batch.seats[league] == batch.own[league])
            in_league = Decisions(*(column[league] for column in decisions))
            theirs = policy_and_values(players.past, in_league)[0]
            picks[league] = picks[league].where(
                ours[league, None].to(device), _draw(theirs, players.past_tickets[step])
            )
        chosen = decisions.counts, picks, log_probabilities.gather(1, picks), values, ours
        seats, turns, own_seats = _copy(batch.seats), _copy(batch.turns), batch.own.copy()

        places = picks.cpu().numpy()[:, 0]
        if (places >= batch.counts).any():  # every legal logit has sunk below ILLEGAL
            raise NonFinite("its logits are out of range")
        batch.step(places)
        scores = _copy(batch.scores[np.arange(len(seen)), own_seats])
        rewards, ended = _copy(batch.rewards).float(), _copy(batch.ended).bool()
        moves.append(decisions.moves)
        steps.append((*chosen, seats, turns, rewards, ended, scores))
    columns = map(torch.stack, zip(*steps, strict=True))
    return Rollout(observations, torch.stack(_equally_wide(moves)), *columns)


def _draw(log_probabilities: Tensor, tickets: NDArray[np.float32]) -> Tensor:
    """A pick per row. A ticket above 0 never falls on an action of probability 0."""
    ends = log_probabilities.softmax(-1).cumsum(-1)
    return (ends < _copy(tickets[:, None]).to(ends.device) * ends[:, -1:]).sum(-1, keepdim=True)


def _copy(array: NDArray[np.generic]) -> Tensor:
    return torch.from_numpy(array.copy())


def _equally_wide(moves: Sequence[Tensor]) -> list[Tensor]:
    width = max(part.shape[-1] for part in moves)
    return [nn.functional.pad(part, (0, width - part.shape[-1])) for part in moves]


class Job(NamedTuple):
    game: Game
    opponents: list[str | None]
    settings: PPOSettings
    games: NDArray[np.uint8]  # as `DecisionBatch.state` gives them
    players: Players


def act_elsewhere(job: Job) -> tuple[Rollout, NDArray[np.uint8]]:
    """Also returns where it left the games."""
    torch.set_num_threads(1)
    listed = isinstance(job.players.network, ShortlistNetwork)
    batch = DecisionBatch(
        job.game,
        job.opponents,
        np.random.default_rng(0),  # the games bring their own dice
        shortlist=shortlist_of(job.game) if listed else None,
        margin_weight=job.settings.margin_weight,
        int8=job.settings.int8,
    )
    with closing(batch):
        batch.restore(job.games)
        observations = room_for_round(batch, len(job.players.tickets), "cpu")
        return act(batch, job.players, observations), batch.state()


def side_by_side(parts: Sequence[Rollout]) -> Rollout:
    moves = _equally_wide([part.moves for part in parts])
    padded = (part._replace(moves=wide) for part, wide in zip(parts, moves, strict=True))
    return Rollout(*(torch.cat(column, 1) for column in zip(*padded, strict=True)))
