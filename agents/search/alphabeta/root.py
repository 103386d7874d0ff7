"""The root of the search: iterative deepening, aspiration windows and MultiPV."""

from ....rules.core.random import Rng, below, mix, random_word
from ....rules.core.records import Common, Scores
from ....rules.core.vtable import GameVTable, RepetitionHistory, position_key, write_standings
from ....rules.jit import address, assign, at, call, copy_bytes, kernel, scratch, zero_bytes
from ...compiled import DecisionContext
from .frames import (
    MAX_CONTINUATIONS,
    MAX_CORRECTIONS,
    MAX_PLY,
    NO_MOVE,
    Frame,
    SearchLimits,
    SearchWorker,
    child_of,
    state_of,
)
from .hooks import MAX_EVAL, VALUE_DECISIVE, VALUE_INFINITE, VALUE_NONE, VALUE_WIN
from .moves import search_child, update_pv

QSEARCH_PLIES = 16
ASPIRATION_DELTA, ASPIRATION_DEPTH = 12, 5
MOST_CUT = 3  # plies, from the searches that follow a fail high
VALUE_KNOWN_WIN = 1500  # no noise blurs so large a value, or a weak player could never finish


@kernel
def evaluate_standings(state: int, game: GameVTable) -> int:
    """The evaluation of a game that has none of its own."""
    standings, seat = scratch(Scores), at(Common, state).mover
    write_standings(game, state, standings)
    lead = 1000 * (standings.of[seat] - standings.of[1 - seat]) / game.scale
    return int(max(-MAX_EVAL, min(MAX_EVAL, lead)))


@kernel
def clear_tables(w: SearchWorker, size: int) -> None:
    w.tt_salt = mix(w.tt_salt)
    zero_bytes(address(w.main_history), 4 * w.actions)
    zero_bytes(address(w.continuation_history), 2 * min(size, MAX_CONTINUATIONS))
    zero_bytes(address(w.correction_history), 2 * min(size, MAX_CORRECTIONS))


@kernel
def start_search(limits: SearchLimits, context: DecisionContext) -> None:
    w, rng = at(SearchWorker, limits.worker), at(Rng, context.rng)
    history = at(RepetitionHistory, context.history)
    if limits.finishing and call(w.is_won, address(context)):
        limits = at(SearchLimits, limits.finishing)
    if not (limits.keeps_tables and w.limits.keeps_tables):
        clear_tables(w, limits.table_size)
    assign(w.limits, limits)
    w.stop = w.aborted = w.nodes = w.root_depth = w.best_value = 0
    w.noise_seed = random_word(rng)
    for ply in range(MAX_PLY):
        w.frames[ply].killer = NO_MOVE
    for i in range(history.count):
        w.keys[i] = history.keys[i]

    root = w.frames[0]
    copy_bytes(address(root), address(context), w.game.size)
    root.key, root.key_count = position_key(w.game, address(root)), history.count
    root.tactical_state = call(w.tactical_state, address(root)) if w.tactical_state else 0
    root.excluded_move, root.static_eval = NO_MOVE, -VALUE_INFINITE
    root.moves.count = context.moves.count
    for i in range(context.moves.count):  # shuffled, so that equal moves vary
        other = below(rng, i + 1)
        root.moves.items[i], root.scores[i] = root.moves.items[other], 0
        root.moves.items[other] = context.moves.items[i]
    root.pv[0], root.pv_length = root.moves.items[0], 1


@kernel
def aspiration_search(w: SearchWorker, root: Frame) -> None:
    """Search in a narrow window round the last value, and widen it as needed."""
    narrow = w.root_depth >= ASPIRATION_DEPTH and abs(w.best_value) < VALUE_KNOWN_WIN
    delta = ASPIRATION_DELTA if narrow else 2 * VALUE_INFINITE
    alpha, beta = w.best_value - delta, w.best_value + delta
    cut, wide = 0, w.limits.pruning.wide != 0
    while True:
        alpha, beta = max(alpha, -VALUE_INFINITE), min(beta, VALUE_INFINITE)
        value = call(w.search, address(root), w.root_depth - cut, alpha, beta)
        if w.aborted:
            return
        w.best_value, delta = value, 2 * delta
        if value <= alpha:
            alpha, beta, cut = value - delta, (alpha + beta) // 2 if wide else beta, 0
        elif value >= beta:
            beta = value + delta
            cut = min(cut + 1, MOST_CUT) * (wide and abs(value) < VALUE_KNOWN_WIN)
        else:
            return


@kernel
def multi_pv_search(w: SearchWorker, root: Frame) -> None:
    """Value each move, with its noise, and sort them. `root.scores` holds the values."""
    child = child_of(root)
    for i in range(root.moves.count):
        action = root.moves.items[i]
        value = call(w.do_move, address(root), action)
        if value == VALUE_NONE:
            child.cut_node = 0
            depth = w.root_depth - 1 + state_of(child).mid_turn
            value = search_child(root, depth, -VALUE_INFINITE, VALUE_INFINITE)
        if w.aborted:
            return
        if abs(value) < VALUE_KNOWN_WIN:  # triangular, since small errors are the most common
            bits = mix(w.noise_seed ^ action)
            value += w.limits.noise * ((bits & 1023) - (bits >> 10 & 1023)) // 1024
        index = i
        while index and root.scores[index - 1] < value:
            root.moves.items[index] = root.moves.items[index - 1]
            root.scores[index] = root.scores[index - 1]
            index -= 1
        root.moves.items[index], root.scores[index] = action, value
        if not index:
            w.best_value = value
            update_pv(root, action)


@kernel
def deepen(w: SearchWorker) -> int:
    """Search one ply deeper. Returns 1 while that is worth doing again.

    The old best goes first, so whatever has beaten it when the search aborts is better still.
    """
    root, limits = w.frames[0], w.limits
    w.root_depth += 1
    w.qsearch_plies = min(2 * w.root_depth, QSEARCH_PLIES) if limits.noise else QSEARCH_PLIES
    if limits.multi_pv or limits.noise:
        multi_pv_search(w, root)
    else:
        aspiration_search(w, root)
    least = abs(w.best_value)
    for i in range(root.moves.count if limits.multi_pv else 0):
        least = min(least, abs(root.scores[i]))
    proved = least >= max(VALUE_DECISIVE, VALUE_WIN - w.root_depth)
    spent = w.root_depth >= limits.depth or w.nodes >= limits.nodes
    return 1 * (not (w.aborted or proved or spent))


@kernel
def choose(limits: SearchLimits, context: DecisionContext) -> int:
    w = at(SearchWorker, limits.worker)
    call(w.start_search, address(limits), address(context))
    while call(w.deepen, limits.worker):
        pass
    return w.frames[0].pv[0]
