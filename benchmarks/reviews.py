"""How far reviews can be trusted: against outside judges, and against how games turn out.

Usage: python -m benchmarks.reviews chess [--games N] [--pgn FILE [--skip N]]
       python -m benchmarks.reviews backgammon [--games N]
       python -m benchmarks.reviews odds [--games N] [GAME...]
       python -m benchmarks.reviews graphs [--games N] [GAME...]

`chess` needs Stockfish, and `backgammon` GNU Backgammon. Their labels are kept in `--labels`.
`odds` fits what a man of lead is worth. `graphs` compares graphs with the games' results.
"""

import argparse
import sys
import tempfile
import time
from itertools import islice, pairwise
from pathlib import Path

import numpy as np
from scipy.optimize import minimize_scalar
from scipy.stats import binomtest

from coffret.agents.minimax import Minimax
from coffret.eval import match, read_games
from coffret.eval.reviews.judges import judge_for
from coffret.eval.reviews.judges.base import result_of
from coffret.eval.reviews.review import review
from coffret.eval.reviews.work import Work
from coffret.rules import load

from .figures import heading, summary
from .rivals import gnubg_verdicts, stockfish_verdicts

SEARCHED = "chess", "draughts", "checkers", "mill"
DRAWN = (
    "backgammon", "ludo", "dada", "yatzy", "yahtzee", "421", "poker_dice", "liar_dice", "rummy",
    "gin_rummy", "rami", "domino", "old_maid:players=4", "mikado", "tiddlywinks",
)  # fmt: skip
CLUB_PLAYERS = dict.fromkeys(SEARCHED, "minimax:nodes=2000,noise=25") | {
    "chess": "minimax:nodes=600"
}
BANDS = (0, 0.2, 0.4, 0.6, 0.8, 1.001)


def share(count, total):
    if not total:
        return "none"
    low, high = binomtest(count, total).proportion_ci(method="wilson")
    return f"{count} of {total}: {count / total:.0%} ({low:.0%}-{high:.0%})"


def compare(games, slight, real):
    """`games` yields states, and the judge's loss by each decision's index."""
    named, errors, seconds, reviews = [], [], [], []
    for states, losses in games:
        began = time.process_time()
        reviews.append(found := review(states))
        seconds.append(time.process_time() - began)
        indices = {mistake.index for mistake in found.mistakes}
        named += [losses[index] < slight for index in indices]
        errors += [index in indices for index, loss in losses.items() if loss >= real]
        so_far = f"{sum(named)} of {len(named)} slight, {sum(errors)} of {len(errors)} named"
        print(f"Game {len(seconds)}, {seconds[-1]:.0f} s: {so_far}", file=sys.stderr, flush=True)
    heading("Games", f"Named, but under {slight}", f"Of {real} or more, named", "CPU seconds each")
    cells = share(sum(named), len(named)), share(sum(errors), len(errors)), summary(seconds, 1)
    print(f"| {len(seconds)} | {' | '.join(cells)} |")
    return reviews


def chess(options):
    count = options.games or 12
    if options.pgn:
        games = (
            record.states()
            for record in islice(read_games(options.pgn), options.skip, options.skip + count)
        )
    else:
        games = map(stockfish_verdicts.generated_game, range(count))
    compare(((each, stockfish_verdicts.losses(each, options.labels)) for each in games), 0.02, 0.08)


def backgammon(options):
    players, count = ["club", "casual"], options.games or 12
    # Each seed is played from both sides with the same dice; one of the two is enough.
    records = match("backgammon:target=5", players, games=2 * count, seed=0, workers=1).records[::2]
    games = [(each.states(), gnubg_verdicts.losses(each, options.labels)) for each in records]
    reviews = compare(
        ((states, {i: loss for i, (_, loss) in found.items()}) for states, found in games),
        0.02,
        0.08,
    )
    heading("Decisions", "Equity lost by a side in a match", "By GNU Backgammon", "Correlation")
    for kind in "checker", "cube":
        ours, theirs = [], []
        for found, (states, losses) in zip(reviews, games, strict=True):
            for seat, rating in enumerate(found.ratings):
                if (part := rating.kinds.get(kind)) and part.decisions:
                    ours.append(part.error_rate * part.decisions)
                    own = (pair for i, pair in losses.items() if states[i].mover == seat)
                    theirs.append(sum(loss for each, loss in own if each == kind))
        agreement = np.corrcoef(ours, theirs)[0, 1]
        print(f"| {kind} | {summary(ours, 2)} | {summary(theirs, 2)} | {agreement:.2f} |")


