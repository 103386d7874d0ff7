"""What the figures cannot say, in plain words."""

from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise

import numpy as np

from ..rules.core.errors import listing
from .ratings import Ratings
from .tally import DRAWN, WON, Tally

NAMED = 4  # in one sentence


def caveats(tally: Tally, ratings: Ratings, finished: bool) -> Iterator[str]:
    plan, names = tally.plan, tally.plan.labels
    if not finished:
        yield "Not all the games have been played yet."
    elif not plan.solo and not tally.decided and plan.games % plan.table:
        yield (
            f"Seats were not shared evenly: make the games a multiple of {plan.table}"
            " to cancel their advantage."
        )
    if not tally.rows:
        return
    ranked: list[int] = np.argsort(-ratings.elo, kind="stable").tolist()
    kin = [tuple(other for other in ranked if ratings.related[who, other]) for who in ranked]
    families = list(dict.fromkeys(kin))
    if len(families) > 1:
        groups = (f"({listing((names[who] for who in each), NAMED)})" for each in families)
        yield (
            "These groups never met, even through others, so their ratings cannot be compared:"
            f" {listing(groups, NAMED)}."
        )
    pairs = [pair for family in families for pair in combinations(family, 2)]
    if strangers := [pair for pair in pairs if pair not in tally.meetings]:
        yield f"Never met, and so compared only through others: {_pairs(strangers, 'and', names)}."
    neighbours = [pair for family in families for pair in pairwise(family)]
    elo, margins = ratings.elo, ratings.gap_margins
    if close := [(a, b) for a, b in neighbours if elo[a] - elo[b] <= margins[a, b]]:
        yield f"These games cannot separate {_pairs(close, 'from', names)}: the gap may be luck."
    if above := [names[who] for family in families for who in _never_caught(tally, family)]:
        yield (
            f"No agent below {listing(above, NAMED)} took a point from it or from one above it:"
            " the true gap may be far wider than shown."
        )


def _pairs(pairs: Sequence[tuple[int, int]], link: str, names: Sequence[str]) -> str:
    shown = "; ".join(f"{names[a]} {link} {names[b]}" for a, b in pairs[:NAMED])
    more = len(pairs) - NAMED
    return shown + (f"; and {more} more pair{'s' * (more > 1)}" if more > 0 else "")


def _never_caught(tally: Tally, ranked: Sequence[int]) -> list[int]:
    """The agents below which there is a clean break."""
    place = {agent: index for index, agent in enumerate(ranked)}
    bridged = np.zeros(len(ranked), bool)
    for (agent, rival), results in tally.meetings.items():
        if agent in place and rival in place and (results[WON] or results[DRAWN]):
            bridged[place[rival] : place[agent]] = True
    return [agent for agent in ranked[:-1] if not bridged[place[agent]]]
