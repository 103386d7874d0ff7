"""The step from one frame to the next."""

from ....rules.core.random import mix
from ....rules.core.records import OVER, Scores
from ....rules.core.vtable import position_key, write_returns
from ....rules.jit import address, call, copy_bytes, kernel, prefetch, scratch
from .frames import NO_MOVE, NULL_MOVE, Frame, SearchWorker, child_of, state_of, worker_of
from .hooks import VALUE_INFINITE, VALUE_NONE, VALUE_WIN
from .tt import tt_slot, value_from_tt

FIRST_DEPTH_NODES = 20_000  # allowed for depth 1, however small the budget


@kernel
def is_repetition(w: SearchWorker, child: Frame) -> bool:
    """A position met twice within the search could be met again, so it counts as drawn."""
    seen, last = 1, child.key_count - 1
    for i in range(max(0, last - state_of(child).quiet) if w.game.repetitions else last, last):
        if w.keys[i] == child.key:
            seen += w.game.repetitions if i >= w.frames[0].key_count else 1
            if seen >= w.game.repetitions:
                return True
    return False


@kernel
def do_move(here: Frame, action: int) -> int:
    """Play into the next frame. Returns the mover's value if that settles it, else VALUE_NONE."""
    w, child = worker_of(here), child_of(here)
    state, seat = address(child), state_of(here).mover
    child.piece_to = action
    if w.key_after and action != NULL_MOVE:  # the table's entry arrives while the move is made
        prefetch(address(tt_slot(w, call(w.key_after, address(here), action))))
    if w.piece_to and action != NULL_MOVE:
        child.piece_to = call(w.piece_to, address(here), action)
    copy_bytes(state, address(here), w.game.size)
    if action != NULL_MOVE:
        call(w.game.apply, state, action)
    elif not call(w.null_move, state):
        return -VALUE_INFINITE
    w.nodes += 1
    if (w.nodes >= w.limits.nodes or w.stop) and (w.root_depth > 1 or w.nodes > FIRST_DEPTH_NODES):
        w.aborted = 1
    s = state_of(child)
    child.pv_length = 0
    if s.mover == OVER:
        returns = scratch(Scores)
        write_returns(w.game, state, returns)
        return (VALUE_WIN - child.ply) * (1 * (returns.of[seat] > 0) - 1 * (returns.of[seat] < 0))
    child.key = position_key(w.game, state)
    if not w.key_after:
        prefetch(address(tt_slot(w, child.key)))
    child.key_count, child.reduction = here.key_count, 0
    if not s.mid_turn:
        w.keys[here.key_count] = child.key
        child.key_count += 1
        if (w.game.draw_rule and call(w.game.draw_rule, state)) or is_repetition(w, child):
            return 0
        if w.limits.tablebase:
            solved = call(w.probe_tablebase, state, w.limits.tablebase)
            if solved != VALUE_NONE:
                return value_from_tt(solved, child.ply) * (1 if s.mover == seat else -1)
    child.tactical_state = call(w.tactical_state, state) if w.tactical_state else 0
    child.last_action, child.excluded_move = action, NO_MOVE
    child.counter_base = mix(2 * child.piece_to + seat) >> 8
    child.follow_up_base = here.counter_base >> 24
    return VALUE_NONE


@kernel
def search_child(here: Frame, depth: int, alpha: int, beta: int) -> int:
    """Search the frame that `do_move` filled. The window and the value are those of `here`."""
    w, child = worker_of(here), child_of(here)
    if w.aborted:
        return 0
    search = w.search if depth > 0 else w.qsearch
    if state_of(child).mover == state_of(here).mover:
        return call(search, address(child), depth, alpha, beta)
    return -call(search, address(child), depth, -beta, -alpha)


@kernel
def update_pv(here: Frame, action: int) -> None:
    """Make the action, and the line found after it, this frame's best."""
    child = child_of(here)
    here.pv[0], here.pv_length = action, child.pv_length + 1
    for i in range(child.pv_length):
        here.pv[i + 1] = child.pv[i]