def self_play(game, spec, count):
    """Each game's states, and its result as a graph shows it."""
    names = [f"{spec}{',' if ':' in spec else ':'}name={seat}" for seat in range(game.players)]
    for seed in range(count):  # a deal's games from other seats would be much the same
        (record,) = match(game, names, games=1, seed=seed, workers=1).records
        yield record.states(), result_of(record.places)


def odds(options):
    heading("Game", "Games", "Log-odds for each man", *bands())
    for name in options.names or SEARCHED:
        game, rng, games = load(name), np.random.default_rng(0), []
        search = Minimax(game, nodes=5000)
        for states, result in self_play(game, CLUB_PLAYERS[name], options.games or 200):
            live = [state for state in states if len(state.legal_actions()) > 1]
            sample = [live[i] for i in rng.integers(len(live), size=8)]
            lines = [search.best_lines(each.view(each.mover), rng, 1)[0] for each in sample]
            pairs = zip(sample, lines, strict=True)
            games.append([(line.value / 100, result[state.mover]) for state, line in pairs])
        games = np.array(games)
        slopes = [fit(games[rng.integers(len(games), size=len(games))]) for _ in range(200)]
        slope, (low, high) = fit(games), np.percentile(slopes, [2.5, 97.5])
        men, results = games.reshape(-1, 2).T
        cells = calibration((1 + np.tanh(slope * men / 2)) / 2, results)
        print(f"| {name} | {len(games)} | {slope:.2f} ({low:.2f}-{high:.2f}) | {cells} |")


def fit(games):
    """The slope with the least squared error, which a rare turnabout sways less than likelihood."""
    men, results = games.reshape(-1, 2).T

    def error(slope):
        return np.mean(((1 + np.tanh(slope * men / 2)) / 2 - results) ** 2)

    return minimize_scalar(error, bounds=(0.01, 10), method="bounded").x


def graphs(options):
    heading("Game", "Games", *bands())
    for name in options.names or DRAWN:
        game, rng, work = load(name), np.random.default_rng(0), Work()
        work.effort = 0.05  # for one point of a graph, not for sixty
        judge, chances, results = judge_for(game, None, work), [], []
        for states, result in self_play(game, "heuristic", options.games or 600):
            rests = [i for i, state in enumerate(states) if not state.mid_turn]
            moment = rests[rng.integers(len(rests))]
            chances += judge.assess(states, [], [moment]).chances[moment]
            results += result
        cells = calibration(np.array(chances), np.array(results))
        print(f"| {name} | {len(results) // game.players} | {cells} |")


def bands():
    return [f"{100 * low:.0f}-{100 * high:.0f}%" for low, high in pairwise(BANDS)]


def calibration(chances, results):
    """For each band: the mean of what was foretold, of what happened, and how many there were."""
    cells = []
    for band in range(1, len(BANDS)):
        inside = np.digitize(chances, BANDS) == band
        said, seen = (
            100 * each[inside].sum() / max(inside.sum(), 1) for each in (chances, results)
        )
        cells.append(f"{said:.0f} → {seen:.0f} ({inside.sum()})" if inside.any() else "")
    return " | ".join(cells)


if __name__ == "__main__":
    measures = {each.__name__: each for each in (chess, backgammon, odds, graphs)}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("measure", choices=measures)
    parser.add_argument("names", nargs="*", metavar="GAME")
    parser.add_argument("--games", type=int)
    parser.add_argument("--pgn", type=Path)
    parser.add_argument("--skip", type=int, default=0, help="games at the start of that file")
    parser.add_argument(
        "--labels", type=Path, default=Path(tempfile.gettempdir(), "coffret-labels")
    )
    arguments = parser.parse_intermixed_args()
    arguments.labels.mkdir(parents=True, exist_ok=True)
    measures[arguments.measure](arguments)
