"""Any game as a PettingZoo turn-based (AEC) environment."""

from copy import deepcopy
from typing import Any

import gymnasium as gym
import numpy as np
from numpy.typing import NDArray
from pettingzoo import AECEnv

from ..rules import CoffretError, Game, View
from ..rules.core.error_messages import unknown
from .common import RENDER_FPS, RENDER_MODES
from .single import GameEnv, Observation


class _EverySeatEnv(GameEnv):
    def observe(self, seat: int) -> Observation:
        return self._batch.settings.shaped(self._batch.observation(0, seat))


class GameAECEnv(AECEnv):  # type: ignore[misc]
    """Seat i is `player_i`. As in PettingZoo's classic games, an observation carries its mask."""

    def __init__(self, game: str | Game, **arguments: Any) -> None:
        super().__init__()
        if taken := {"opponent", "seat"} & arguments.keys():
            raise CoffretError(f"here you play every seat: leave out {min(taken)}")
        self._env = _EverySeatEnv(game, opponent="self", **arguments)
        self.game, self.render_mode = self._env.game, self._env.render_mode
        self.metadata = {
            "name": f"coffret_{self.game.name}_v{self.game.version}",
            "render_modes": RENDER_MODES,
            "render_fps": RENDER_FPS,
            "is_parallelizable": False,
        }
        self.possible_agents = [f"player_{seat}" for seat in range(self.game.players)]
        self.observation_spaces, self.action_spaces = {}, {}
        for agent in self.possible_agents:
            # Copies, so that each seat's spaces are seeded apart.
            observation = deepcopy(self._env.observation_space)
            self.action_spaces[agent] = deepcopy(self._env.action_space)
            mask = gym.spaces.Box(0, 1, (self.game.num_actions,), np.int8)
            parts = [("observation", observation), ("action_mask", mask)]
            self.observation_spaces[agent] = gym.spaces.Dict(parts)
        self.agents: list[str] = []

    def observation_space(self, agent: str) -> gym.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> gym.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        _, info = self._env.reset(seed=seed, options=options)
        self.agents = list(self.possible_agents)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self._take_in(False, False, info)

    def step(self, action: Any) -> None:
        if not self.agents:
            raise gym.error.ResetNeeded("there is no game under way: call reset() first")
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        _, _, terminated, truncated, info = self._env.step(action)
        self._cumulative_rewards[agent] = 0.0
        self._take_in(terminated, truncated, info)
        self._accumulate_rewards()

    def observe(self, agent: str) -> dict[str, NDArray[Any]]:
        """A seat's mask is all zeros unless it is `agent_selection`."""
        mask, seat = self._mask(agent), self._seat(agent)
        return {"observation": self._env.observe(seat), "action_mask": mask}

    def action_masks(self) -> NDArray[np.int8]:
        """The mask of the seat to move."""
        return self._env.action_masks()

    def view(self, agent: str) -> View:
        """What a seat knows, as an agent's `choose` takes it."""
        return self._env.state.view(self._seat(agent))

    def render(self) -> Any:
        """The table as the seat to move sees it."""
        return self._env.render()

    def close(self) -> None:
        self._env.close()

    def _seat(self, agent: str) -> int:
        if agent not in self.possible_agents:
            raise CoffretError(unknown("agent", agent, self.possible_agents))
        return self.possible_agents.index(agent)

    def _mask(self, agent: str) -> NDArray[np.int8]:
        mask = self._env.action_masks()
        return mask if agent == self.agent_selection else np.zeros_like(mask)

    def _take_in(self, terminated: bool, truncated: bool, info: dict[str, Any]) -> None:
        self.agent_selection = mover = self.possible_agents[info["seat"]]
        self.rewards = dict(zip(self.agents, info["returns"].tolist(), strict=True))
        self.terminations = dict.fromkeys(self.agents, terminated)
        self.truncations = dict.fromkeys(self.agents, truncated)
        # The mask is in the observation alone: TorchRL fails on finding it here as well.
        self.infos = {
            agent: {"illegal_action": info["illegal_action"] and agent == mover}
            for agent in self.agents
        }
