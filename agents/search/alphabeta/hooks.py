"""What a game can tell the search. All of it is asked only about live states."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Generic

import numpy as np
from numpy.typing import NDArray

from ....rules import Game
from ....rules.core.kernels import S
from ....rules.kit import Moves, Record, i64
from ...signatures import require_signatures
from .features import FeatureSet

VALUE_WIN = 30_000  # less the actions that it takes
VALUE_DECISIVE = VALUE_WIN - 256  # from here up, a value is a forced win
VALUE_INFINITE = VALUE_WIN + 1
VALUE_NONE = VALUE_WIN + 2
MAX_EVAL = 20_000

QUIET = 0
FORCING = 1  # an evaluation would mislead: a check, a capture to make, a turn half played
THREATENED = 2  # a capture looms: worth one more ply at the depth limit


class Pruning(Record):
    """How boldly the search may skip lines. Margins are per ply left; 0 turns a method off."""

    lmr_percent: i64  # late move reductions, in percent of the usual
    reverse_futility_margin: i64  # an evaluation so far above beta is believed
    futility_margin: i64  # so far below alpha, quiet moves are skipped; as are very late ones
    probcut_margin: i64  # a shallow search so far above beta is believed
    singular_margin: i64  # a move so far ahead of all others is searched deeper
    razor_margin: i64  # so far below alpha, only the captures that could make it up are tried
    double_extension_margin: i64  # a singular move so much further ahead gains a second ply
    negative_extensions: i64  # 1 to cut more plies from a TT move that proves not to be singular
    deeper_margin: i64  # a reduced move so far above alpha is searched again a ply deeper
    hindsight_margin: i64  # a reduced move that cost its player so much loses another ply
    threat_margin: i64  # so far above beta, a THREATENED mover stands pat all the same
    wide: i64  # 1 for dozens of moves a turn: histories learn faster, and reductions begin sooner
    sacrifices: i64  # 1 where most forcing moves only give a man away, and deserve no extra depth
    sacrifice_reduction: i64  # the half plies that such a move loses when it is tried late


def default_pruning() -> Pruning:
    return Pruning(lmr_percent=60)


@dataclass(frozen=True)
class LargeTable:
    """More solved positions, which take so long that they wait for `coffret tablebase`."""

    name: str
    """Of its file, so it must change whenever the table's layout does."""
    solve: Callable[[Game, Callable[[float], object]], NDArray[np.int8]]
    """It tells its second argument, every second or so, the share that is done."""


@dataclass(frozen=True)
class Tablebase(Generic[S]):
    """Solved positions."""

    solve: Callable[[Game], NDArray[np.int8]]
    probe: Callable[[S, int], int]
    """Between turns, given the table's address: the mover's exact value, or VALUE_NONE."""
    large: LargeTable | None = None
    """A table that the same `probe` reads."""

    def __post_init__(self) -> None:
        require_signatures(self, {"probe": [int, int]})


@dataclass(frozen=True)
class MinimaxHooks(Generic[S]):
    """The kernels that `minimax` calls. Only `evaluate` is needed.

    A "capture" is any action that changes the material, such as a promotion.
    """

    evaluate: Callable[[S], int]
    """The position's worth to its mover, 100 being a man or a pawn, within MAX_EVAL."""
    capture_score: Callable[[S, int], int] | None = None
    """From 1 to 100,000 for a legal capture, the most promising highest; otherwise 0. Captures
    are searched first, and beyond the depth limit."""
    tactical_state: Callable[[S], int] | None = None
    """QUIET, FORCING or THREATENED."""
    captures: Callable[[S, Moves], None] | None = None
    """Unless the state is FORCING, a short list that holds the captures worth a search."""
    see_ge: Callable[[S, int, int], int] | None = None
    """Static exchange evaluation: 1 if an action wins at least so much, after the recaptures."""
    gives_check: Callable[[S, int], int] | None = None
    """1 for an action that plainly leaves the rival in a FORCING state. It is seldom skipped."""
    null_move: Callable[[S], int] | None = None
    """Give the rival the move and return 1; or return 0 where zugzwang is likely."""
    piece_to: Callable[[S, int], int] | None = None
    """A small number that like actions share, such as a piece and its destination, under which
    the continuation history rates them. It is negative for captures."""
    key_after: Callable[[S, int], int] | None = None
    """A quick guess at the position's key after an action, to prefetch its TT entry."""
    correction_keys: Callable[[S], int] | None = None
    """Four hashes of 16 bits for the correction history, each of the mover and of some lasting
    part of the position. The search mixes the last two moves into the lowest."""
    pruning: Pruning = field(default_factory=default_pruning)
    features: FeatureSet[S] | None = None
    """With these, a trained network can take the place of `evaluate`."""
    tablebase: Tablebase[S] | None = None
    obscurity: Callable[[S, int], int] | None = None
    """From 0 to 100, how easily a person overlooks an action, such as a long or backward one."""
    is_won: Callable[[S], int] | None = None
    """1 where the mover needs only technique to win. A search with oversights then makes none."""

    def __post_init__(self) -> None:
        require_signatures(self, _SIGNATURES)
        if self.pruning.razor_margin and not (self.see_ge and self.gives_check):
            raise TypeError("razor_margin needs see_ge and gives_check")


_SIGNATURES: dict[str, list[type | None]] = {
    **{name: [int] for name in ("evaluate", "tactical_state", "null_move", "correction_keys")},
    **{name: [int, int] for name in ("capture_score", "gives_check", "piece_to", "key_after")},
    "is_won": [int],
    "obscurity": [int, int],
    "captures": [Moves, None],
    "see_ge": [int, int, int],
}
