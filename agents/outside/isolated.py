"""Any agent in a process of its own, which is given its views and seeds and nothing else.

We send pickles to `host.py`; it answers in JSON, so that nothing of its making is unpickled.
"""

import base64
import json
import pickle
import sys
from typing import Any

import numpy as np

from ...rules import CoffretError, Game, State, View, load
from ...rules.core.errors import quoted
from ..factory import label_of
from .child import AgentFault, Child
from .process import TIMEOUT, TO_PREPARE, Mistake, Outside


class Isolated(Outside):
    def __init__(self, spec: str, game: Game | str, timeout: float = TIMEOUT) -> None:
        self._spec = spec
        super().__init__(load(game), "the agent", timeout)

    def _launch(self) -> Child:
        host = [sys.executable, "-u", "-P", "-m", f"{__package__}.host"]
        # On Windows a pipe gets the local code page, in which printing a view would raise.
        return Child(host, variables={"PYTHONIOENCODING": "utf-8"}, echo=True)

    def _greet(self, child: Child) -> None:
        self._sent: State | None = None
        child.allow(TO_PREPARE, " on starting")
        try:
            _ask(child, "start", self._spec, self._game.spec, sys.path)
        except Mistake as error:  # in the spec, most likely
            raise CoffretError(str(error).removeprefix("raised CoffretError: ")) from None
        except AgentFault as error:
            raise CoffretError(f"{label_of(self._spec)} {error}") from None

    def _reset(self, child: Child) -> None:
        _ask(child, "new_game")

    def _choose(self, child: Child, view: View, rng: np.random.Generator) -> int:
        seed, played = int(rng.integers(1 << 63)), self._played_since(view._known)
        self._sent = view._known
        if played is None:
            action = _ask(child, "choose", view, seed)
        else:
            action = _ask(child, "choose_after", played, view.seat, view.clock, seed)
        if type(action) is not int or action not in view.legal_actions():
            raise AgentFault(f"answered {quoted(action)}, which is not a legal action")
        return action

    def _played_since(self, state: State) -> list[int] | None:
        """The actions since its last view, which spare it a replay; None if there are secrets."""
        actions: list[int] = []
        while not self._game.has_secrets and state._parent is not None:
            actions.append(state._action)
            if (state := state._parent) is self._sent:
                return actions[::-1]
        return None


def _ask(child: Child, *request: Any) -> object:
    child.send(base64.b64encode(pickle.dumps(request)).decode())
    line = child.receive()
    try:
        answered, value = json.loads(line[:2000])
    except (ValueError, TypeError, RecursionError):
        raise AgentFault(f"answered nonsense: {quoted(line)}") from None
    if not answered:
        raise Mistake("".join(filter(str.isprintable, str(value))))
    return value
