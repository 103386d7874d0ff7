"""The agents in the seats that the learner does not hold."""

import copy
import inspect
import math
import numbers
from collections.abc import Callable, Mapping, Sequence
from itertools import accumulate
from typing import Any, Protocol, TypeAlias, runtime_checkable

import numpy as np
from numpy.typing import NDArray

from ...agents import make_agent
from ...agents.base import Agent, BuiltIn, compiled_agent
from ...rules import CoffretError, Game, IllegalMove, State
from ...rules.core.error_messages import quoted
from ...rules.interface import checked_action
from ..arguments import actions_of
from .records import PoolEntry

MAX_POOL = 1000
# For each row: its environment, the seat to move, and whether that seat has yet to be asked in
# this game.
ROW_DETAILS = "env_ids", "seats", "episode_starts"


@runtime_checkable
class BatchAgent(Protocol):
    """An opponent that answers for many games at once, such as a torch policy.

    Its `choose_batch` is also given those of `ROW_DETAILS` that it names as parameters.
    """

    def choose_batch(
        self, observations: NDArray[np.float32], masks: NDArray[np.int8], rng: np.random.Generator
    ) -> Any:
        """For each row, an action that its mask allows."""


Member: TypeAlias = str | Agent | BatchAgent
Opponents: TypeAlias = Member | Sequence[Member] | Mapping[Member, float]


class Opponent:
    """One member of the pool. It plays compiled if it can, else by batch, else by view."""

    def __init__(
        self, member: Member, game: Game, count: int, shaped: Callable[[Any], Any]
    ) -> None:
        """Where `count` is one game, a search is asked from Python, which can interrupt it."""
        if not isinstance(member, str | Agent | BatchAgent) or isinstance(member, type):
            raise CoffretError(
                f"opponent cannot be {quoted(member)}: give a spec such as 'random', 'self', or an "
                "object with choose(view, rng) or choose_batch(observations, masks, rng)"
            )
        if _is_self(member):
            raise CoffretError("'self' cannot be in a pool: put your policy itself there")
        self._member, self._game = member, game
        self._made: dict[tuple[int, int], Any] = {}
        self._episodes: dict[tuple[int, int], int] = {}
        agent = self._agent(0, 0)
        self.searches = bool(getattr(agent, "searches", False))
        self.compiled = compiled_agent(agent) is not None and not (count == 1 and self.searches)
        if compiled_agent(agent) is not None and agent.game != game:
            raise CoffretError(f"this opponent plays {agent.game.spec}, not {game.spec}")
        self.batched = not self.compiled and isinstance(agent, BatchAgent)
        self._details = _details_for(agent, game) if self.batched else []
        # The episode in which each seat of each game was last asked.
        self._asked_in = np.zeros((count if self._details else 0, game.players), np.int64)
        self._shaped = None if isinstance(agent, BuiltIn) else shaped
        self.needs_views = not self.compiled and not self.batched
        # A user's agent that has new_game remembers things, so it must not follow several games.
        own = isinstance(member, str) and member.strip().casefold().startswith("py:")
        self._one_per_slot = own and hasattr(agent, "new_game")
        self._copies: list[Any] = []  # kept alive for their addresses

    def new_entry(self, cumulative: float) -> PoolEntry:
        """The form that one thread plays it in. Each thread has an agent of its own."""
        if not self.compiled:
            return PoolEntry(cumulative=cumulative)
        agent = copy.copy(self._copies[0]) if self._copies else self._agent(0, 0)
        self._copies.append(agent)
        return PoolEntry(agent=compiled_agent(agent), compiled=1, cumulative=cumulative)

    def choose_rows(
        self,
        observations: NDArray[np.float32],
        masks: NDArray[np.int8],
        rows: NDArray[np.intp],
        seats: NDArray[np.int64],
        episodes: NDArray[np.int64],
        rng: np.random.Generator,
    ) -> NDArray[np.int64]:
        """A legal action for each observation. They are of these rows of `seats` and `episodes`."""
        seen = self._shaped(observations) if self._shaped else observations
        details = self._describe(rows, seats[rows], episodes[rows]) if self._details else {}
        answers = self._agent(0, 0).choose_batch(seen, masks.copy(), rng, **details)
        try:
            actions = actions_of(answers, len(rows)).astype(np.int64)
        except IllegalMove as error:
            raise IllegalMove(f"the opponent's choose_batch erred: {error}") from None
        known = actions.clip(0, self._game.num_actions - 1)
        if (wrong := (known != actions) | (masks[np.arange(len(rows)), known] == 0)).any():
            raise IllegalMove(
                f"the opponent's choose_batch erred: action {actions[wrong][0]} is not allowed "
                f"by row {wrong.argmax()} of its masks"
            )
        return actions

    def choose(
        self, state: State, row: int, learner: int, episode: int, rng: np.random.Generator
    ) -> int:
        """A spec gives each seat an agent, so that none can pool secrets. An object plays all."""
        rival = state.mover - (state.mover > learner) if isinstance(self._member, str) else 0
        agent = self._agent(row if self._one_per_slot else 0, rival)
        if self._episodes.get((row, rival)) != episode:
            self._episodes[row, rival] = episode
            if hasattr(agent, "new_game"):
                agent.new_game()
        action = agent.choose(state.view(state.mover), rng)
        try:
            return checked_action(state, action)
        except IllegalMove as error:
            raise IllegalMove(f"the opponent in seat {state.mover} erred: {error}") from None

    def forget(self) -> None:
        """Treat every game as new."""
        self._episodes.clear()
        self._asked_in[:] = 0

    def close(self) -> None:
        """Close the agents made here. One that the caller lent stays the caller's."""
        self.forget()
        while self._made and not self.compiled:
            if hasattr(agent := self._made.popitem()[1], "close"):
                agent.close()

    def _describe(
        self, rows: NDArray[np.intp], seats: NDArray[np.int64], episodes: NDArray[np.int64]
    ) -> dict[str, NDArray[Any]]:
        starts = self._asked_in[rows, seats] != episodes
        self._asked_in[rows, seats] = episodes
        details = dict(zip(ROW_DETAILS, (rows.copy(), seats, starts), strict=True))
        return {name: details[name] for name in self._details}

    def _agent(self, row: int, rival: int) -> Any:
        if not isinstance(self._member, str):
            return self._member
        if (row, rival) not in self._made:
            self._made[row, rival] = make_agent(self._member, self._game)
        return self._made[row, rival]


