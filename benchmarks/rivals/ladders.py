"""Each level against the one below, and `mcts` against `heuristic` where hands are hidden.

Usage: python -m benchmarks.rivals.ladders [--scale X] [--only GAME]

Matches with a `master` that thinks for a second are timed, and few.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from coffret.agents.levels import ladder_of
from coffret.eval import match
from coffret.rules import catalogue, load

from .row import Row, run_alone

SEED = 5
SEARCHES = [("domino", "mcts:sims=300", "clear of 50", 1000), ("romme", "mcts:sims=30", "50", 40)]
# Games for a pairing, by the first of these that the stronger agent's spec contains.
SIZES = {"seconds=": 20, "minimax": 200, "mcts": 200, "exact": 2000, "": 10_000}
SLOW = {"romme": 0.02, "solitaire": 0.01, "wolf_and_lambs": 0.2, "rami": 0.2}


def played(row: Row, games: float) -> Row:
    players = load(row.game).players
    games = players * max(round(games / players), 2)
    if players == 1:
        ours, theirs = (
            match(row.game, [spec], games=games, seed=SEED).agents[0]
            for spec in (row.agent, row.against)
        )
        lead = ours.mean_score - theirs.mean_score
        margin = ((ours.score_margin or 0) ** 2 + (theirs.score_margin or 0) ** 2) ** 0.5
        row = replace(row, measure="lead in points", value=lead, sample=f"{games:,} games each")
        return replace(row, low=lead - margin, high=lead + margin)
    ours = match(row.game, [row.agent, row.against], games=games, seed=SEED).agents[0]
    middle, unit, measure = 50, 50, "score, %"
    if load(row.game)._rules.plays_for_points:
        middle, unit, measure = 0, 1, "points a game"
    value = middle + unit * ours.mean_return
    row = replace(row, measure=measure, value=value, sample=f"{games:,} games")
    if ours.return_margin is None:
        return row
    # A clean sweep has no spread to go by: the rule of three, on groups of games.
    margin = unit * (ours.return_margin or 6 * players / games * (ours.wins == games))
    return replace(row, low=value - margin, high=min(value + margin, 100))


def measure(scale: float = 1.0, only: str | None = None) -> Iterator[Row]:
    for name, spec, target, games in SEARCHES:
        if only in (None, name):
            yield played(Row(name, spec, "heuristic", "", target), games * scale)
    for name in [only] if only else catalogue():
        ladder = {"random": "random", **ladder_of(load(name))}
        for lower, higher in pairwise(ladder) if len(ladder) > 2 else ():
            games = next(size for word, size in SIZES.items() if word in ladder[higher])
            games *= scale * (SLOW.get(name, 1) if "seconds=" not in ladder[higher] else 1)
            yield played(Row(name, higher, lower, ""), games)


if __name__ == "__main__":
    run_alone(measure)
