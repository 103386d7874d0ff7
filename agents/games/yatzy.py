"""What an amateur expects of each box in Yatzy."""

from ...rules.games.yatzy.boxes import POINTS
from ...rules.games.yatzy.moves import fillable
from ...rules.kit import kernel
from ...rules.parts.sheet.pad import Pad
from .sheet_family import knowledge


@kernel
def open_to(s: Pad, dice: int) -> int:
    return fillable(s)


@kernel
def worth(s: Pad, dice: int, box: int) -> int:
    return int(POINTS[dice, box])


KNOWLEDGE = knowledge(open_to, worth, usual=[2, 5, 8, 11, 13, 16, 9, 15, 11, 9, 7, 9, 14, 22, 10])
