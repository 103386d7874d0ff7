"""Generalised advantage estimation (Schulman et al., 2016) where seats take turns."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray


class Timeline(NamedTuple):
    """Who decided when, and what came of it. Every array begins [step, game]."""

    seats: NDArray[np.int64]
    turns: NDArray[np.int64]
    values: NDArray[np.float32]  # to the seat that decided
    rewards: NDArray[np.float32]  # [step, game, seat], up to the game's next decision
    ended: NDArray[np.bool_]


def advantages(
    line: Timeline, discount: float, trace: float
) -> tuple[NDArray[np.float32], NDArray[np.bool_]]:
    """Each decision's advantage, and whether it is known.

    A decision is followed by the same seat's next one, however many others come between, and
    earns all that the seat gains meanwhile. Only a new turn is discounted, so a turn of many
    actions costs no more than a turn of one. A seat's last decision in an unfinished game has no
    successor: it is unknown, and only lends its value to those before it.
    """
    steps, games, players = line.rewards.shape
    result = np.zeros((steps, games), np.float32)
    known = np.zeros((steps, games), np.bool_)

    # Per game and seat, about that seat's next decision.
    gained, value, advantage, turn = np.zeros((4, games, players))
    followed = np.zeros((games, players), np.bool_)
    for t in reversed(range(steps)):
        over = line.ended[t]
        gained[over] = value[over] = advantage[over] = 0
        followed[over] = True
        gained += line.rewards[t]

        mover = np.arange(games), line.seats[t]
        decay = np.where(turn[mover] == line.turns[t], 1.0, discount)
        target = gained[mover] + decay * (value[mover] + trace * advantage[mover])
        known[t] = followed[mover]
        result[t] = np.where(known[t], target - line.values[t], 0)

        gained[mover], value[mover], advantage[mover] = 0, line.values[t], result[t]
        turn[mover], followed[mover] = line.turns[t], True
    return result, known
