"""From game records to each agent's standing."""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import permutations
from statistics import fmean
from typing import Any, NamedTuple

import numpy as np

from .ratings import Floats, rate
from .records import GameRecord
from .schedule import Job

FEWEST_DEALS = 5  # for a margin of error
KEYS = ("spec", "wins", "draws", "losses", "mean_return", "mean_score")
RATING_KEYS = ("rating", "low", "high")


@dataclass(frozen=True)
class Standing:
    spec: str
    label: str
    wins: int
    draws: int
    losses: int
    mean_return: float
    mean_score: float
    return_margin: float | None  # half the 95% interval; None with too few deals
    score_margin: float | None
    rating: float
    low: float
    high: float
    forfeits: Mapping[str, int]  # seats forfeited, by reason


@dataclass(frozen=True)
class Result:
    """A finished match or tournament. `agents` are in the order given."""

    kind: str  # "match" or "tournament"
    game: str
    seed: int
    games: int
    games_per_pairing: int
    agents: tuple[Standing, ...]
    records: tuple[GameRecord, ...]

    def to_dict(self) -> dict[str, Any]:
        """What `--json` prints."""
        keys = KEYS + RATING_KEYS if self.kind == "tournament" else KEYS
        return {
            "game": self.game,
            "seed": self.seed,
            "games": self.games,
            "games_per_pairing": self.games_per_pairing,
            "agents": [{key: getattr(agent, key) for key in keys} for agent in self.agents],
            "labels": [agent.label for agent in self.agents],
            "truncated": sum(record.truncated for record in self.records),
            "forfeits": [
                {"agent": agent.label, "reason": reason, "count": count}
                for agent in self.agents
                for reason, count in agent.forfeits.items()
            ],
        }

    def __repr__(self) -> str:
        tallies = ", ".join(f"{a.label} +{a.wins} ={a.draws} -{a.losses}" for a in self.agents)
        return f"<{self.kind} of {self.games} games of {self.game}: {tallies}>"


class Showing(NamedTuple):
    """How one agent did in one game, over all the seats that it held."""

    deal: int
    forfeited: bool
    place: float  # lower is better
    mean_return: float
    mean_score: float

    @property
    def rank(self) -> tuple[bool, float]:
        return self.forfeited, self.place


def standings(
    played: Mapping[Job, GameRecord], specs: Sequence[str], labels: Sequence[str]
) -> tuple[Standing, ...]:
    points = np.zeros((1 + max(job.deal for job in played), len(specs), len(specs)))
    tallies: list[Counter[str]] = [Counter() for _ in specs]
    forfeits: list[Counter[str]] = [Counter() for _ in specs]
    showings: list[list[Showing]] = [[] for _ in specs]
    for table in _tables(played):
        best = min(showing.rank for showing in table.values())
        leaders = [who for who, own in table.items() if own.rank == best and not own.forfeited]
        for who, own in table.items():
            tallies[who][
                "wins" if leaders == [who] else "draws" if who in leaders else "losses"
            ] += 1
            showings[who].append(own)
        for (who, own), (rival, other) in permutations(table.items(), 2):
            points[own.deal, who, rival] += (own.rank < other.rank) + (own.rank == other.rank) / 2
    for job, record in played.items():
        for forfeit in record.forfeits:
            forfeits[job.seating[forfeit.seat]][forfeit.reason] += 1
    rows = []
    for who, rating in enumerate(rate(points)):
        deals, _, _, returns, scores = np.array(showings[who], float).T
        rows.append(
            Standing(
                spec=specs[who],
                label=labels[who],
                wins=tallies[who]["wins"],
                draws=tallies[who]["draws"],
                losses=tallies[who]["losses"],
                mean_return=fmean(returns),
                mean_score=fmean(scores),
                return_margin=margin(returns, deals),
                score_margin=margin(scores, deals),
                **rating._asdict(),
                forfeits=dict(forfeits[who].most_common()),
            )
        )
    return tuple(rows)


def margin(values: Floats, deals: Floats) -> float | None:
    """Half the 95% interval of the mean, taking each deal as one observation."""
    errors = np.bincount(deals.astype(int), values - values.mean())
    if len(errors) < FEWEST_DEALS:
        return None
    freedom = len(errors) - 1
    student = 1.96 + 2.37 / freedom + 3.5 / freedom**2  # within 0.5% of the t quantile
    return student * math.sqrt((errors**2).sum() * len(errors) / freedom) / len(values)


def _tables(played: Mapping[Job, GameRecord]) -> list[dict[int, Showing]]:
    """Who is compared with whom: the agents of one game, or all who played one deal alone."""
    tables: dict[int, dict[int, Showing]] = defaultdict(dict)
    for job, record in played.items():
        alone = len(job.seating) == 1
        for who in dict.fromkeys(job.seating):
            seats = [seat for seat, sitter in enumerate(job.seating) if sitter == who]
            tables[job.deal if alone else job.number][who] = Showing(
                job.deal,
                any(forfeit.seat in seats for forfeit in record.forfeits),
                -record.returns[0] if alone else min(record.places[seat] for seat in seats),
                fmean(record.returns[seat] for seat in seats),
                fmean(record.scores[seat] for seat in seats),
            )
    return list(tables.values())
