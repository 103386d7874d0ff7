"""What an amateur expects of each box in Yahtzee."""

from ...rules.games.yahtzee.boxes import EXTRA
from ...rules.games.yahtzee.moves import earns_extra, fillable, points
from ...rules.kit import kernel
from ...rules.parts.sheet.pad import Pad
from .sheet_family import knowledge


@kernel
def worth(s: Pad, dice: int, box: int) -> int:
    return points(s, dice, box) + EXTRA * earns_extra(s, dice)


KNOWLEDGE = knowledge(fillable, worth, usual=[2, 5, 8, 11, 13, 16, 18, 11, 16, 23, 22, 13, 22])
