"""Each point of the dial against the one below, and `mcts` against `heuristic` with hidden hands.

A level that may think for a second gets a tenth of its budget or less, which lessens its lead.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from coffret.agents.levels import ladder_of
from coffret.eval import match
from coffret.rules import catalogue, load
from coffret.rules.interface import rules_of

from .row import Row, as_score
from .td import POINTS, SEARCHED_GAMES, close_duel

SEED = 5
SEARCHES = [("domino", "mcts:sims=100", 10_000)]
STEP = "step "  # before the spec of a point of the dial that is no level
NETWORK = "leaf=network"
BOARD_GAMES = ("chess", "draughts", "checkers", "mill")
LOWEST = dict.fromkeys(BOARD_GAMES, "minimax:depth=1,noise=400,oversight=100")
BELOW_MASTER = dict.fromkeys(BOARD_GAMES, ("minimax:nodes=2500", "minimax:nodes=10000"))
BELOW_MASTER["chess"] += ("minimax:nodes=40000",)
BELOW_MASTER |= dict.fromkeys(
    ("draughts", "checkers"), ("minimax:nodes=500", *BELOW_MASTER["mill"])
)
# Games for each point, weakest first: fewer where games are slow or gaps are wide.
USUAL_GAMES = 10_000
GAMES = {
    "chess": (40, 200, 200, 200, 100, 100, 60, 40, 24, 24),
    **dict.fromkeys(("draughts", "checkers"), (60, 300, 300, 300, 200, 200, 100, 60, 40, 24)),
    "mill": (60, 300, 300, 300, 200, 100, 60, 40, 24),
    **dict.fromkeys(("yatzy", "yahtzee"), (1000, 4000, 10_000, 1000, 1000)),
    **dict.fromkeys(("rummy", "gin_rummy"), (400, 2000, 4000, 4000, 4000)),
    **dict.fromkeys(("mikado", "tiddlywinks"), (400, 1000, 1000)),
    **dict.fromkeys(("ludo", "dada"), (4000, 4000, 10_000, 10_000, 1000)),
    **dict.fromkeys(("liar_dice", "421", "poker_dice"), (4000, 4000)),
    "rami": (200, 1000, 1000, 1000),
    "romme": (40, 200, 200, 400, 300),
    "wolf_and_lambs": (200, 200, 60, 60, 20),
    "solitaire": (200, 200, 20),
    "backgammon": (400, 2000, 2000, 2000, 2000, SEARCHED_GAMES),
    "domino": (2000, 2000, 10_000, 1000, 300),
}


def tenth(spec: str) -> str:
    if "seconds=" not in spec:
        return spec
    if sims := re.search(r"sims=(\d+),seconds=[\d.]+", spec):
        return spec.replace(sims[0], f"sims={int(sims[1]) // (20 if NETWORK in spec else 10)}")
    return re.sub(r"seconds=([\d.]+)", lambda found: f"seconds={float(found[1]) / 10}", spec)


def points_of(name: str) -> dict[str, str]:
    """The dial's points, weakest first: each one's label, and the spec that is measured."""
    points = {STEP + LOWEST[name]: LOWEST[name]} if name in LOWEST else {}
    for level, spec in ladder_of(load(name)).items():
        if level == "master":
            points |= {STEP + step: step for step in BELOW_MASTER.get(name, ())}
        points[level] = tenth(spec)
    return points


def played(row: Row, specs: list[str], games: float) -> Iterator[Row]:
    game = load(row.game)
    games = game.players * max(round(games / game.players), 2)
    if game.players == 1:
        ours, theirs = (match(game, [spec], games=games, seed=SEED).agents[0] for spec in specs)
        lead = ours.mean_return - theirs.mean_return
        margin = ((ours.return_margin or 0) ** 2 + (theirs.return_margin or 0) ** 2) ** 0.5
        row = replace(row, measure="lead in return", value=lead, sample=f"{games:,} games each")
        yield replace(row, low=lead - margin, high=lead + margin)
        return
    ours = match(game, specs, games=games, seed=SEED).agents[0]
    if not rules_of(game).plays_for_points:
        yield as_score(row, ours.mean_return, ours.return_margin, games, game.players)
        return
    points, margin = ours.mean_return, ours.return_margin
    found = replace(row, measure=POINTS, value=points, sample=f"{games:,} games")
    yield replace(found, low=points - margin, high=points + margin)
    lead = 2 * ours.wins / games - 1  # a rating goes by the games won
    yield as_score(row, lead, 1.96 * ((1 - lead**2) / games) ** 0.5, games)


def rungs(name: str) -> Iterator[tuple[str, str, int]]:
    """Each point but the first, the one below it, and the number of games between them."""
    labels, sizes = ["random", *points_of(name)], iter(GAMES.get(name, ()))
    for lower, higher in pairwise(labels) if len(labels) > 2 else ():
        yield higher, lower, next(sizes, USUAL_GAMES)


def rung(name: str, higher: str, lower: str, games: float) -> Iterator[Row]:
    points = {"random": "random", **points_of(name)}
    spec, rival = points[higher], points[lower]
    in_full = ladder_of(load(name)).get(higher, spec)
    row = Row(name, higher, lower, "", note="" if spec == in_full else f"as {spec}")
    if NETWORK in spec:  # too close to the level below to tell apart with the luck left in
        found = close_duel(name, spec, rival, games)
        yield replace(found, agent=higher, against=lower, note=row.note)
    else:
        yield from played(row, [spec, rival], games)


def measure(scale: float = 1.0, only: str | None = None) -> Iterator[Row]:
    for name, spec, games in SEARCHES:
        if only in (None, name):
            row = Row(name, spec, "heuristic", "")
            yield from played(row, [spec, "heuristic"], games * scale)
    for name in [only] if only else catalogue():
        for higher, lower, games in rungs(name):
            yield from rung(name, higher, lower, games * scale)
