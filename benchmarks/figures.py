"""How the benchmarks print what they measure."""

import numpy as np


def summary(values, digits=0):
    """The mean, and its 95% bootstrap interval."""
    means = np.random.default_rng(0).choice(values, (2000, len(values))).mean(axis=1)
    low, high = np.percentile(means, [2.5, 97.5])
    return f"{np.mean(values):,.{digits}f} ({low:,.{digits}f}-{high:,.{digits}f})"


def heading(*columns):
    print(f"\n| {' | '.join(columns)} |\n{'|---' * len(columns)}|")
