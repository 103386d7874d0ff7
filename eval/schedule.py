"""Who sits where, over which dice or opening. A job needs nothing from any other."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..rules import OVER, Game
from .seeds import derive

OPENING_TURNS = 2  # per seat
OPENING_TRIES = 20


class Job(NamedTuple):
    number: int
    deal: int  # jobs with the same deal share their dice, cards or opening
    seating: tuple[int, ...]  # per seat, the agent's rank on the list of entrants


@dataclass(frozen=True)
class Schedule:
    """Each group of agents plays `games` games. At a one-seat game each member plays them all."""

    seats: int
    groups: tuple[tuple[int, ...], ...]
    games: int

    @property
    def size(self) -> int:
        return self.games * sum(len(group) if self.seats == 1 else 1 for group in self.groups)

    def __iter__(self) -> Iterator[Job]:
        for number, (deal, seating) in enumerate(self._seatings()):
            yield Job(number, deal, seating)

    def _seatings(self) -> Iterator[tuple[int, tuple[int, ...]]]:
        for game in range(self.games):
            for group in self.groups:
                if self.seats == 1:
                    yield from ((game, (agent,)) for agent in group)
                else:
                    deal, shift = divmod(game, len(group))
                    yield deal, tuple(group[(s + shift) % len(group)] for s in range(self.seats))


def opening(game: Game, seed: int) -> list[int]:
    """A few random turns that leave the game alive, so that deterministic agents vary."""
    if game.has_chance:
        return []
    rng = np.random.default_rng(derive(seed, "opening"))
    for turns in range(OPENING_TURNS * game.players, 0, -1):
        for _ in range(OPENING_TRIES):
            state, actions, left = game.start(), [], turns
            while left and state.mover != OVER:
                legal = state.legal_actions()
                actions.append(legal[rng.integers(len(legal))])
                state = state.play(actions[-1])
                left -= not state.mid_turn
            if state.mover != OVER:
                return actions
    return []
