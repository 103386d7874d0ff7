"""Environment steps beside OpenSpiel's from Python, each with an observation and the legal actions.

A step is one seat's action, and drawing and playing the chance that follows. Choosing actions is
never timed. Our vector environments have theirs drawn between steps, as a learner would, which
disturbs their caches. OpenSpiel replays recorded games one at a time, and draws its chance outcomes
from lists that it keeps. It all runs in wall-clock time, so it needs a quiet machine.

Usage: python -m benchmarks.environments [GAME...] [--rounds N] [--only PART]
"""

import argparse
import multiprocessing
import os
import random
import time
from functools import partial
from pathlib import Path

import gymnasium as gym
import numpy as np
import pyspiel
from open_spiel.python.observation import make_observation
from shimmy import OpenSpielCompatibilityV0

from coffret.agents.stepper import (
    DECISION,
    NO_ACTION,
    GameSlot,
    Start,
    Stepper,
    deal,
    run_to_decision,
    start_from,
    stepper_for,
)
from coffret.envs import env_id
from coffret.envs.slots import Slots
from coffret.rules import load
from coffret.rules.core.random import below
from coffret.rules.jit import engine, native

from .figures import heading, summary
from .speed import PEERS

SHARED = {**PEERS, "gin_rummy": "gin_rummy", "yatzy": "yacht"}
OPTIONS = {"gin_rummy": {"hands": 1}}  # as OpenSpiel plays it
LEAN = {"copy": False, "dtype": "int8", "legal": "list"}
BATCH = 1024
SECONDS = 0.1  # for each side, in each round
THREADED = [(BATCH, "self"), (BATCH, "heuristic"), (16 * BATCH, "self")]
SIZES = (1024, 4096, 16384)
CHANCE = int(pyspiel.PlayerId.CHANCE)


def step_time(work):
    """Nanoseconds. `work` returns its steps, and may add the seconds that count."""
    steps = seconds = 0
    while seconds < SECONDS:
        began = time.perf_counter()
        done, *timed = work()
        steps, seconds = (
            steps + done,
            seconds + (timed[0] if timed else time.perf_counter() - began),
        )
    return 1e9 * seconds / steps


def random_actions(info, rng):
    if "num_legal" in info:
        lists, counts = info["legal_actions"], info["num_legal"]
        return lists[np.arange(len(lists)), rng.integers(counts)]
    masks = info["action_mask"]
    rows, actions = np.divmod(np.flatnonzero(masks.view(bool)), masks.shape[1])
    counts = np.bincount(rows, minlength=len(masks))
    return actions[np.cumsum(counts) - counts + rng.integers(counts)]


def their_games(game, count):
    """Each as a list of actions, with the outcomes that a chance action was drawn from."""
    rng = random.Random(0)
    for _ in range(count):
        state, history = game.new_initial_state(), []
        while not state.is_terminal():
            odds = state.chance_outcomes() if state.is_chance_node() else None
            action = (
                rng.choices(*zip(*odds, strict=True))[0]
                if odds
                else rng.choice(state.legal_actions())
            )
            history.append((action, odds and range(len(odds))))
            state.apply_action(action)
        yield history


def open_spiel(name, lean=False):
    """By whichever of its calls are faster. `lean` reuses its array, and makes no mask."""
    game, draw = pyspiel.load_game(SHARED[name]), random.Random(0).random
    games, size = list(their_games(game, 10)), game.num_distinct_actions()
    observer = make_observation(game)

    def work(as_lists):
        steps = 0
        for history in games:
            state = game.new_initial_state()
            for action, outcomes in history:
                if (seat := state.current_player()) == CHANCE:
                    _drawn = outcomes[int(draw() * len(outcomes))]
                elif as_lists:
                    _observation = state.observation_tensor()
                    _legal = state.legal_actions() if lean else state.legal_actions_mask()
                elif lean:
                    observer.set_from(state, seat)
                    _legal = state.legal_actions()
                else:
                    observer.set_from(state, seat)
                    _observation, mask = observer.tensor.copy(), np.zeros(size, np.int8)
                    mask[state.legal_actions()] = 1
                steps += seat != CHANCE
                state.apply_action(action)
        return (steps,)

    return min((partial(work, False), partial(work, True)), key=step_time)


