"""Train sb3-contrib's MaskablePPO straight from `gym.make`: `python examples/maskable_ppo.py mill`.

It needs `pip install 'coffret[zoo]'`. With `--envs N`, one compiled call steps N games.
"""

import argparse

import gymnasium as gym
from sb3_contrib import MaskablePPO
from sb3_contrib.common.maskable.evaluation import evaluate_policy
from stable_baselines3.common.vec_env import VecMonitor

from coffret.envs import env_id, sb3_env

ROLLOUT = 1024  # steps between updates, in all


def main(arguments: list[str] | None = None) -> float:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", nargs="?", default="mill")
    parser.add_argument("--opponent", default="random")
    parser.add_argument("--steps", type=int, default=50_000)
    parser.add_argument("--envs", type=int, default=1)
    args = parser.parse_args(arguments)

    table = {"opponent": args.opponent, "seat": "random"}
    if args.envs == 1:
        env = gym.make(env_id(args.game), **table)
    else:
        env = VecMonitor(sb3_env(args.game, args.envs, **table))
    model = MaskablePPO("MlpPolicy", env, n_steps=max(ROLLOUT // args.envs, 1), seed=0)
    model.learn(args.steps)

    arena = VecMonitor(sb3_env(args.game, 200, **table))
    arena.seed(1)
    mean, _ = evaluate_policy(model, arena, n_eval_episodes=200)
    print(f"Mean return against {args.opponent}, over 200 games: {mean:+.2f}")
    return mean


if __name__ == "__main__":
    main()
