"""The two recursions: the main search, and the quiescence search over captures.

Each returns the frame's value if strictly between alpha and beta; otherwise a bound on that side.
"""

from ....rules.core.vtable import list_moves
from ....rules.jit import address, call, kernel
from .frames import MAX_PLY, NO_MOVE, NULL_MOVE, Frame, child_of, worker_of
from .history import (
    corrected_eval,
    is_capture,
    update_corrections,
    update_histories,
    update_history_by_eval,
    update_history_by_fail_low,
)
from .hooks import FORCING, QUIET, THREATENED, VALUE_DECISIVE, VALUE_INFINITE, VALUE_NONE, VALUE_WIN
from .movepick import GOOD_CAPTURE, next_move, put_tt_move_first, score_moves
from .moves import search_child, update_pv
from .pruning import (
    PRUNING_DEPTH,
    hindsight,
    late_move_reduction,
    new_depth,
    null_move_search,
    probcut,
    prunes_capture,
    prunes_move,
    singular_extension,
)
from .tt import BOUND_EXACT, BOUND_LOWER, BOUND_UPPER, tt_probe, tt_refines_eval, tt_store

NULL_MOVE_MARGIN = 15
CLOSE = 4  # a reduced move that beats the best by less is searched again a ply short


@kernel
def search(here: Frame, depth: int, alpha: int, beta: int) -> int:
    w, ply, pv_node = worker_of(here), here.ply, beta - alpha > 1
    pruning, excluding = w.limits.pruning, here.excluded_move != NO_MOVE
    if ply == MAX_PLY - 1:
        return call(w.evaluate, address(here), w.network)

    # Step 1. Mate distance pruning: a quicker win is already known.
    if alpha >= VALUE_WIN - ply - 1 or beta <= ply - VALUE_WIN:
        return alpha if alpha > 0 else beta

    if not excluding:
        # Step 2. Transposition table look-up.
        if tt_probe(w, here, depth, beta) and not pv_node:
            return here.tt.value

        # Step 3. Static evaluation, if some pruning will use it.
        prunes = pruning.reverse_futility_margin + pruning.futility_margin != 0
        here.static_eval = here.raw_eval = -VALUE_INFINITE
        if prunes and here.tactical_state != FORCING:
            here.static_eval = corrected_eval(w, here)
        if w.piece_to and ply:
            update_history_by_eval(w, here)
        if here.reduction and pruning.hindsight_margin:
            depth += hindsight(w, here, depth)
    improving = 1 * (ply >= 2 and here.static_eval > w.frames[ply - 2].static_eval)
    if ply + 2 < MAX_PLY:
        w.frames[ply + 2].killer = NO_MOVE

    may_prune = not excluding and not pv_node and abs(beta) < VALUE_DECISIVE
    estimate = here.tt.value if tt_refines_eval(here.tt, here.static_eval) else here.static_eval
    if may_prune and pruning.reverse_futility_margin and here.tactical_state == QUIET:
        # Step 4. Reverse futility pruning.
        margin = pruning.reverse_futility_margin * (2 * depth - improving) // 2
        if depth < PRUNING_DEPTH and estimate - margin >= beta:
            return (estimate + beta) // 2

        # Step 5. Razoring.
        margin = pruning.razor_margin * (2 * depth + 1)
        if margin and depth <= 3 and estimate + margin < beta:
            return call(w.qsearch, address(here), 0, beta - 1, beta)

        # Step 6. Null move search.
        may_pass = w.null_move != 0 and depth >= 2 and here.last_action != NULL_MOVE
        if may_pass and estimate >= beta + NULL_MOVE_MARGIN:
            value = null_move_search(w, here, depth, beta, estimate)
            if value >= beta:
                return value if value < VALUE_DECISIVE else beta

    # Step 7. ProbCut, unless a corrected evaluation speaks against it.
    doubtful = w.limits.corrects_eval and here.static_eval != -VALUE_INFINITE and estimate < beta
    if may_prune and pruning.probcut_margin and depth >= 3 and not doubtful:
        value = probcut(w, here, depth, beta)
        if value != VALUE_NONE:
            return value

    extension = 0
    if not excluding and ply and pruning.singular_margin:
        # Step 8. Singular extension.
        extension = singular_extension(w, here, depth, beta)

        # Step 9. Internal iterative reduction: with no TT move, a full search would be costly.
        if depth >= 4 and here.tt.action == NO_MOVE and (pv_node or here.cut_node):
            depth -= 1

    # Step 10. Move generation. The root's moves are listed already.
    if ply:
        list_moves(w.game, address(here), here.moves)
    else:
        here.tt.action = here.pv[0] if w.root_depth > 1 else NO_MOVE
    return move_loop(here, depth, alpha, beta, improving, extension)


