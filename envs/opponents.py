"""The agents in the seats that the learner does not hold."""

import hashlib
from typing import Any

import numpy as np

from ..agents import make_agent
from ..agents.base import Agent
from ..rules import CoffretError, Game, IllegalMove, State
from ..rules.core.errors import quoted


class Opponents:
    """From a spec, one agent per seat, so that none can pool secrets. An object plays them all."""

    def __init__(self, opponent: str | Agent, game: Game) -> None:
        if not isinstance(opponent, str | Agent) or isinstance(opponent, type):
            raise CoffretError(
                f"opponent cannot be {quoted(opponent)}: give a spec such as 'random', "
                "'self', or an object with choose(view, rng)"
            )
        self._opponent, self._game = opponent, game
        self._rng = np.random.default_rng(0)
        self._made: dict[int, Agent] = {}
        if game.players > 1:
            self._agent(0)  # refuse a bad spec now, not at some later step

    def new_game(self, dice: np.random.Generator) -> None:
        # Through a one-way hash: from a spawned generator, an agent could recover the dice.
        digest = hashlib.sha256(dice.bytes(32)).digest()
        self._rng = np.random.default_rng(int.from_bytes(digest))
        for agent in (self._opponent, *self._made.values()):
            if hasattr(agent, "new_game"):
                agent.new_game()

    def move(self, state: State, learner: int) -> State:
        agent = self._agent(state.mover - (state.mover > learner))
        action = agent.choose(state.view(state.mover), self._rng)
        try:
            return state.play(action)
        except IllegalMove as error:
            raise IllegalMove(f"the opponent in seat {state.mover} erred: {error}") from None

    def close(self) -> None:
        """Close the agents made here. One that the caller lent stays the caller's."""
        while self._made:
            if hasattr(agent := self._made.popitem()[1], "close"):
                agent.close()

    def _agent(self, number: int) -> Agent:
        if not isinstance(self._opponent, str):
            return self._opponent
        if number not in self._made:
            self._made[number] = make_agent(self._opponent, self._game)
        return self._made[number]

    def __getstate__(self) -> dict[str, Any]:
        # Agents hold addresses and child processes, so a copy makes its own from the spec.
        return {**vars(self), "_made": {}}
