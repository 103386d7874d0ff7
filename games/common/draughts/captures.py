"""The search for capturing sequences."""

from typing import Annotated

from ....rules.kit import Array, CoffretError, Record, clz, ctz, i8, i64, kernel, popcount
from .board import Board, empty, shifted

MAX_CAPTURES = 256


class Captures(Record):
    """Routes with the same ends that take the same pieces are one entry."""

    count: i64
    most: i64  # pieces taken, where only the largest captures are kept
    origins: Annotated[Array[i8], MAX_CAPTURES]
    targets: Annotated[Array[i8], MAX_CAPTURES]
    taken: Annotated[Array[i64], MAX_CAPTURES]


@kernel
def _keep(s: Board, out: Captures, origin: int, target: int, taken: int) -> None:
    size = popcount(taken) if s.international else 0
    if size < out.most:
        return
    if size > out.most:
        out.count, out.most = 0, size
    for i in range(out.count):
        if out.taken[i] == taken and out.origins[i] == origin and out.targets[i] == target:
            return
    if out.count == MAX_CAPTURES:
        raise CoffretError("this position has too many ways to capture: start from another")
    out.origins[out.count], out.targets[out.count], out.taken[out.count] = origin, target, taken
    out.count += 1


@kernel
def _landings(s: Board, origin: int, here: int, taken: int) -> int:
    """Of the short jumps from `here`, found without a branch."""
    free, prey, found = empty(s) | 1 << origin, s.pieces[1 - s.turn] & ~taken, 0
    any_way = s.kings >> origin & 1 | s.international
    for direction in range(4):
        victim = shifted(s, 1 << here, direction) & prey & -(any_way | (direction >> 1 == s.turn))
        found |= shifted(s, victim, direction)
    return found & free


@kernel
def _hop(s: Board, out: Captures, origin: int, here: int, taken: int) -> None:
    """The last way on, which is usually the only one, needs no recursion."""
    landings = _landings(s, origin, here, taken)
    while landings:
        landing = ctz(landings)
        then_taken, landings = taken | 1 << (here + landing >> 1), landings & landings - 1
        if landings:
            _hop(s, out, origin, landing, then_taken)
        else:
            here, taken = landing, then_taken
            landings = _landings(s, origin, here, taken)
    _keep(s, out, origin, here, taken)


@kernel
def _fly(s: Board, out: Captures, origin: int, here: int, taken: int) -> None:
    free, prey, finished = empty(s) | 1 << origin, s.pieces[1 - s.turn] & ~taken, True
    for direction in range(4):
        victim = shifted(s, 1 << here, direction)
        while victim & free:
            victim = shifted(s, victim, direction)
        landing = shifted(s, victim & prey, direction) & free
        while landing:
            finished = False
            _fly(s, out, origin, ctz(landing), taken | victim)
            landing = shifted(s, landing, direction) & free
    if finished:
        _keep(s, out, origin, here, taken)


@kernel
def find_captures(s: Board, out: Captures, origins: int) -> None:
    """Every way for these pieces to capture. What is taken blocks until the move ends."""
    out.count = out.most = 0
    while origins:
        origin = ctz(origins)
        if s.kings >> origin & s.international:
            _fly(s, out, origin, origin, 0)
        else:
            _hop(s, out, origin, origin, 0)
        origins &= origins - 1


@kernel
def rank_of(s: Board, found: Captures, i: int) -> int:
    """A capture's place among those with the same ends.

    Of two, the later takes the piece nearest the mover's own side that the other leaves.
    """
    rank = 0
    for j in range(found.count):
        if j != i and found.origins[j] == found.origins[i] and found.targets[j] == found.targets[i]:
            differing = found.taken[i] ^ found.taken[j]
            rank += found.taken[i] >> (ctz(differing) if s.turn else 63 - clz(differing)) & 1
    return rank
