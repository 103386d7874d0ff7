"""The value networks: backgammon, ludo, dada, Yatzy and Yahtzee. No match is timed."""

import importlib.util
import json
import math
from collections.abc import Iterator
from contextlib import ExitStack, closing
from dataclasses import replace
from functools import cache
from itertools import islice
from pathlib import Path

import numpy as np

from coffret.agents import make_agent
from coffret.agents.levels import spec_of
from coffret.eval import match
from coffret.games.backgammon.rules import DOUBLE, ROLL, TAKE
from coffret.rules import OVER, CoffretError, load
from coffret.rules.interface import rules_of

from . import sage_verdicts
from .dice_rivals import checkers_of, gnubg_nn_seat, open_spiel_ludo_seat, play, seat_of
from .row import Row, averaged

CASES = Path(__file__).parents[3] / "shared" / "vectors" / "backgammon_equities.jsonl"
SEED, GAMES = 5, 10_000
SEARCH, SEARCHED_GAMES = "mcts:leaf=network,sims=30", 400  # at a second a game
POINTS, RETURN = "points a game", "mean return"
LUCK = "the luck of each throw is taken off, which narrows the interval without bias"


def deals(games: float, players: int) -> range:
    return range(max(round(games / players), 3))


def duel(row: Row, rival, games: float, luckless: bool = False) -> Row:
    """Each deal is played from every seat. `rival(seed)` gives the other seats for one game."""
    game = load(row.game)
    ours, judge = seat_of(make_agent(row.agent, game)), luckless and make_agent("policy", game)
    places, results = range(game.players), []
    for seed in deals(games, game.players):
        returns = []
        for seat in places:
            theirs = rival(seed)
            returns.append(
                play(game, [ours if i == seat else theirs for i in places], seed, judge)[seat]
            )
        results.append(np.mean(returns))
    row = replace(row, note=LUCK) if luckless else row
    return averaged(row, results, f"{len(results) * game.players:,} games")


def duel_with(row: Row, seat, games: float, luckless: bool = False) -> Row:
    return duel(row, lambda _: seat, games, luckless)


@cache
def close_duel(game: str, spec: str, rival: str, games: float) -> Row:
    """For a search and its own network. The ladder asks for the same match, so it is remembered."""
    row = Row(game, spec, rival, POINTS if rules_of(load(game)).plays_for_points else RETURN)
    return duel_with(row, seat_of(make_agent(rival, game)), games, luckless=True)


def position_of(case) -> str:
    def letter(mine: int, theirs: int) -> str:
        return chr(64 + mine) if mine else chr(96 + theirs) if theirs else "-"

    board = "".join(map(letter, [0, *case["me"]], [*case["opp"][::-1], 0]))
    return f"XGID={board}:0:0:1:{case['dice'][0]}{case['dice'][1]}:0:0:0:0:10"


def losses(spec: str, cases) -> list[float]:
    """How far each chosen play falls short of the best, by the case's own equities."""
    game = load("backgammon")
    move, found = seat_of(make_agent(spec, game)), []
    for case in cases:
        state = move(game.start(position_of(case)))
        while state.mid_turn:
            state = move(state)
        reached = ["".join(f"{n:x}" for n in checkers_of(state, seat)) for seat in range(2)]
        equity = next(each[2] for each in case["plays"] if each[:2] == reached)
        found.append(case["plays"][0][2] - equity)
    return found


def cube_losses(games: int) -> Row:
    """In its own money games: each answer to a double, and each turn where either would double."""
    game, rng, found = load("backgammon:cube=true"), np.random.default_rng(SEED), []
    row = Row(game.spec, "policy", "GNU Backgammon 2-ply", "mean loss a cube decision")
    try:
        ours, expert = make_agent("policy", game), make_agent("gnubg", game)
    except CoffretError:
        return replace(row, note="gnubg is not installed")
    with closing(expert):
        for _ in range(games):
            state = game.start().resolve(rng)
            while state.mover != OVER:
                action = ours.choose(view := state.view(state.mover), rng)
                if {DOUBLE, TAKE} & set(view.legal_actions()):
                    values = dict(ranked := expert.analyse(view, rng))
                    if (action, ranked[0][0]) != (ROLL, ROLL):
                        found.append(ranked[0][1] - values[action])
                state = state.play(action).resolve(rng)
    return averaged(row, found, f"{len(found)} doubles, missed doubles and answers")