@kernel
def move_loop(
    here: Frame, depth: int, alpha: int, beta: int, improving: int, extension: int
) -> int:
    """Search the listed moves, the TT move with `extension` more plies, and store the outcome."""
    w, pv_node = worker_of(here), beta - alpha > 1
    prunes = here.ply > 0 and w.limits.pruning.futility_margin != 0
    half_plies = 1 - improving + 2 * here.cut_node - 2 * pv_node  # for late move reductions
    best, bound, best_action, i = -VALUE_INFINITE, BOUND_UPPER, NO_MOVE, -1
    tt_moves = put_tt_move_first(here)
    while i + 1 < here.moves.count:  # which pruning may lower
        i += 1

        # Step 11. Pick the next move. The TT move often cuts off before the rest are scored.
        if i == tt_moves:
            score_moves(w, here, i)
        action = here.moves.items[0] if i < tt_moves else next_move(here, i)
        if action == here.excluded_move:
            continue

        # Step 12. Pruning at shallow depth.
        if prunes and best > -VALUE_DECISIVE and prunes_move(w, here, i, depth, alpha, improving):
            continue

        # Step 13. Make the move and search it: the first in full, the others reduced.
        here.move_index = i
        value = call(w.do_move, address(here), action)
        if value == VALUE_NONE:
            child_depth = new_depth(w, here, depth, extension if i < tt_moves else 0)
            if best == -VALUE_INFINITE:
                child_of(here).cut_node = not pv_node and not here.cut_node
                value = search_child(here, child_depth, alpha, beta)
            else:
                reduction = late_move_reduction(w, here, i, depth, half_plies)
                value = search_late_move(here, child_depth, reduction, alpha, beta, best)
        if w.aborted:
            return 0

        # Step 14. Check for a new best move, and for a cut-off.
        best = max(best, value)
        if value > alpha:
            alpha, bound, best_action = value, BOUND_EXACT, action
            if pv_node:
                update_pv(here, action)
            if value >= beta:
                bound = BOUND_LOWER
                update_histories(w, here, i, depth)
                if prunes and not pv_node and max(abs(best), abs(beta)) < VALUE_DECISIVE:
                    best = (best * depth + beta) // (depth + 1)  # a shallow search overshoots
                break
            if prunes and 2 < depth < 14 and abs(value) < VALUE_DECISIVE:
                depth -= 1  # a second improvement is unlikely

    # Step 15. Update the transposition table and the histories.
    if here.excluded_move == NO_MOVE:
        if bound == BOUND_UPPER and w.piece_to and here.ply:
            update_history_by_fail_low(w, here, depth, best)
        tt_store(w, here, depth, best, bound, best_action)
        if w.limits.corrects_eval and (
            best_action == NO_MOVE or not is_capture(w, address(here), best_action)
        ):
            update_corrections(w, here, depth, best, bound)
    return best


@kernel
def search_late_move(
    here: Frame, depth: int, reduction: int, alpha: int, beta: int, best: int
) -> int:
    """A reduced null-window search; while that beats alpha, the full depth, then the window."""
    w, child = worker_of(here), child_of(here)
    child.cut_node, child.reduction = 1, reduction
    value = search_child(here, depth - reduction, alpha, alpha + 1)
    child.cut_node = w.limits.pruning.wide * (beta - alpha == 1 and not here.cut_node)
    child.reduction = 0
    if value > alpha and reduction:
        if w.limits.pruning.deeper_margin and here.ply < 2 * w.root_depth:
            change = 1 * (value > alpha + w.limits.pruning.deeper_margin) - (value < best + CLOSE)
            depth, reduction = depth + change, reduction + change
        if reduction:
            value = search_child(here, depth, alpha, alpha + 1)
    if value > alpha and beta - alpha > 1:
        value = search_child(here, depth, alpha, beta)
    return value


@kernel
def qsearch(here: Frame, depth: int, alpha: int, beta: int) -> int:
    """Past the depth limit the mover may stand pat on the evaluation, or capture."""
    w, state = worker_of(here), address(here)
    if here.ply == MAX_PLY - 1 or depth <= -w.qsearch_plies:
        return call(w.evaluate, state, w.network)

    # Step 1. Transposition table look-up. It is slow, and repays only where exchanges branch.
    uses_tt = w.see_ge != 0 and not w.limits.noise
    here.tt.raw_eval = here.raw_eval = -VALUE_INFINITE
    if uses_tt and tt_probe(w, here, 0, beta) and beta - alpha == 1:
        return here.tt.value

    # Step 2. Static evaluation, and stand pat.
    threatened = here.tactical_state == THREATENED and depth == 0
    if threatened and w.limits.pruning.threat_margin:
        best = corrected_eval(w, here)
        if best >= beta + w.limits.pruning.threat_margin:
            return best
    stand_pat = here.tactical_state != FORCING and not threatened
    best = here.static_eval = corrected_eval(w, here) if stand_pat else -VALUE_INFINITE
    if stand_pat and uses_tt and tt_refines_eval(here.tt, best):
        best = here.tt.value
    if best >= beta or (stand_pat and not w.capture_score):
        if uses_tt and not here.tt.bound:
            tt_store(w, here, 0, best, BOUND_LOWER, NO_MOVE)
        return best

    # Step 3. Generate the captures, or every move if the mover cannot stand pat.
    here.moves.count = 0
    call(w.captures if stand_pat and w.captures else w.game.legal, state, address(here.moves))
    score_moves(w, here, 0)
    best_action = NO_MOVE
    for i in range(here.moves.count):
        action = next_move(here, i)

        # Step 4. Pruning.
        captures_only = stand_pat or (w.see_ge != 0 and best > -VALUE_DECISIVE)
        if captures_only and here.scores[i] < GOOD_CAPTURE:
            break
        if stand_pat and prunes_capture(w, here, i, alpha - here.static_eval):
            best = max(best, min(alpha, here.static_eval + w.limits.pruning.razor_margin))
            continue

        # Step 5. Make the move and search it.
        value = call(w.do_move, state, action)
        if value == VALUE_NONE:
            value = search_child(here, depth - 1, max(alpha, best), beta)
        if w.aborted:
            return 0
        if value > best:
            best, best_action = value, action
            if best >= beta:
                break

    # Step 6. Update the transposition table.
    if uses_tt and best >= beta:
        tt_store(w, here, 0, best, BOUND_LOWER, best_action)
    elif uses_tt:
        tt_store(w, here, 0, best, BOUND_UPPER, NO_MOVE)
    return best