def _details_for(agent: BatchAgent, game: Game) -> list[str]:
    parameters = inspect.signature(agent.choose_batch).parameters
    names = [name for name in ROW_DETAILS if name in parameters]
    if game.players > 2 and "env_ids" in names and "seats" not in names:
        raise CoffretError(
            "this opponent plays several seats of each game: its choose_batch must take `seats` "
            "beside `env_ids`, and keep their memories apart"
        )
    return names


def _is_self(member: object) -> bool:
    return isinstance(member, str) and member.strip().casefold() == "self"


def is_pool(opponents: Opponents) -> bool:
    return isinstance(opponents, list | tuple | Mapping)


def pool_of(opponents: Any) -> tuple[list[Member], list[float]]:
    """The members, none for "self", and the running sums of their probabilities."""
    if not is_pool(opponents):
        return ([], []) if _is_self(opponents) else ([opponents], [1.0])
    if not 0 < len(opponents) <= MAX_POOL:
        raise CoffretError(f"a pool holds 1 to {MAX_POOL} opponents, not {len(opponents)}")
    weights = list(opponents.values()) if isinstance(opponents, Mapping) else [1] * len(opponents)
    sound = all(isinstance(weight, numbers.Real) and float(weight) >= 0 for weight in weights)
    if not sound or not 0 < (total := sum(weights)) < math.inf:
        raise CoffretError(
            f"a pool's weights must be finite, from 0, and not all 0, unlike {quoted(weights)}"
        )
    return list(opponents), [float(running / total) for running in accumulate(weights)]
