"""Each level against the one below, and `mcts` against `heuristic` where hands are hidden.

Usage: python -m benchmarks.rivals.ladders [--scale X] [--only GAME]

A level that may think for a second gets a tenth of its budget here, which can only lessen its lead.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from coffret.agents.levels import ladder_of
from coffret.eval import match
from coffret.rules import catalogue, load

from .row import Row, run_alone
from .td import SEARCH, SEARCHED_GAMES, close_duel

SEED = 5
SEARCHES = [
    ("domino", "mcts:sims=100", "clear of 50", 10_000),
    ("romme", "mcts:sims=30", "50", 360),  # each simulation finishes a game, solving every turn
]
# Games for a pairing, by the first of these that the stronger agent's spec contains.
SIZES = {"seconds=": 24, "minimax": 60, "sims=2000": 300, "mcts": 1000, "exact": 1000, "": 10_000}
SHARES = {
    **dict.fromkeys(("chess", "draughts", "checkers", "mill", "wolf_and_lambs"), 0.02),
    **dict.fromkeys(("romme", "rami", "mikado", "tiddlywinks"), 0.1),
    **dict.fromkeys(("backgammon", "rummy", "gin_rummy"), 0.4),
    "solitaire": 0.02,
}  # of those sizes, for pairings without `minimax`, where games are slow or gaps are wide


def tenth(spec: str) -> str:
    if "seconds=" not in spec:
        return spec
    if sims := re.search(r"sims=(\d+),seconds=[\d.]+", spec):
        return spec.replace(sims[0], f"sims={int(sims[1]) // 10}")
    return re.sub(r"seconds=([\d.]+)", lambda found: f"seconds={float(found[1]) / 10}", spec)


def played(row: Row, specs: list[str], games: float) -> Row:
    game = load(row.game)
    games = game.players * max(round(games / game.players), 2)
    if game.players == 1:
        ours, theirs = (match(game, [spec], games=games, seed=SEED).agents[0] for spec in specs)
        lead = ours.mean_return - theirs.mean_return
        margin = ((ours.return_margin or 0) ** 2 + (theirs.return_margin or 0) ** 2) ** 0.5
        row = replace(row, measure="lead in return", value=lead, sample=f"{games:,} games each")
        return replace(row, low=lead - margin, high=lead + margin)
    ours = match(game, specs, games=games, seed=SEED).agents[0]
    middle, unit, measure = 50, 50, "score, %"
    if game._rules.plays_for_points:
        middle, unit, measure = 0, 1, "points a game"
    value = middle + unit * ours.mean_return
    row = replace(row, measure=measure, value=value, sample=f"{games:,} games")
    # With no spread to go by: the rule of three, on groups of games.
    margin = unit * (ours.return_margin or 6 * game.players / games)
    return replace(row, low=value - margin, high=min(value + margin, 100))


def rung(name: str, lower: str, higher: str, scale: float) -> Row:
    ladder = {"random": "random", **ladder_of(load(name))}
    spec, rival = tenth(ladder[higher]), ladder[lower]
    row = Row(name, higher, lower, "", note="" if spec == ladder[higher] else f"as {spec}")
    if (name, spec) == ("backgammon", SEARCH):
        found = close_duel(name, spec, rival, SEARCHED_GAMES * scale)
        return replace(found, agent=higher, against=lower, note=row.note)
    games = next(size for word, size in SIZES.items() if word in spec)
    share = 1 if "minimax" in spec else SHARES.get(name, 1)
    return played(row, [spec, rival], max(games * share, 20) * scale)


def measure(scale: float = 1.0, only: str | None = None) -> Iterator[Row]:
    for name, spec, target, games in SEARCHES:
        if only in (None, name):
            row = Row(name, spec, "heuristic", "", target)
            yield played(row, [spec, "heuristic"], games * scale)
    for name in [only] if only else catalogue():
        levels = ["random", *ladder_of(load(name))]
        for lower, higher in pairwise(levels) if len(levels) > 2 else ():
            yield rung(name, lower, higher, scale)


if __name__ == "__main__":
    run_alone(measure)
