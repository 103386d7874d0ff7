"""Matches and round-robin tournaments."""

import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing
from itertools import combinations
from pathlib import Path

import numpy as np
from tqdm import tqdm

from ..agents.base import Agent
from ..agents.factory import label_of
from ..rules import CoffretError, Game, load
from ..rules.core.errors import quoted
from .pool import play_in_pool
from .records import GameRecord
from .results import Result, standings
from .runner import Entrant, Runner, spec_of
from .schedule import Job, Schedule
from .store import open_store

MAX_AGENTS = 64
MAX_GAMES = 10_000_000
MAX_WORKERS = 256


def match(
    game: str | Game,
    agents: Iterable[Entrant],
    *,
    games: int = 100,
    seed: int = 0,
    workers: int = 1,
    progress: bool = False,
) -> Result:
    """Seat all the agents at one table for `games` games, rotating them over the same deals."""
    return _run("match", load(game), agents, games, seed, workers, progress, None)


def tournament(
    game: str | Game,
    agents: Iterable[Entrant],
    *,
    games: int = 100,
    seed: int = 0,
    workers: int = 1,
    progress: bool = False,
    out: str | os.PathLike[str] | None = None,
) -> Result:
    """Play a match of `games` games between every two agents. With `out`, a rerun resumes."""
    path = None if out is None else Path(out)
    return _run("tournament", load(game), agents, games, seed, workers, progress, path)


def _run(
    kind: str,
    game: Game,
    agents: Iterable[Entrant],
    games: int,
    seed: int,
    workers: int,
    progress: bool,
    out: Path | None,
) -> Result:
    games, seed = _whole("games", games, 1, MAX_GAMES), _whole("seed", seed, 0, 2**128)
    workers = _whole("workers", workers, 1, MAX_WORKERS)
    entrants = _entrants(agents, specs_only=workers > 1 or out is not None)
    specs = [spec_of(entrant) for entrant in entrants]
    schedule = Schedule(game.players, _groups(kind, game, len(entrants)), games)
    with ExitStack() as stack:
        runner = stack.enter_context(closing(Runner(game, entrants, seed)))
        runner.check()
        game.start()  # compiles the rules once, not in every worker
        settings = {
            "game": game.spec,
            "version": game.version,
            "agents": specs,
            "games": games,
            "seed": seed,
        }
        store = stack.enter_context(open_store(out, settings)) if out else None
        played = store.games() if store else {}
        if played and sum(job in played for job in schedule) != len(played):
            raise CoffretError(f"{out} holds games that were not scheduled: choose another file")
        jobs = (job for job in schedule if job not in played)
        results: Iterator[tuple[Job, GameRecord]] = ((job, runner.play(job)) for job in jobs)
        if workers > 1:
            runner.close()
            workers = min(workers, schedule.size - len(played))
            pool = play_in_pool(game.spec, specs, seed, jobs, workers)
            results = stack.enter_context(closing(pool))
        with tqdm(
            total=schedule.size,
            initial=len(played),
            unit="game",
            disable=not progress,
            mininterval=0.1 if progress and sys.stderr.isatty() else 10,  # logs keep every update
        ) as bar:
            for job, record in results:
                if store:
                    store.add(job, record)
                played[job] = record
                bar.update()
    played = dict(sorted(played.items()))
    table = standings(played, specs, _labels(entrants))
    total = games * len(schedule.groups)
    return Result(kind, game.spec, seed, total, games, table, tuple(played.values()))


def _whole(name: str, value: object, least: int, most: int) -> int:
    if not isinstance(value, int | np.integer) or not least <= int(value) <= most:
        raise CoffretError(
            f"{name} must be a whole number from {least} to {most}, not {quoted(value)}"
        )
    return int(value)


def _entrants(agents: Iterable[Entrant], specs_only: bool) -> list[Entrant]:
    if isinstance(agents, str) or not isinstance(agents, Iterable):
        raise CoffretError("give the agents as a list, such as ['heuristic', 'random']")
    entrants = list(agents)
    for entrant in entrants:
        if not isinstance(entrant, str | Agent):
            raise CoffretError(f"{quoted(entrant)} is neither a spec nor an object with choose()")
        if specs_only and not isinstance(entrant, str):
            raise CoffretError("workers and result files need specs: write py:FILE.py:NAME")
    return entrants


def _groups(kind: str, game: Game, count: int) -> tuple[tuple[int, ...], ...]:
    if count < min(2, game.players):
        raise CoffretError("name more agents, such as: heuristic random (one may be named twice)")
    if count > MAX_AGENTS:
        raise CoffretError(f"name at most {MAX_AGENTS} agents, not {count}")
    if game.players > 1 and kind == "tournament":
        return tuple(combinations(range(count), 2))
    if count > game.players > 1:
        way = f", or set players={count}" if count in game._rules.seats else ""
        raise CoffretError(
            f"{game.spec} has {game.players} seats for {count} agents: play a tournament{way}"
        )
    return (tuple(range(count)),)


def _labels(entrants: list[Entrant]) -> list[str]:
    """Names to show, numbered where they clash."""
    names = [label_of(each) if isinstance(each, str) else spec_of(each) for each in entrants]
    return [
        f"{name} #{names[: i + 1].count(name)}" if names.count(name) > 1 else name
        for i, name in enumerate(names)
    ]
