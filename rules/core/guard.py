"""Stops a game that lists no action, or an id out of range: engines would hang or corrupt memory.

`State` checks every game. Engines check only a user's own, since the built-in ones are tested.
"""

from collections.abc import Callable
from typing import Any

from ..jit import kernel, parameters
from .errors import BrokenGame
from .records import Moves

_SEE = ": coffret.rules.check(game) looks for the position"
_STUCK = "the game has no legal action, yet never called finish"
_STUCK_SOMEWHERE = _STUCK + _SEE
_STRAY_SOMEWHERE = "the game lists an action that is not from 0 to num_actions - 1" + _SEE


def fault_in(actions: list[int], limit: int | None) -> str | None:
    """What is wrong with a live state's actions, given ascending. Chance's have no limit."""
    if not actions:
        return _STUCK
    if limit is None or 0 <= actions[0] <= actions[-1] < limit:
        return None
    stray = actions[0] if actions[0] < 0 else actions[-1]
    return f"the game lists action {stray}, but num_actions allows only 0 to {limit - 1}"


def guarded(legal: Callable[[Any, Moves], None], limit: int) -> Callable[[Any, Moves], None]:
    """The same test, for compiled engines."""

    def guarded_legal(s: Any, out: Moves) -> None:
        legal(s, out)
        if out.count == 0:
            raise BrokenGame(_STUCK_SOMEWHERE)
        for i in range(out.count):
            if not 0 <= out.items[i] < limit:
                raise BrokenGame(_STRAY_SOMEWHERE)

    guarded_legal.__annotations__["s"] = parameters(legal)[0]
    return kernel(guarded_legal)
