"""Each slot's legal actions as a list, padded with NO_ACTION to a whole number of blocks.

Loops of one fixed length become a few vector instructions, with no branch to guess wrong.
"""

from ...agents.stepper import NO_ACTION, ActionList
from ...rules.core.records import ITEMS, MAX_ACTIONS, Moves
from ...rules.jit import address, at, engine, kernel
from ...rules.jit.shorts import BLOCK, copy_padded, places_of
from ..arrays import Int8s, Rows, row_of


@kernel
def write_list(moves: Moves, out: int, size: int) -> None:
    """As many as fit in so many bytes."""
    for offset in range(0, size, 2 * BLOCK):
        copy_padded(out + offset, address(moves) + ITEMS + offset, moves.count - (offset >> 1))


@kernel
def is_listed(action: int, listed: int, size: int) -> bool:
    found = 0
    for offset in range(0, size, 2 * BLOCK):
        found |= places_of(listed + offset, action)
    return found != 0 and 0 <= action < MAX_ACTIONS


@kernel
def write_mask(moves: Moves, out: int) -> None:
    """Into a row of zeros."""
    for i in range(moves.count):
        at(Int8s, out).of[moves.items[i]] = 1


@engine
def write_masks(lists: Rows, masks: Rows, count: int) -> None:
    """Into rows of zeros."""
    for row in range(count):
        listed, mask = at(ActionList, row_of(lists, row)), at(Int8s, row_of(masks, row))
        for i in range(lists.stride // 2):
            if listed.actions[i] == NO_ACTION:
                break
            mask.of[listed.actions[i]] = 1
