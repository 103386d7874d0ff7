"""Joint Bradley-Terry ratings on the Elo scale, with intervals that resample whole deals."""

import math
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.float64]

ELO = 400 / math.log(10)
PRIOR = 0.5  # each pair is credited with one drawn game, which keeps 10-0 finite
LEAST_PRIOR = 1e-3
RESAMPLES = 2000
BATCH = 100


class Rating(NamedTuple):
    rating: float
    low: float
    high: float


def rate(points: Floats) -> list[Rating]:
    """Ratings that average 0, and their 95% intervals.

    `points[d, i, j]` is what agent i took from j on deal d: 1 a win, 1/2 a draw. Games on one
    deal share their luck, so they get one weight in the Bayesian bootstrap (Rubin, 1981).
    """
    agents = points.shape[1]
    rivals = 1 - np.eye(agents)
    best = _fit(points.sum(axis=0)[None] + PRIOR * rivals, np.zeros(agents))[0]
    # Deals that went alike are weighted together: a sum of exponentials is a gamma.
    kinds, counts = np.unique(points, axis=0, return_counts=True)
    rng, fits = np.random.default_rng(0), []
    for _ in range(RESAMPLES // BATCH):
        prior = np.maximum(rng.gamma(PRIOR, size=(BATCH, agents, agents)), LEAST_PRIOR)
        taken = np.tensordot(rng.gamma(counts, size=(BATCH, len(counts))), kinds, axes=1)
        fits.append(_fit(taken + prior * rivals, best))
    low, high = np.quantile(np.concatenate(fits), [0.025, 0.975], axis=0)
    table = ELO * np.stack([best, np.minimum(low, best), np.maximum(high, best)], axis=1)
    return [Rating(*row) for row in table.tolist()]


def _fit(points: Floats, guess: Floats) -> Floats:
    """The likeliest strengths for each of a batch of cross-tables, by Newton's method."""
    games, eye = points + points.swapaxes(1, 2), np.eye(len(guess))
    strengths = np.tile(guess, (len(points), 1))
    for _ in range(100):
        expected = (1 + np.tanh((strengths[:, :, None] - strengths[:, None, :]) / 2)) / 2
        slope = (points - games * expected).sum(axis=2, keepdims=True)
        weights = games * expected * (1 - expected)
        # Only differences matter; the added 1 pins the mean at 0.
        curvature = eye * weights.sum(axis=2, keepdims=True) - weights + 1
        step = np.linalg.solve(curvature, slope)[:, :, 0]
        spread = np.ptp(step, axis=1, keepdims=True)
        strengths += step / np.maximum(spread, 1)  # a long step could overshoot
        if spread.max() < 1e-7:
            break
    return strengths
