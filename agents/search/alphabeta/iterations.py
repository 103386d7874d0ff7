"""Iterative deepening as Python follows it: the best line, or the best few, after each depth."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import Any

from ....rules.core.machine import invoke
from ....rules.jit import address
from .frames import NULL_MOVE
from .hooks import VALUE_DECISIVE, VALUE_WIN


@dataclass(frozen=True)
class Progress:
    """A line of the search so far, after a whole depth."""

    depth: int
    value: int  # to the mover, in hundredths of a man or a pawn
    nodes: int
    line: tuple[int, ...]  # the actions expected, the best first
    rank: int = 1  # among the lines of its depth

    @property
    def mate(self) -> int | None:
        """The actions to a forced end, negative if the mover loses."""
        if abs(self.value) < VALUE_DECISIVE:
            return None
        return VALUE_WIN - self.value if self.value > 0 else -VALUE_WIN - self.value


def best_line(w: Any) -> Iterator[list[Progress]]:
    """For a worker whose search has been started."""
    searching = True
    while searching:
        searching = bool(invoke(w.deepen, address(w)))
        if not w.aborted:
            yield [_progress(w)]


def best_lines(w: Any, count: int, also: Collection[int]) -> Iterator[list[Progress]]:
    """MultiPV: each line is the best among the actions that begin no line before it."""
    root = w.frames[0]
    actions, depth, searching = root.moves.items[: root.moves.count], 0, True
    lines: list[Progress] = []
    excluded = root.excluded_move
    while searching and not w.aborted:
        found: list[Progress] = []
        left, depth, searching = list(actions), depth + 1, False
        while left:
            # An exclusion keeps the value of a part of the moves out of the tables.
            root.excluded_move = NULL_MOVE if found else excluded
            earlier = next((each for each in lines if each.line[0] in left), None)
            root.pv[0], w.best_value = (earlier.line[0], earlier.value) if earlier else (left[0], 0)
            # A lone action is listed twice, or it would be searched deeper, as a forced one is.
            listed = left * 2 if len(left) == 1 < len(actions) else left
            root.moves.count, root.moves.items[: len(listed)] = len(listed), listed
            w.root_depth = depth - 1
            searching |= bool(invoke(w.deepen, address(w)))
            if w.aborted:
                break
            found.append(_progress(w))
            left.remove(root.pv[0])
            if len(found) >= count:
                left = [action for action in left if action in also]
        if not (w.aborted and lines):
            ranked = enumerate(sorted(found, key=lambda each: -each.value), 1)
            lines = [Progress(depth, each.value, w.nodes, each.line, rank) for rank, each in ranked]
        if lines:
            root.pv[0] = lines[0].line[0]
        if lines and lines[0].depth == depth:
            yield lines


def _progress(w: Any) -> Progress:
    root = w.frames[0]
    return Progress(w.root_depth, w.best_value, w.nodes, tuple(root.pv[: root.pv_length]))
