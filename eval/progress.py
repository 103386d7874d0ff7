"""A progress bar on standard error, with the standings beneath it or, in a log, beside it."""

import sys
import time
from collections.abc import Callable

from tqdm import tqdm

from .results import Result, Standing

LINES = 10
NAME_WIDTH = 28
PATIENCE = 20  # standings take at most one part in so many of the time


class Progress:
    def __init__(self, standings: Callable[[], Result], games: int) -> None:
        self._standings, self._live = standings, sys.stderr.isatty()
        self._period = 1.0 if self._live else 10.0  # a log keeps every update
        self._bar = tqdm(total=games, unit="game", mininterval=0.1 if self._live else self._period)
        self._lines: list[tqdm] = []  # type: ignore[type-arg]
        self._due = time.monotonic() + (0 if self._live else self._period / 2)

    def expect(self, games: int) -> None:
        self._bar.total = max(games, self._bar.total or 0)

    def advance(self, played: int) -> None:
        if (began := time.monotonic()) >= self._due:
            self._show(self._standings())
            self._due = (now := time.monotonic()) + max(self._period, PATIENCE * (now - began))
        self._bar.update(played - self._bar.n)

    def close(self) -> None:
        for line in reversed(self._lines):
            line.close()
        self._bar.set_postfix_str("", refresh=False)
        self._bar.close()

    def _show(self, result: Result) -> None:
        ranked = sorted(result.agents, key=lambda agent: agent.place)[:LINES]
        test = result.sprt
        said = [f"LLR {test.llr:.2f} ({test.lower:.2f}, {test.upper:.2f})"] if test else []
        if self._live:
            width = min(NAME_WIDTH, max(len(agent.label) for agent in ranked))
            while len(self._lines) < len(ranked):
                self._lines.append(tqdm(bar_format="{desc}", leave=False))
            for line, agent in zip(self._lines, ranked, strict=True):
                name = f"{agent.label:<{width}.{width}}"
                line.set_description_str(f"{agent.place:>3} {name}  {_figures(agent, result)}")
        else:
            said += [f"{agent.label} {_figures(agent, result)}" for agent in ranked[:3]]
        self._bar.set_postfix_str("; ".join(said), refresh=False)


def _figures(agent: Standing, result: Result) -> str:
    if not result.seats:
        return f"mean score {agent.mean_score:.1f}"
    figures = f"+{agent.wins} ={agent.draws} -{agent.losses}"
    if agent.points is not None:
        figures += f"  {agent.points:.3g} points"
    if agent.rated:
        figures += f"  Elo {agent.rating:+z.0f} ±{agent.high - agent.rating:.0f}"
    return figures
