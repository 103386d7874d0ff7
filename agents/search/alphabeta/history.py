"""What the search learns as it goes: which moves cut off, and where the evaluation errs."""

from ....rules.jit import address, call, kernel, lsr
from .frames import MAX_CONTINUATIONS, MAX_CORRECTIONS, Frame, SearchWorker, parent_of, state_of
from .hooks import FORCING, MAX_EVAL, VALUE_INFINITE
from .tt import BOUND_LOWER, BOUND_UPPER

MAX_HISTORY_SCORE = 1 << 13
TEMPO = 25  # what any move gives up
MAX_EVAL_SWING, EVAL_SWING_WEIGHT = 60, 12
LATE_MOVE, CLEAR_FALL = 8, 45  # an index, and points of evaluation
CORRECTION_KEYS = 4  # of 16 bits each
CORRECTION_GRAIN = 256  # units of the correction history in a point of evaluation


@kernel
def with_bonus(entry: int, bonus: int) -> int:
    """History gravity: old results fade, so that an entry stays within MAX_HISTORY_SCORE."""
    return entry + bonus - entry * abs(bonus) // MAX_HISTORY_SCORE


@kernel
def continuation_mask(w: SearchWorker) -> int:
    return min(w.limits.table_size, MAX_CONTINUATIONS) - 1


@kernel
def capture_index(piece_to: int, capture_score: int) -> int:
    """Where a capture's own history lies in the continuation history, before the mask."""
    return piece_to + 6151 * capture_score


@kernel
def is_capture(w: SearchWorker, state: int, action: int) -> bool:
    return w.capture_score != 0 and call(w.capture_score, state, action) != 0


@kernel
def classify(w: SearchWorker, state: int, action: int) -> tuple[int, int]:
    """An action's `piece_to` and its `capture_score`."""
    piece_to = call(w.piece_to, state, action) if w.piece_to else action
    may_capture = w.capture_score != 0 and (piece_to < 0 or not w.piece_to)
    return piece_to, call(w.capture_score, state, action) if may_capture else 0


@kernel
def history_bonus(w: SearchWorker, depth: int) -> int:
    return min(140 * depth - 70, 1200) * (2 + w.limits.pruning.wide) // 2


@kernel
def update_quiet(w: SearchWorker, here: Frame, action: int, piece_to: int, bonus: int) -> None:
    main, continuation, mask = w.main_history, w.continuation_history, continuation_mask(w)
    index = 2 * action + state_of(here).mover
    counter, follow_up = here.counter_base + piece_to & mask, here.follow_up_base + piece_to & mask
    main.of[index] = with_bonus(main.of[index], bonus)
    continuation.of[counter] = with_bonus(continuation.of[counter], bonus)
    continuation.of[follow_up] = with_bonus(continuation.of[follow_up], bonus)


@kernel
def update_histories(w: SearchWorker, here: Frame, index: int, depth: int) -> None:
    """The move at `index` cut off: give it a bonus, and a malus to those tried before."""
    quiet = not is_capture(w, address(here), here.moves.items[index])
    if quiet:
        here.killer = here.moves.items[index]
    continuation, mask, size = w.continuation_history, continuation_mask(w), history_bonus(w, depth)
    for i in range(index + 1):
        action, bonus = here.moves.items[i], size if i == index else -size
        piece_to, captured = classify(w, address(here), action) if w.piece_to else (int(action), 0)
        if captured:
            capture = capture_index(piece_to, captured) & mask
            continuation.of[capture] = with_bonus(continuation.of[capture], bonus)
        elif quiet:
            update_quiet(w, here, action, piece_to, bonus)


@kernel
def update_history_by_fail_low(w: SearchWorker, here: Frame, depth: int, best: int) -> None:
    """Nothing answers the quiet move that led here. Credit it, the more if that is a surprise."""
    parent = parent_of(here)
    if here.piece_to >= 0 and parent.tactical_state != FORCING:
        surprise = here.cut_node + (depth > 4) + (parent.move_index >= LATE_MOVE)
        surprise += best < here.static_eval - CLEAR_FALL
        bonus = history_bonus(w, depth) * surprise // 2
        update_quiet(w, parent, here.last_action, here.piece_to, bonus)


@kernel
def update_history_by_eval(w: SearchWorker, here: Frame) -> None:
    """Credit the quiet move that led here with what it did to the static evaluation."""
    parent = parent_of(here)
    now, before = here.static_eval, parent.static_eval
    if here.piece_to >= 0 and now != -VALUE_INFINITE and before != -VALUE_INFINITE:
        swing = max(-MAX_EVAL_SWING, min(TEMPO - now - before, MAX_EVAL_SWING))
        index = 2 * here.last_action + state_of(parent).mover
        w.main_history.of[index] = with_bonus(w.main_history.of[index], EVAL_SWING_WEIGHT * swing)


@kernel
def correction_index(w: SearchWorker, here: Frame, key: int) -> int:
    return here.correction_keys >> 16 * key & min(w.limits.table_size, MAX_CORRECTIONS) - 1


@kernel
def corrected_eval(w: SearchWorker, here: Frame) -> int:
    """Leave the raw evaluation in the frame, and return it with the correction history added."""
    value = here.tt.raw_eval
    if value == -VALUE_INFINITE:
        value = call(w.evaluate, address(here), w.network)
    here.raw_eval = value
    if not w.limits.corrects_eval:
        return value
    last_two_moves = lsr(here.counter_base ^ here.follow_up_base, 8) & 0xFFFF
    here.correction_keys = call(w.correction_keys, address(here)) ^ last_two_moves
    correction = 0
    for key in range(CORRECTION_KEYS):
        correction += w.correction_history.of[correction_index(w, here, key)]
    return max(-MAX_EVAL, min(value + correction // CORRECTION_GRAIN, MAX_EVAL))


@kernel
def update_corrections(w: SearchWorker, here: Frame, depth: int, value: int, bound: int) -> None:
    """Only a bound on the far side of the evaluation shows it wrong."""
    error, history = value - here.static_eval, w.correction_history
    if here.static_eval == -VALUE_INFINITE:
        return
    if bound & (BOUND_LOWER if error > 0 else BOUND_UPPER):
        bonus = max(-MAX_HISTORY_SCORE // 4, min(5 * error * depth // 2, MAX_HISTORY_SCORE // 4))
        for key in range(CORRECTION_KEYS):
            index = correction_index(w, here, key)
            history.of[index] = with_bonus(history.of[index], bonus)
