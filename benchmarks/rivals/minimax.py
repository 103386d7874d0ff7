"""`minimax` at chess, draughts, checkers and mill: a test suite, OpenSpiel, and itself.

WAC names the Win At Chess suite, as an EPD file. Most matches are timed.
"""

import importlib.util
import math
import os
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

import chess
import numpy as np
from tqdm import tqdm

from coffret.agents import make_agent
from coffret.agents.dial import blend
from coffret.agents.search.alphabeta import tablebases
from coffret.eval import match
from coffret.rules import OVER, load

from .row import Row, scored

GAMES, SECONDS, SEED = 200, 0.1, 5
QUICK = f"minimax:seconds={SECONDS / 10}"
SMALL = "minimax:nodes=2000"
HERE = Path(__file__).parent
WAC = HERE.parents[2] / "shared/files/epd/wacnew.epd"


def against_hand(name: str, pairs: int) -> Row:
    row = Row(name, SMALL, "the same with `evaluator=hand`", "score, %")
    ours = match(name, [SMALL, f"{SMALL},evaluator=hand"], games=2 * pairs, seed=SEED).agents[0]
    return scored(row, ours.mean_return, ours.return_margin, [ours.wins, ours.draws, ours.losses])


def win_at_chess(scale: float, spec: str = "minimax:seconds=1") -> Row:
    row = Row("chess", spec, "Win At Chess", "solved")
    if not (path := Path(os.environ.get("WAC", WAC))).is_file():
        return replace(row, note="the suite was not found: set WAC")
    game, solved = load("chess"), 0
    agent, lines = make_agent(spec, game), path.read_text().splitlines()
    lines = lines[:: max(1, round(1 / scale))]
    for line in lines:
        board, operations = chess.Board.from_epd(line)
        state = game.start(board.fen())
        agent.new_game()
        action = agent.choose(state.view(state.mover), np.random.default_rng(SEED))
        solved += board.parse_san(state.notation(action)) in operations["bm"]
    return replace(row, value=solved, sample=f"{len(lines)} positions")


def against_mcts(name: str, pairs: int, spec: str = QUICK) -> Row:
    row = Row(name, spec, f"OpenSpiel's MCTS, {SECONDS} s a move", "score, %")
    if importlib.util.find_spec("pyspiel") is None:
        return replace(row, note="open_spiel is not installed")
    from .open_spiel_games import play

    game = load(name)
    agent = make_agent(spec, game)
    games = [play(game, agent, i % 2, SEED + i // 2, SECONDS) for i in range(2 * pairs)]
    returns, cut_short = np.array(games).T
    means = returns.reshape(-1, 2).mean(axis=1)
    margin = 1.96 * means.std(ddof=1) / math.sqrt(pairs) if pairs > 1 else None
    row = scored(row, float(means.mean()), margin, [int(sum(returns == r)) for r in (1, 0, -1)])
    return replace(
        row, note=f"OpenSpiel's own draw rules ended {int(cut_short.sum())} of the draws"
    )


def losses_to_tenfold_time(name: str, games: int, seconds: float = 0.05) -> Row:
    """From the usual start, where the levels' opening book varies the games."""
    specs = [f"minimax:seconds={each:g},tablebase=true" for each in (seconds, 10 * seconds)]
    game, row = load(name), Row(name, specs[0], specs[1], "games lost")
    if not tablebases.is_built(game):
        return replace(row, note=f"the endgame tables are not built: run coffret tablebase {name}")
    agents, results = [blend(game, spec, spec, 0) for spec in specs], []
    for number in tqdm(range(games), disable=None):
        state, rng, seat = game.start(), np.random.default_rng([SEED, number]), number % 2
        for agent in agents:
            agent.new_game()
        while state.mover != OVER:
            state = state.play(agents[state.mover != seat].choose(state.view(state.mover), rng))
        results.append(state.returns()[seat])
    wins, draws, losses = (results.count(result) for result in (1, 0, -1))
    return replace(row, value=losses, sample=f"{games} games: +{wins} ={draws} -{losses}")


def measure(scale: float = 1.0, only: str | None = None) -> Iterator[Row]:
    pairs = max(1, round(GAMES * scale / 2))
    tasks = [("chess", partial(win_at_chess, scale))]
    for name in ("checkers", "mill"):
        tasks += [
            (name, partial(each, name, pairs)) for each in (against_mcts, losses_to_tenfold_time)
        ]
    names = ("chess", "draughts", "checkers", "mill")
    tasks += [(name, partial(against_hand, name, max(1, pairs // 2))) for name in names]
    for game, task in tasks:
        if only in (None, game):
            yield task()
