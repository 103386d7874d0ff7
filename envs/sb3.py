"""The vector environment as Stable-Baselines3's `VecEnv`, since SB3 refuses Gymnasium's."""

from typing import Any

import numpy as np
from gymnasium.vector import AutoresetMode
from numpy.typing import NDArray
from stable_baselines3.common.vec_env import VecEnv

from ..rules import CoffretError, Game
from .vector import VectorGameEnv


class GameVecEnv(VecEnv):  # type: ignore[misc]
    """Attributes and methods are those of `envs`, the one vector environment behind it."""

    def __init__(self, game: str | Game, num_envs: int, **arguments: Any) -> None:
        if "autoreset_mode" in arguments:
            raise CoffretError("a VecEnv always resets in the same step: leave out autoreset_mode")
        if not arguments.get("copy", True):
            raise CoffretError("Stable-Baselines3 keeps each step's observations: leave out copy")
        self.envs = envs = VectorGameEnv(
            game, num_envs, autoreset_mode=AutoresetMode.SAME_STEP, **arguments
        )
        self._seat = arguments.get("seat", 0)
        super().__init__(envs.num_envs, envs.single_observation_space, envs.single_action_space)

    def reset(self) -> NDArray[np.float32]:
        options = {
            "position": [given.get("position") for given in self._options],
            "seat": [given.get("seat", self._seat) for given in self._options],
        }
        observations, info = self.envs.reset(seed=self._seeds, options=options)
        self.reset_infos = _one_by_one(info)
        self._reset_seeds()
        self._reset_options()
        return observations

    def step_async(self, actions: NDArray[Any]) -> None:
        self._actions = actions

    def step_wait(self) -> tuple[Any, ...]:
        observations, rewards, done, _, info = self.envs.step(self._actions)
        infos = _one_by_one(info)
        for own in infos:
            own["TimeLimit.truncated"] = False  # or SB3 would bootstrap a game already paid in full
        for row in np.flatnonzero(done).tolist():
            last = info["final_info"]
            infos[row] |= {key: last[key][row] for key in last if not key.startswith("_")}
            infos[row]["terminal_observation"] = info["final_obs"][row]
        return observations, rewards.astype(np.float32), done, infos

    def action_masks(self) -> NDArray[np.int8]:
        return self.envs.action_masks()

    def env_method(self, method_name: str, *args: Any, indices: Any = None, **named: Any) -> Any:
        """The method is called once. `action_masks` and `render` answer row by row."""
        result = getattr(self.envs, method_name)(*args, **named)
        by_row = method_name in ("action_masks", "render") and result is not None
        return [result[row] if by_row else result for row in self._get_indices(indices)]

    def get_attr(self, attr_name: str, indices: Any = None) -> list[Any]:
        spaces = {name: f"single_{name}" for name in ("observation_space", "action_space")}
        value = getattr(self.envs, spaces.get(attr_name, attr_name))
        return [value for _ in self._get_indices(indices)]

    def set_attr(self, attr_name: str, value: Any, indices: Any = None) -> None:
        if len(set(self._get_indices(indices))) != self.num_envs:
            raise CoffretError("these games share their attributes: leave out indices")
        setattr(self.envs, attr_name, value)

    def env_is_wrapped(self, wrapper_class: type, indices: Any = None) -> list[bool]:
        return [False for _ in self._get_indices(indices)]

    def get_images(self) -> list[Any]:
        if self.render_mode != "rgb_array":
            raise CoffretError("pass render_mode='rgb_array' to get pictures")
        return list(self.envs.render() or ())

    def close(self) -> None:
        self.envs.close()


def _one_by_one(info: dict[str, Any]) -> list[dict[str, Any]]:
    keys = [key for key in info if not key.startswith(("_", "final_"))]
    columns = [info[key].tolist() if info[key].ndim == 1 else info[key] for key in keys]
    return [dict(zip(keys, row, strict=True)) for row in zip(*columns, strict=True)]