def judged_by_sage(count: int) -> Iterator[Row]:
    """Ours beside GNU Backgammon, search for search and network for network."""
    game = load("backgammon:cube=true")
    pairs = {spec_of("master", game): "gnubg:plies=2", "policy": "gnubg:plies=0"}
    rows = [Row(game.spec, *pair, "mean loss a decision, by Open Sage") for pair in pairs.items()]
    if importlib.util.find_spec("bgsage") is None:
        yield from (replace(row, note="bgsage is not installed") for row in rows)
        return
    with ExitStack() as stack:
        specs = [spec for pair in pairs.items() for spec in pair]
        agents = [stack.enter_context(closing(make_agent(spec, game))) for spec in specs]
        judge, states = sage_verdicts.Judge(game), sage_verdicts.decisions(game, SEED)
        found = np.array([judge.losses(state, agents) for state in islice(states, count)]).T
    for row, ours, theirs in zip(rows, found[::2], found[1::2], strict=True):
        gap = averaged(row, ours - theirs, "")
        note = (
            f"the rival lost {theirs.mean():.4f}; "
            f"the difference is {gap.value:.4f} ({gap.low:.4f} to {gap.high:.4f})"
        )
        yield replace(averaged(row, ours, f"{count:,} positions"), note=note)


def backgammon(scale: float) -> Iterator[Row]:
    for spec in (SEARCH, "policy"):
        row = Row("backgammon", spec, "GNU Backgammon 2-ply", "mean loss a move")
        if CASES.exists():
            cases = [json.loads(line) for line in CASES.read_text("utf-8").splitlines()]
            yield averaged(row, losses(spec, cases), f"{len(cases)} positions")
        else:
            yield replace(row, note=f"{CASES.name} is not beside the checkout")
    yield from judged_by_sage(max(round(2000 * scale), 3))
    yield cube_losses(round(100 * scale))
    yield close_duel("backgammon", SEARCH, "policy", SEARCHED_GAMES * scale)
    for spec, rival, games in (
        ("policy", "pubeval", GAMES),
        (SEARCH, "pubeval", 100),
        ("policy", "GNU Backgammon 0-ply", 400),
        (SEARCH, "GNU Backgammon 0-ply", 200),
    ):
        row = Row("backgammon", spec, rival, POINTS)
        if importlib.util.find_spec("gnubg_nn") is None:
            yield replace(row, note="gnubg-nn is not installed")
        else:
            yield duel_with(row, gnubg_nn_seat(rival == "pubeval"), games * scale, games < GAMES)


def race(name: str, scale: float) -> Iterator[Row]:
    for spec, players in (("mcts:sims=10", 4), ("policy", 4), ("policy", 2)):
        game = load(name, players=players)
        games = len(deals(GAMES * scale, players)) * players
        own = match(game, [spec, *["heuristic"] * (players - 1)], games=games, seed=SEED).agents[0]
        mean, margin = own.mean_return, own.return_margin or math.nan
        note = f"first in {own.wins / games:.1%}; a fair share is {1 / players:.1%}"
        row = Row(game.spec, spec, f"{players - 1} heuristic", RETURN, note=note)
        yield replace(
            row, value=mean, low=mean - margin, high=mean + margin, sample=f"{games:,} games"
        )
    if name == "ludo":
        rivals = "3 OpenSpiel MCTS, 100 simulations"
        row = Row("ludo:all_in_yard=true", "mcts:sims=100", rivals, RETURN)
        if importlib.util.find_spec("pyspiel") is None:
            yield replace(row, note="open_spiel is not installed")
        else:
            yield duel(row, lambda seed: open_spiel_ludo_seat(seed, 100), 80 * scale, True)


def sheet(name: str, scale: float) -> Iterator[Row]:
    games = len(deals(10 * GAMES * scale, 1))
    own = match(load(name, players=1), ["policy"], games=games, seed=SEED).agents[0]
    mean, margin = own.mean_score, own.score_margin or math.nan
    row = Row(name, "policy", "nobody", "solo mean")
    yield replace(row, value=mean, low=mean - margin, high=mean + margin, sample=f"{games:,} games")
    row = Row(name, "policy", "exact, the score-maximiser", RETURN)
    yield duel_with(row, seat_of(make_agent("exact", name)), GAMES * scale, luckless=True)


def measure(scale: float = 1.0, only: str | None = None) -> Iterator[Row]:
    if only in (None, "backgammon"):
        yield from backgammon(scale)
    for name, rows in (("ludo", race), ("dada", race), ("yatzy", sheet), ("yahtzee", sheet)):
        if only in (None, name):
            yield from rows(name, scale)
