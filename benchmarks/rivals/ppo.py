"""`policy` at the rummies and the dice games. No match is timed; the best responses need torch."""

import importlib.util
import math
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np

from coffret.eval import match
from coffret.train import exploit

from .row import Row, as_score

GAMES, SEED = 10_000, 5
RESPONSE_STEPS, RESPONSE_GAMES = 3_000_000, 20_000
SCORE = "score, %"
# The game, the agent, its rival, and the sample as a multiple of GAMES.
MATCHES = [
    ("gin_rummy", "policy", "heuristic", 1),
    ("rummy", "policy", "heuristic", 1),
    ("rummy", "heuristic", "random", 0.1),  # one-sided
    ("rami", "policy", "heuristic", 1),
    ("rami", "heuristic", "random", 0.1),
    ("romme", "policy", "heuristic", 0.1),  # each turn is solved, which is slow
    ("421", "policy", "heuristic", 5),  # the heuristic is nearly perfect
    ("poker_dice", "policy", "heuristic", 5),
    ("liar_dice", "policy", "heuristic", 1),
]


def played(row: Row, spec: str, games: int) -> Row:
    own = match(row.game, [spec, row.against], games=games, seed=SEED).agents[0]
    return as_score(row, own.mean_return, own.return_margin, games)


def against_baseline(games: int) -> Row:
    row = Row(
        "gin_rummy", "policy", f"py:{Path(__file__).with_name('eaai_gin.py')}:Baseline", SCORE
    )
    return replace(played(row, row.agent, games), against="the EAAI-21 baseline")


def against_simple_bot(games: int, spec: str = "policy") -> Row:
    row = Row("gin_rummy", spec, "OpenSpiel's simple bot", SCORE)
    if importlib.util.find_spec("pyspiel") is None:
        return replace(row, note="open_spiel is not installed")
    from .simple_gin_bot import Table

    table = Table(spec)
    pairs = np.array([(table.play(0, i) + table.play(1, i)) / 2 for i in range(games // 2)])
    row = as_score(
        row, float(pairs.mean()), 1.96 * float(pairs.std(ddof=1)) / math.sqrt(len(pairs)), games
    )
    note = f"heuristic replaced {table.replaced} of its {table.moves:,} moves, illegal in our rules"
    return replace(row, note=note)


def best_response(game: str, victim: str, steps: int, games: int) -> Row:
    """How well the shipped policy does once it has trained against one agent alone."""
    row = Row(game, "a best response", victim, SCORE)
    if importlib.util.find_spec("torch") is None:
        return replace(row, note="torch is not installed")
    found = exploit(game, victim, steps=steps, games=games, seed=SEED)
    margin = None if found.high is None else found.high - found.exploitability
    row = as_score(row, found.exploitability, margin, games)
    return replace(row, note=f"ppo from the shipped model, for {found.steps:,} decisions")


def measure(scale: float = 1.0, only: str | None = None) -> Iterator[Row]:
    games = 2 * max(round(GAMES * scale / 2), 5)
    if only in (None, "gin_rummy"):
        yield against_simple_bot(games)
        yield against_baseline(2 * max(games // 5, 5))
    for game, agent, rival, times in MATCHES:
        if only in (None, game):
            size = 2 * max(round(games * times / 2), 5)
            yield played(Row(game, agent, rival, SCORE), agent, size)
    for game, times in (("liar_dice", 1), ("gin_rummy", 0.2)):
        if only in (None, game):
            size = 2 * max(round(RESPONSE_GAMES * times * scale / 2), 5)
            yield best_response(game, "policy", RESPONSE_STEPS, size)
