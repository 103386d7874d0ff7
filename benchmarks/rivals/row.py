"""One measurement of an opponent's strength."""

import math
from dataclasses import dataclass, replace

import numpy as np


@dataclass(frozen=True)
class Row:
    game: str
    agent: str
    against: str
    measure: str
    """Such as "score, %" or "mean loss a move"."""
    value: float | None = None
    """None if it could not be measured; `note` then says why."""
    low: float | None = None  # of the 95% interval
    high: float | None = None
    sample: str = ""
    """Such as "200 games"."""
    note: str = ""

    def differs_from(self, other: "Row") -> bool:
        """Whether the gap is wider than its own 95% margin."""
        if self.low is None or other.low is None:
            return False
        lower, upper = sorted((self, other), key=lambda row: row.value)
        margin = math.hypot(lower.high - lower.value, upper.value - upper.low)
        return upper.value - lower.value > margin


def as_score(row: Row, mean_return: float, margin: float | None, games: int, seats: int = 2) -> Row:
    """With no spread to go by, the margin is the rule of three, on groups of games."""
    score, half = 50 + 50 * mean_return, 50 * (margin or 6 * seats / games)
    row = replace(row, measure="score, %", value=score, sample=f"{games:,} games")
    return replace(row, low=max(score - half, 0), high=min(score + half, 100))


def scored(row: Row, mean_return: float, margin: float | None, counts: list[int]) -> Row:
    row = as_score(row, mean_return, margin, sum(counts))
    return replace(row, sample="{} games: +{} ={} -{}".format(sum(counts), *counts))


def averaged(row: Row, values, sample: str) -> Row:
    mean, margin = float(np.mean(values)), 1.96 * np.std(values, ddof=1) / math.sqrt(len(values))
    return replace(
        row, value=mean, low=float(mean - margin), high=float(mean + margin), sample=sample
    )
