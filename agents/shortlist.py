"""Shortlists: a game's sensible actions, each described in a few numbers that a network rates.

One small network then serves every card and suit, and learns far sooner than one with an output
per action. A game's `GameAI` names a kernel `describe(s, moves, out)`, which reads the mover's
concealed record, drops from `moves` those that are not worth a thought, and fills `out`: a record
of a `situation`, an `average` candidate (left to `write_shortlist`) and the `candidates`.
"""

from dataclasses import replace

import numpy as np

from ..models.forward import FLOAT, Floats, floats_from
from ..models.model import Kind, Layer, Model
from ..rules import Game
from ..rules.core.records import Moves
from ..rules.jit import (
    Record,
    address,
    call,
    copy_bytes,
    entry_of,
    i64,
    kernel,
    parameters,
    zero_bytes,
)
from .plugins import ai_of

MAX_CANDIDATES = 16
CONTRAST = 3.0  # candidates differ little, and small inputs are slow to learn from


class Shortlist(Record):
    """Sizes count floats."""

    describe: i64
    shared: i64  # the situation and the average candidate
    each: i64


def shortlist_of(game: Game) -> Shortlist | None:
    if (ai := ai_of(game)) is None or ai.shortlist is None:
        return None
    describe = ai.shortlist()
    features = parameters(describe)[2]
    shared, each = features.candidates.offset // FLOAT, features.average.size // FLOAT
    return Shortlist(describe=entry_of(describe), shared=shared, each=each)


def inputs_read(game: Game, count: int) -> list[int] | None:
    """Which of today's inputs a network reads that has so many, if it fits the shortlist."""
    ai, shortlist = ai_of(game), shortlist_of(game)
    if ai is None or shortlist is None:
        return None
    situation = shortlist.shared - shortlist.each
    for each in (shortlist.each, *ai.former_candidate_sizes):
        if count == situation + 2 * each:
            return [*range(situation + each), *range(shortlist.shared, shortlist.shared + each)]
    return None


def shortlist_for(game: Game, model: Model) -> tuple[Shortlist, Model] | None:
    """If the model reads the game's shortlist: that, and the model with any later features at 0."""
    shortlist = shortlist_of(game) if model.kind is Kind.SHORTLIST else None
    if shortlist is None or (places := inputs_read(game, model.sizes[0])) is None:
        return None
    (narrow, bias), *later = model.layers
    weight = np.zeros((len(bias), shortlist.shared + shortlist.each), np.float32)
    weight[:, places] = narrow
    return shortlist, replace(model, layers=[Layer(weight, bias), *later])


def row_size(shortlist: Shortlist) -> int:
    return shortlist.shared + MAX_CANDIDATES * shortlist.each


@kernel
def _candidate(shortlist: Shortlist, row: int, index: int) -> Floats:
    """The average lies just before the first, at -1."""
    return floats_from(row, shortlist.shared + index * shortlist.each)


@kernel
def write_shortlist(shortlist: Shortlist, known: int, moves: Moves, row: int) -> None:
    """Shorten `moves`, and write how each differs from their average."""
    zero_bytes(row, FLOAT * (shortlist.shared + MAX_CANDIDATES * shortlist.each))
    call(shortlist.describe, known, address(moves), row)
    moves.count = max(moves.count, 1)  # a search may have struck out all that were worth keeping
    for j in range(shortlist.each):
        total = 0.0
        for i in range(moves.count):
            total += _candidate(shortlist, row, i).of[j]
        _candidate(shortlist, row, -1).of[j] = mean = total / moves.count
        for i in range(moves.count):
            candidate = _candidate(shortlist, row, i)
            candidate.of[j] = CONTRAST * (candidate.of[j] - mean)


@kernel
def bring_forward(shortlist: Shortlist, row: int, index: int) -> None:
    """Copy a candidate over the first, so that the row begins with the network's inputs for it."""
    first, candidate = _candidate(shortlist, row, 0), _candidate(shortlist, row, index)
    copy_bytes(address(first), address(candidate), FLOAT * shortlist.each)
