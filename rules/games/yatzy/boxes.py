"""The fifteen boxes, and what any five dice score in each."""

import numpy as np

from ...parts.dice import FACES, FULL

NAMES = (
    "ones", "twos", "threes", "fours", "fives", "sixes",
    "pair", "two pairs", "three of a kind", "four of a kind",
    "small straight", "large straight", "full house", "chance", "yatzy",
)  # fmt: skip
BOXES, UPPER = len(NAMES), 6
BONUS, THRESHOLD, FORCED_THRESHOLD = 50, 63, 42


def _points(dice: tuple[int, ...]) -> list[int]:
    def alike(count: int) -> list[int]:
        return [face for face in range(6, 0, -1) if dice.count(face) >= count]

    pairs = alike(2)
    return [
        *(face * dice.count(face) for face in range(1, 7)),
        2 * sum(pairs[:1]),
        2 * sum(pairs) * (len(pairs) == 2),
        3 * sum(alike(3)),
        4 * sum(alike(4)),
        15 * (dice == (1, 2, 3, 4, 5)),
        20 * (dice == (2, 3, 4, 5, 6)),
        sum(dice) * (len(pairs) == 2 and bool(alike(3))),
        sum(dice),
        50 * bool(alike(5)),
    ]


# By hand, then box. Fewer than five dice score nothing.
POINTS = np.array([[0] * BOXES] * FULL + [_points(dice) for dice in FACES[FULL:]], np.int8)
BEST = POINTS.max(axis=0)
MAXIMUM = int(BEST.sum()) + BONUS
