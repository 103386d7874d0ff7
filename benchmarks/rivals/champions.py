"""Timed matches against outside engines, and how fast each side searches.

Programs are looked for on the PATH and in /usr/games, or named by a variable: STOCKFISH,
ETHEREAL_CHESS, and SCAN (version 2.0, in its own folder).
"""

import os
import shlex
import statistics
import sys
import time
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import chess
import chess.engine
import numpy as np

from coffret.agents import make_agent
from coffret.agents.external.engine import find_program
from coffret.eval import match
from coffret.games.draughts.hub_notation import fields_of, write_position

from .row import Row, averaged, scored
from .scan_hub import Scan

GAMES, SECONDS, SEED = 200, 0.1, 5
OURS = f"minimax:seconds={SECONDS}"
POSITIONS = 60
# In pawns or men, by the word of both players.
ADJUDICATION = {
    "chess": {"judge": "players", "win_at": 4, "draw_at": 0.15},
    "draughts": {"judge": "players", "win_at": 2.5, "draw_at": 0.15},
}


class Champion(NamedTuple):
    game: str
    name: str
    program: str

    @property
    def variable(self) -> str:
        return self.program.upper().replace("-", "_")

    def find(self) -> str | None:
        return os.environ.get(self.variable) or find_program(self.program)

    def spec(self) -> str:
        if self.game == "chess":
            return f'uci:cmd="{self.find()}",seconds={SECONDS}'
        arguments = shlex.join([str(Path(__file__).with_name("scan_hub.py")), self.find()])
        return f'hub:cmd="{sys.executable}",args="{arguments}",seconds={SECONDS}'


CHAMPIONS = [
    Champion("chess", "Stockfish 15.1", "stockfish"),
    Champion("chess", "Ethereal 12", "ethereal-chess"),
    Champion("draughts", "Scan 2.0", "scan"),
]


def timed_match(row: Row, specs: list[str], games: int, **settings) -> tuple[Row, tuple]:
    """The row's note tells how long and how deep each side thought. Also the games' records."""
    settings = {"seed": SEED, "workers": 1, "progress": True, **ADJUDICATION[row.game], **settings}
    result = match(row.game, specs, games=games, **settings)
    ours, theirs = result.agents
    row = scored(row, ours.mean_return, ours.return_margin, [ours.wins, ours.draws, ours.losses])
    efforts = [_effort(result.records, agent.label) for agent in (ours, theirs)]
    note = "ours took {}; the rival {}".format(*efforts)
    forfeits = [sum(agent.forfeits.values()) for agent in (ours, theirs)]
    note += "; forfeits: {} and {}".format(*forfeits) * any(forfeits)
    return replace(row, note=note), result.records


def _effort(records, name: str) -> str:
    searches = [
        search
        for record in records
        for search in record.searches
        if search.depth and not search.mate and record.agents[search.move % 2] == name
    ]
    seconds = statistics.fmean(search.seconds for search in searches)
    low, median = np.percentile([search.depth for search in searches], [5, 50])
    return f"{seconds:.3f} s a move, to a median depth of {median:.0f} ({low:.0f} or more in 95%)"


def speeds(champion: Champion, records) -> Row:
    """Each side in turn on the same positions, from the middle of the match's games."""
    states = [each[len(each) // 3] for each in (record.states() for record in records)]
    states = [state for state in states if len(state.legal_actions()) > 1][:POSITIONS]
    agent, rates = make_agent(OURS, champion.game), []
    theirs = (_uci_rates if champion.game == "chess" else _scan_rates)(champion.find(), states)
    for state, their_rate in zip(states, theirs, strict=True):
        seen = []
        agent.new_game()
        began = time.perf_counter()
        agent.think(
            state.view(state.mover),
            np.random.default_rng(SEED),
            report=lambda found: seen.append(found.nodes / (time.perf_counter() - began)),  # noqa: B023
        )
        rates.append((seen[-1] / 1e6, their_rate / 1e6))
    row = Row(champion.game, OURS, champion.name, "million nodes a second")
    row = averaged(row, [ours for ours, _ in rates], f"{len(rates)} positions")
    rival = averaged(row, [theirs for _, theirs in rates], "")
    figures = f"{rival.value:.2f} ({rival.low:.2f} to {rival.high:.2f})"
    return replace(row, note=f"{champion.name} searched {figures}")


def _uci_rates(program: str, states) -> Iterator[float]:
    with chess.engine.SimpleEngine.popen_uci(program) as engine:
        for state in states:
            found = engine.analyse(chess.Board(state.position), chess.engine.Limit(time=SECONDS))
            yield found["nps"]


def _scan_rates(program: str, states) -> Iterator[float]:
    with closing(Scan(program)) as scan:
        for state in states:
            position = fields_of(write_position(state.game.start(state.position)))["pos"]
            _move, info = scan.think(position, [], SECONDS)
            yield int(info[3]) / max(float(info[4]), 0.01)


def against(champion: Champion, games: int, **settings) -> Iterator[Row]:
    row = Row(champion.game, OURS, f"{champion.name}, {SECONDS} s a move", "score, %")
    if not champion.find():
        yield replace(row, note=f"{champion.name} was not found: set {champion.variable}")
        return
    row, records = timed_match(row, [OURS, champion.spec()], games, **settings)
    yield row
    yield speeds(champion, records)


def two_threads(games: int, seconds: float = 0.015, **settings) -> Row:
    """It needs two idle cores."""
    one = f"minimax:seconds={seconds}"
    row = Row("chess", f"{one},threads=2", "the same with one thread", "score, %")
    return timed_match(row, [row.agent, one], games, **settings)[0]


def measure(scale: float = 1.0, only: str | None = None) -> Iterator[Row]:
    games = 2 * max(2, round(GAMES * scale / 2))
    for champion in CHAMPIONS:
        if only in (None, champion.game):
            yield from against(champion, games)
    if only in (None, "chess"):
        yield two_threads(games)