def shimmy(name):
    """Its wrapper draws the chance outcomes itself."""
    game = pyspiel.load_game(SHARED[name])
    env = OpenSpielCompatibilityV0(game, config=game.get_parameters())
    rng, actions = random.Random(0), []
    env.reset(seed=0)
    while not any(env.last()[2:4]) and len(actions) < 300:
        actions.append(rng.choice(np.flatnonzero(env.last()[4]["action_mask"]).tolist()))
        env.step(actions[-1])

    def work():
        env.reset(seed=0)
        for action in actions:
            env.step(action)
            env.last()
        return (len(actions),)

    return work


def single(name, opponent):
    env = gym.make(env_id(name), opponent=opponent, on_illegal="raise", **OPTIONS.get(name, {}))
    rng, games = random.Random(0), []
    for seed in [0, *[None] * 9]:
        env.reset(seed=seed)
        games.append([])
        is_over = False
        while not is_over:
            games[-1].append(rng.choice(np.flatnonzero(env.action_masks()).tolist()))
            is_over = env.step(games[-1][-1])[2]

    def work():
        for number, actions in enumerate(games):
            env.reset(seed=None if number else 0)
            for action in actions:
                env.step(action)
        return (sum(map(len, games)),)

    return work


class Vector:
    """After a warm-up that spreads the games over all their phases."""

    def __init__(self, name, opponent="self", count=BATCH, warm_up=300, **settings):
        options = OPTIONS.get(name, {}) | settings
        self.envs = gym.make_vec(env_id(name), count, opponent=opponent, **options)
        self.rng, self.ended = np.random.default_rng(0), 0
        self.observations, self.info = self.envs.reset(seed=0)
        for _ in range(warm_up):
            self()

    def __call__(self):
        actions, began = random_actions(self.info, self.rng), time.perf_counter()
        observations, _, terminated, _, info = self.envs.step(actions)
        seconds, steps = time.perf_counter() - began, len(actions) - self.ended  # a reset is none
        self.observations, self.info, self.ended = observations, info, int(terminated.sum())
        return steps, seconds

    def writing(self):
        """Filling as many bytes as a step returns, in as many arrays by turns."""
        size = (
            self.observations.nbytes
            + self.info.get("action_mask", self.info.get("legal_actions")).nbytes
        )
        arrays = [np.ones(size, np.uint8) for _ in range(2 if self.envs.copy else 1)]

        def work():
            for array in arrays:
                array.fill(0)
            return (len(arrays) * self.envs.num_envs,)

        return work


@engine
def play_at_random(stepper: Stepper, slot: GameSlot, start: Start, games: int) -> int:
    steps = 0
    for _ in range(games):
        deal(stepper, slot, start)
        action = NO_ACTION
        while run_to_decision(stepper, slot, action) == DECISION:
            action, steps = stepper.moves.items[below(slot.dice, stepper.moves.count)], steps + 1
    return steps


def rules_alone(name):
    """One game at a time, listing and playing actions with no observation."""
    game = load(name, **OPTIONS.get(name, {}))
    start, slots, stepper = game.start(), Slots(GameSlot, game, 1), stepper_for(game)
    return lambda: (native(play_at_random)(stepper, slots[0], start_from(start), 20),)


def speed(names, rounds):
    """The sides take turns, so that a busy moment slows them all."""
    found = {}
    for name in names:
        usual, lean = Vector(name), Vector(name, **LEAN)
        sides = {
            "OpenSpiel": open_spiel(name),
            "OpenSpiel, lean": open_spiel(name, lean=True),
            "OpenSpiel through Shimmy": shimmy(name),
            "One environment": single(name, "self"),
            "Default": usual,
            "`copy=False`, int8": Vector(name, copy=False, dtype="int8"),
            "Lean": lean,
            "Writing the default's bytes": usual.writing(),
            "Writing the lean bytes": lean.writing(),
            "The rules alone": rules_alone(name),
        }
        turns = [[step_time(work) for work in sides.values()] for _ in range(rounds + 1)][1:]
        found[name] = np.transpose(turns)

    heading("Nanoseconds a step", *names)
    for row, side in enumerate(sides):
        print(f"| {side} | {' | '.join(f'{found[name][row].mean():,.0f}' for name in names)} |")
    heading("Times OpenSpiel", *names, "Geometric mean")
    for row, side in list(enumerate(sides))[1:]:
        ratios = np.array([found[name][0] / found[name][row] for name in names])
        cells = [summary(each, 1) for each in (*ratios, np.exp(np.log(ratios).mean(axis=0)))]
        print(f"| {side} | {' | '.join(cells)} |")
    print(f"\n{rounds} rounds, with 95% intervals.")


