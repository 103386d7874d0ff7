"""Pruning, reductions and extensions: which lines to skip, to shorten or to lengthen."""

import numpy as np

from ....rules.jit import address, call, kernel
from .frames import NO_MOVE, NULL_MOVE, Frame, SearchWorker, child_of, parent_of, state_of
from .history import MAX_HISTORY_SCORE
from .hooks import FORCING, VALUE_DECISIVE, VALUE_INFINITE, VALUE_NONE
from .movepick import KILLER, MAX_QUIET_SCORE, skip_quiet_moves
from .moves import search_child
from .tt import BOUND_LOWER

PRUNING_DEPTH = 8  # from this depth on, evaluations and exchanges no longer prune
SINGULAR_DEPTH = 6
LATE_CAPTURE = 3
HISTORY_MARGIN = 2000  # the history below which a quiet move is skipped, for each ply left
HISTORY_WORTH = 40  # to futility pruning, of the highest score in one history
SEE_MARGIN = 70  # the material that a move may give up, for each ply left

# In sixteenths of a ply, by the depth left and the moves already tried.
_LOGS = np.log(np.arange(64).clip(1))
REDUCTIONS = (16 * (0.8 + np.outer(_LOGS, _LOGS) / 2.3)).astype(np.int16)


@kernel
def null_move_search(w: SearchWorker, here: Frame, depth: int, beta: int, estimate: int) -> int:
    """If even a second move running does not help the rival, no move of ours will."""
    value = call(w.do_move, address(here), NULL_MOVE)
    if value != VALUE_NONE:
        return value
    lead = (estimate - beta) // (2 * w.limits.pruning.reverse_futility_margin)
    reduction = 4 + depth // 4 + min(lead, 3)
    child_of(here).cut_node = 0
    return search_child(here, max(depth - reduction, 0), beta - 1, beta)


@kernel
def probcut(w: SearchWorker, here: Frame, depth: int, beta: int) -> int:
    """A lower bound if a shallow search beats beta by a margin; else VALUE_NONE."""
    margin = w.limits.pruning.probcut_margin * depth
    shallow = max((4 - w.limits.pruning.sacrifices) * depth // 10, 1)
    value = call(w.search, address(here), shallow, beta + margin - 1, beta + margin)
    if value < beta + margin:
        return VALUE_NONE
    return value - margin if value < VALUE_DECISIVE else value


@kernel
def singular_extension(w: SearchWorker, here: Frame, depth: int, beta: int) -> int:
    """Plies to add for the TT move if no other comes near, or to take if others do."""
    tt, pruning = here.tt, w.limits.pruning
    trusted = tt.bound & BOUND_LOWER and tt.depth >= depth - 3 and abs(tt.value) < VALUE_DECISIVE
    if depth < SINGULAR_DEPTH - pruning.wide or not trusted or tt.action == NO_MOVE:
        return 0
    singular_beta = tt.value - pruning.singular_margin * depth
    here.excluded_move = tt.action
    others = call(w.search, address(here), (depth - 1) // 2, singular_beta - 1, singular_beta)
    here.excluded_move = NO_MOVE
    if others < singular_beta:
        margin = pruning.double_extension_margin
        return 1 + (margin != 0 and others < singular_beta - margin and here.ply < w.root_depth)
    if pruning.negative_extensions and others >= beta:
        return -3
    return -1 if tt.value >= beta or (pruning.negative_extensions and here.cut_node) else 0


@kernel
def prunes_move(
    w: SearchWorker, here: Frame, index: int, depth: int, alpha: int, improving: int
) -> bool:
    """Futility, history, move count and SEE pruning. The first three drop later quiet moves too."""
    action, score = here.moves.items[index], here.scores[index]
    if here.tactical_state == FORCING or depth >= PRUNING_DEPTH or score >= KILLER:
        return False
    if w.gives_check and call(w.gives_check, address(here), action):
        depth *= 4
    elif abs(score) < MAX_QUIET_SCORE:
        lmr_depth = max(depth - (int(REDUCTIONS[depth, min(index, 63)]) >> 4), 0)
        hope = w.limits.pruning.futility_margin * (lmr_depth + 2)
        futile = here.static_eval + hope + HISTORY_WORTH * score // MAX_HISTORY_SCORE <= alpha
        late = index * (2 - improving) >= 4 + depth * depth
        if futile or score < -HISTORY_MARGIN * depth or late:
            skip_quiet_moves(w, here, index + 1)
            return True
        depth = lmr_depth
    return w.see_ge != 0 and not call(w.see_ge, address(here), action, -SEE_MARGIN * depth)


@kernel
def prunes_capture(w: SearchWorker, here: Frame, index: int, deficit: int) -> bool:
    """Delta pruning: whether a capture in `qsearch` comes too late, or wins too little."""
    action, margin = here.moves.items[index], w.limits.pruning.razor_margin
    deficit -= margin
    if not margin or (deficit < 0 and index < LATE_CAPTURE):
        return False
    if call(w.gives_check, address(here), action):
        return False
    return index >= LATE_CAPTURE or not call(w.see_ge, address(here), action, 2 * deficit // 3 + 1)


@kernel
def late_move_reduction(w: SearchWorker, here: Frame, index: int, depth: int, halves: int) -> int:
    """Plies to take from a late move that has just been made. `halves` adds half plies."""
    score = here.scores[index]
    if depth < 3 or index < 2 - w.limits.pruning.wide * (here.ply > 0) or score > KILLER:
        return 0
    if child_of(here).tactical_state == FORCING:
        halves += w.limits.pruning.sacrifice_reduction if w.limits.pruning.sacrifices else -2
    reduction = int(REDUCTIONS[min(depth, 63), min(index, 63)]) + 8 * halves
    reduction -= 32 * score // MAX_HISTORY_SCORE if abs(score) < MAX_QUIET_SCORE else 16
    return max(0, min(reduction * w.limits.pruning.lmr_percent // 1600, depth - 2))


@kernel
def hindsight(w: SearchWorker, here: Frame, depth: int) -> int:
    """Plies to add after a reduced move, now that its effect on the evaluation is known."""
    now, before = here.static_eval, parent_of(here).static_eval
    if now == -VALUE_INFINITE or before == -VALUE_INFINITE:
        return 0
    if here.reduction >= 3 and now + before < 0:
        return 1
    return -1 * (depth >= 2 and now + before > w.limits.pruning.hindsight_margin)


@kernel
def new_depth(w: SearchWorker, here: Frame, depth: int, extension: int) -> int:
    """The depth left for the move just made. A half-played turn and a forced move are free."""
    if state_of(child_of(here)).mid_turn:
        return depth
    if here.moves.count == 1 and extension >= 0:
        extension = max(extension, 1)
    return depth - 1 + (extension if here.ply < 2 * w.root_depth + 4 else min(extension, 0))
