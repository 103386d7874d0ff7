"""How engines reach a game, beneath the checks of `Game`, `State` and `View`.

Searches, environments, referees and learners use these functions, and no private attribute.
Compiled code calls the game through its `GameVTable` (`core/vtable.py`). Nothing here validates,
and a record that is handed out is the state's own: copy it before a kernel changes it.
"""

from typing import Any

from .core.contract import Rules
from .core.game import Game
from .core.history import History
from .core.options import Option
from .core.state import State
from .core.structure_arrays import StructureArrays
from .core.view import Clock, View
from .core.vtable import GameVTable, RepetitionHistory
from .registry import entry_of_game


def rules_of(game: Game) -> Rules[Any]:
    """The game's definition, with its options settled."""
    return game._rules


def vtable_of(game: Game) -> GameVTable:
    """The addresses of the game's kernels, which are compiled on the first call."""
    return game._rules.machine.vtable


def start_early(game: Game) -> bool:
    """Have states run a game's kernels as Python until they are compiled. True once they are.

    Only the games in the box are tested to play alike either way, so a user's own is left alone.
    """
    return bool(entry_of_game(game)) and game._rules.machine.start_early()


def options_of(game: Game) -> tuple[Option, ...]:
    """Every option that the game declares, `players` first."""
    return game._rules._all_options()


def record_type(game: Game) -> Any:
    return game._rules.kernels._record


def observation_type(game: Game) -> Any:
    return game._rules.kernels._observation


def structure_of(game: Game) -> StructureArrays | None:
    """What the game declares of its cells, checked and resolved. The arrays are shared."""
    return game._structure


def known_state(view: View) -> State:
    """The view as a state: the true one, or where there are secrets, one with them blanked."""
    return view._known


def with_clock(view: View, clock: Clock | None) -> View:
    return View._make(view._known, view.seat, clock)


def seat_history(view: View) -> History:
    """What the view's seat has been told."""
    return view._history


def concealed_view(
    game: Game, record: bytes, seat: int, history: History, clock: Clock | None
) -> View:
    """A view of a game with secrets, from the bytes of its concealed record."""
    return View._concealed(game, record, seat, history, clock)


def record_of(state: State) -> Any:
    return state._record


def repetition_history(state: State) -> RepetitionHistory:
    """A new copy of the keys of the positions that may still recur."""
    return state._repetition_history()


def packed_history(state: State) -> bytes:
    """The used part of the repetition history, as `make_state` takes it."""
    return state._keys


def make_state(
    game: Game, record: Any, history: bytes, parent: State | None = None, action: int = 0
) -> State:
    """A state that takes over a record, such as one that compiled code has played to."""
    return State._make(game, record, history, parent, action)


def parent_of(state: State) -> State | None:
    return state._parent


def last_action(state: State) -> int:
    """What led here from the parent."""
    return state._action


def line_to(state: State) -> list[State]:
    """Every state from the start to this one."""
    return state._line()


def read_actions(state: State, text: str, language: str) -> list[int]:
    """The actions that a typed move names. Raises `IllegalMove`."""
    return state._read(text, language)


def checked_action(state: State, action: object) -> int:
    """The action as an int. Raises `IllegalMove` unless it is legal."""
    return state._checked(action)


def play_unchecked(state: State, action: int) -> State:
    """The state after an action that is known to be legal."""
    return state._after(action)


def forget_actions(state: State) -> None:
    """Free the list of legal actions that a state keeps once it has been asked for."""
    state._legal = None
