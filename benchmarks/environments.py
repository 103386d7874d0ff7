"""Environment steps beside OpenSpiel's from Python, each with a fresh observation and mask.

Every side replays random games that it recorded beforehand, so choosing actions is never timed.
A step is one seat's action, and drawing and playing the chance that follows. OpenSpiel is also
timed with its chance outcomes drawn beforehand: no environment could run so, but it bounds any
cleverer way to draw them. One core is measured in CPU time, and threads in wall-clock time, which
needs a quiet machine.

Usage: python -m benchmarks.environments [GAME...] [--rounds N] [--only speed|threads|memory]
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

from coffret.envs import env_id

from .figures import heading, summary
from .speed import PEERS

SHARED = {**PEERS, "gin_rummy": "gin_rummy", "yatzy": "yacht"}
OPTIONS = {"gin_rummy": {"hands": 1}}  # as OpenSpiel plays it
BASELINE, BOUND = "OpenSpiel", "OpenSpiel with chance off the clock"
SUMMARIES = ("geometric mean", "least")
BATCH = 1024
SECONDS = 0.15  # for each side, in each round
THREADED = [(BATCH, "self"), (BATCH, "heuristic"), (16 * BATCH, "self")]
SIZES = (1024, 4096, 16384)


def rates(work, clock=time.process_time):
    """Steps and finished games a second."""
    began, steps, games = clock(), 0, 0.0
    while (spent := clock() - began) < SECONDS:
        done = work()
        steps, games = steps + done[0], games + done[1]
    return steps / spent, games / spent


def random_actions(masks, rng):
    rows, actions = np.divmod(np.flatnonzero(masks.view(bool)), masks.shape[1])
    counts = np.bincount(rows, minlength=len(masks))
    return actions[np.cumsum(counts) - counts + rng.integers(counts)]


def draw_evenly(state, rng):
    return rng.choice(state.legal_actions())


def draw_by_odds(state, rng):
    return rng.choices(*zip(*state.chance_outcomes(), strict=True))[0]


def their_games(game, count):
    """Each as a list of (the cheapest right way to draw it, or None for a seat; the action)."""
    rng = random.Random(0)
    for _ in range(count):
        state, history = game.new_initial_state(), []
        while not state.is_terminal():
            draw = None
            if state.is_chance_node():
                even = len({odds for _, odds in state.chance_outcomes()}) == 1
                draw = draw_evenly if even else draw_by_odds
            history.append((draw, (draw or draw_evenly)(state, rng)))
            state.apply_action(history[-1][1])
        yield history


def open_spiel(name):
    """With and without drawing its chance outcomes, each by whichever of its calls are faster."""
    game, rng = pyspiel.load_game(SHARED[name]), random.Random(0)
    games, size = list(their_games(game, 10)), game.num_distinct_actions()
    observer = make_observation(game)

    def work(draws, as_lists):
        steps = 0
        for history in games:
            state = game.new_initial_state()
            for draw, action in history:
                if draw is None and as_lists:
                    _observation, mask = state.observation_tensor(), state.legal_actions_mask()
                elif draw is None:
                    observer.set_from(state, state.current_player())
                    _observation, mask = observer.tensor.copy(), np.zeros(size, np.int8)
                    mask[state.legal_actions()] = 1
                elif draws:
                    draw(state, rng)
                steps += draw is None
                state.apply_action(action)
        return steps, len(games)

    as_lists = max((False, True), key=lambda lists: rates(partial(work, False, lists)))
    return {BASELINE: partial(work, True, as_lists), BOUND: partial(work, False, as_lists)}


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
        return len(actions), 0

    return work


def single(name, opponent):
    env = gym.make(env_id(name), opponent=opponent, on_illegal="raise", **OPTIONS.get(name, {}))
    rng, games = random.Random(0), []
    for seed in [0, *[None] * 19]:
        env.reset(seed=seed)
        games.append([])
        while legal := np.flatnonzero(env.action_masks()).tolist():
            games[-1].append(rng.choice(legal))
            env.step(games[-1][-1])

    def work():
        for number, actions in enumerate(games):
            env.reset(seed=None if number else 0)
            for action in actions:
                env.step(action)
        return sum(map(len, games)), len(games)

    return work


def vector(name, opponent, count=BATCH, threads=1, warm_up=600, length=150):
    """After a warm-up that spreads the games over all their phases."""
    options = OPTIONS.get(name, {})
    envs = gym.make_vec(env_id(name), count, opponent=opponent, threads=threads, **options)
    rng, script, ended = np.random.default_rng(0), [], []
    _, info = envs.reset(seed=0)
    for step in range(warm_up + length):
        if step == warm_up:
            start = envs.clone_state()
        script.append(random_actions(info["action_mask"], rng))
        _, _, terminated, truncated, info = envs.step(script[-1])
        ended.append(int((terminated | truncated).sum()))
    games = sum(ended[warm_up:])
    steps = count * length - sum(ended[warm_up - 1 : -1])  # a step that only resets does not count

    def work():
        envs.restore_state(start)
        for actions in script[warm_up:]:
            _kept = envs.step(actions)  # until the next, as in a training loop
        return steps, games

    return work


def speed(names, rounds):
    """The sides take turns, so that a busy moment slows them all."""
    found = {}
    for name in names:
        sides = {
            **open_spiel(name),
            "OpenSpiel through Shimmy": shimmy(name),
            "One environment": single(name, "self"),
            "One environment against random": single(name, "random"),
            f"{BATCH:,} environments": vector(name, "self"),
            f"{BATCH:,} environments against random": vector(name, "random", warm_up=300),
        }
        turns = np.array([[rates(work) for work in sides.values()] for _ in range(rounds)])
        found[name] = dict(zip(sides, turns.transpose(1, 2, 0), strict=True))

    times = [f"Times {BASELINE}", f"Times {BOUND}"]
    heading("Game", "Stepped by", "Steps a second", "Games a second", *times)
    for name, sides in found.items():
        for side, (steps, games) in sides.items():
            cells = [summary(steps), summary(games) if games.any() else ""]
            cells += [summary(steps / sides[peer][0], 2) for peer in (BASELINE, BOUND)]
            print(f"| {name} | {side} | {' | '.join(cells)} |")
    heading("Stepped by", *(f"{title}: {kind}" for title in times for kind in SUMMARIES))
    for side in list(found[names[0]])[2:]:
        cells = []
        for peer in (BASELINE, BOUND):
            ratios = np.array([sides[side][0] / sides[peer][0] for sides in found.values()])
            means = ratios.mean(axis=1)
            cells.append(summary(np.exp(np.log(ratios).mean(axis=0)), 2))
            cells.append(f"{means.min():.2f} ({list(found)[means.argmin()]})")
        print(f"| {side} | {' | '.join(cells)} |")
    print(f"\n{rounds} rounds, with 95% intervals. Against random, a step includes the replies.")


def threads(names, rounds):
    heading("Two threads over one", *(f"{n:,} against {opponent}" for n, opponent in THREADED))
    for name in names:
        cells = []
        for count, opponent in THREADED:
            length = 160 if count == BATCH else 40
            pair = [vector(name, opponent, count, n, length, length) for n in (1, 2)]
            turns = [[rates(work, time.perf_counter)[0] for work in pair] for _ in range(rounds)]
            cells.append(summary([two / one for one, two in turns], 2))
        print(f"| {name} | {' | '.join(cells)} |", flush=True)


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
    parts = {"speed": speed, "threads": threads, "memory": memory}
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
