"""A torch network in a pool of opponents: `python examples/torch_opponent.py`.

The network is asked once for all the games in which it is to move.
"""

import gymnasium as gym
import numpy as np
import torch

from coffret.envs import env_id
from coffret.rules import load


class TorchPolicy:
    """Samples from any module that turns a batch of observations into logits."""

    def __init__(self, network: torch.nn.Module) -> None:
        self.network = network

    @torch.no_grad()
    def choose_batch(
        self, observations: np.ndarray, masks: np.ndarray, rng: np.random.Generator
    ) -> torch.Tensor:
        logits = self.network(torch.from_numpy(observations))
        # Noise from `rng`, not from torch, so that the environment's seed fixes the opponent too.
        noisy = logits + torch.from_numpy(rng.gumbel(size=masks.shape))
        return noisy.masked_fill(torch.from_numpy(masks == 0), -torch.inf).argmax(dim=1)


def main(steps: int = 300) -> list[float]:
    game, rng = load("backgammon"), np.random.default_rng(0)
    torch.manual_seed(0)
    policy = TorchPolicy(torch.nn.Linear(game.observation_shape[0], game.num_actions))
    pool = {policy: 2, "random": 1, "heuristic": 1}  # one is drawn for each game, by these weights
    envs = gym.make_vec(env_id(game), num_envs=128, opponent=pool, seat="random")

    results: list[list[float]] = [[] for _ in pool]
    observations, info = envs.reset(seed=0)
    for _ in range(steps):
        actions = policy.choose_batch(observations, info["action_mask"], rng)
        observations, rewards, terminated, truncated, info = envs.step(actions)
        for row in np.flatnonzero(terminated | truncated):
            results[info["opponent"][row]].append(rewards[row])
    for name, points in zip(("itself", "random", "heuristic"), results, strict=True):
        print(f"Against {name}: {np.mean(points):+.2f} points a game, over {len(points)} games")
    return [float(np.mean(points)) for points in results]


if __name__ == "__main__":
    main()