def threads(names, rounds):
    heading("Two threads over one", *(f"{n:,} against {opponent}" for n, opponent in THREADED))
    for name in names:
        cells = []
        for count, opponent in THREADED:
            warm_up = 100 if count == BATCH else 10
            pair = [Vector(name, opponent, count, warm_up, threads=n) for n in (1, 2)]
            turns = [[step_time(work) for work in pair] for _ in range(rounds)]
            cells.append(summary([one / two for one, two in turns], 2))
        print(f"| {name} | {' | '.join(cells)} |", flush=True)


def overlap(names, rounds):
    """Two vector environments take turns at a small network, with and without `step_async`."""
    import torch

    torch.set_num_threads(1)
    heading("Game", "Nanoseconds a step, with the network", "With `step_async`", "Ratio")
    for name in names:
        groups = [Vector(name, "random", warm_up=50) for _ in range(2)]
        weights = torch.randn(groups[0].observations.shape[1], 64)

        def work(overlapping, groups=groups, weights=weights):
            for turn in range(20):
                own, other = groups[turn % 2], groups[1 - turn % 2]
                torch.from_numpy(own.observations) @ weights
                actions = random_actions(own.info, own.rng)
                if not overlapping:
                    own.observations, *_, own.info = own.envs.step(actions)
                    continue
                if turn:
                    other.observations, *_, other.info = other.envs.step_wait()
                own.envs.step_async(actions)
            if overlapping:
                own.observations, *_, own.info = own.envs.step_wait()
            return (20 * BATCH,)

        plain, overlapped = np.transpose(
            [[step_time(partial(work, each)) for each in (False, True)] for _ in range(rounds)]
        )
        times = f"{plain.mean():,.0f} | {overlapped.mean():,.0f}"
        print(f"| {name} | {times} | {summary(plain / overlapped, 2)} |")


def resident():
    """Bytes of memory in use."""
    if (statm := Path("/proc/self/statm")).exists():
        return int(statm.read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE")
    import resource

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss  # the peak, in bytes on macOS


def footprint(name, count, stops):
    """Megabytes taken after so many steps, the returned arrays included."""
    gym.make_vec(env_id(name), 2).reset()
    before, envs, taken = resident(), gym.make_vec(env_id(name), count), []
    _, info = envs.reset(seed=0)
    for step in range(1, stops[-1] + 1):
        _observations, *_, info = envs.step(info["action_mask"].argmax(axis=1))
        if step in stops:
            taken.append((resident() - before) / 1e6)
    return taken


def memory(names, _rounds):
    sizes = [f"{size:,} environments" for size in SIZES]
    heading("Megabytes after 20 steps", *sizes, f"{SIZES[0]:,} after 2,000 steps")
    with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as fresh:
        for name in names:
            early, late = fresh.apply(footprint, (name, SIZES[0], (20, 2000)))
            larger = [fresh.apply(footprint, (name, size, (20,)))[0] for size in SIZES[1:]]
            cells = " | ".join(f"{size:.1f}" for size in (early, *larger, late))
            print(f"| {name} | {cells} |", flush=True)


def main():
    parts = {"speed": speed, "threads": threads, "overlap": overlap, "memory": memory}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=list(SHARED))
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--only", choices=parts)
    args = parser.parse_args()
    if strangers := set(args.games) - set(SHARED):
        parser.error(f"OpenSpiel has no {min(strangers)}: choose from {', '.join(SHARED)}")
    for part in [args.only] if args.only else parts:
        parts[part](args.games, args.rounds)


if __name__ == "__main__":
    main()
