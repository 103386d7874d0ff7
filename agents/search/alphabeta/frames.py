"""The records that a search works in: its limits, its tables and its stack of frames."""

from typing import Annotated

from ....rules.core.records import MAX_ACTIONS, MAX_MOVES, Common, Moves
from ....rules.core.vtable import MAX_HISTORY, GameVTable, StateBuffer
from ....rules.jit import Array, Record, address, at, i8, i16, i32, i64, kernel, size_of
from .hooks import Pruning

MAX_PLY = 128
NO_MOVE, NULL_MOVE = -1, -2
MAX_TT_ENTRIES, MAX_CONTINUATIONS, MAX_CORRECTIONS = 1 << 21, 1 << 18, 1 << 16


class TTEntry(Record):
    """An entry of the transposition table."""

    key: i64
    value: i16
    raw_eval: i16
    action: i16
    depth: i8
    bound: i8


class Frame(Record):
    """One ply of the line being searched."""

    state: StateBuffer  # first, so that a frame's address is its state's
    worker: i64
    ply: i64
    key: i64
    key_count: i64  # how many of `SearchWorker.keys` lead up to this state, its own included
    tactical_state: i64
    static_eval: i64  # -VALUE_INFINITE if none was made
    raw_eval: i64  # the same, uncorrected
    correction_keys: i64
    last_action: i64  # what led here
    piece_to: i64  # of that action
    counter_base: i64  # where the continuation history rates the answers to that action
    follow_up_base: i64  # and those to the one before
    killer: i64  # the last quiet move that cut off at this ply
    excluded_move: i64
    cut_node: i64  # whether a cut-off is expected
    reduction: i64  # the plies taken from the move that led here
    move_index: i64  # of the move being searched from here
    tt: TTEntry
    pv_length: i64
    pv: Annotated[Array[i16], MAX_PLY]  # the principal variation from here
    moves: Moves
    scores: Annotated[Array[i32], MAX_MOVES]  # of the moves, for their order


class SearchLimits(Record):
    """What one search is asked to do."""

    worker: i64
    depth: i64
    nodes: i64
    noise: i64
    oversight: i64  # in percent
    finishing: i64  # the address of the limits that take over once the game is won, or 0
    multi_pv: i64  # whether every action gets a true value, not only the best
    keeps_tables: i64  # from the search before
    corrects_eval: i64  # whether the correction history is used
    table_size: i64  # how many entries of each table to use, a power of two
    tablebase: i64  # its address, or 0
    pruning: Pruning


class ButterflyHistory(Record):
    """How often each quiet move has cut off, by action and seat."""

    of: Annotated[Array[i16], 2 * MAX_ACTIONS]


class ContinuationHistory(Record):
    """The same after a given move, hashed. It holds the capture history too."""

    of: Annotated[Array[i16], MAX_CONTINUATIONS]


class CorrectionHistory(Record):
    """How far the static evaluation has been off, by correction key."""

    of: Annotated[Array[i16], MAX_CORRECTIONS]


class SearchWorker(Record):
    """All that one thread's search needs."""

    game: GameVTable
    actions: i64
    # Entries of the game's `MinimaxHooks`, 0 for those left out.
    evaluate: i64
    capture_score: i64
    tactical_state: i64
    captures: i64
    see_ge: i64
    gives_check: i64
    null_move: i64
    probe_tablebase: i64
    piece_to: i64
    key_after: i64
    correction_keys: i64
    obscurity: i64
    is_won: i64
    # Kernels cannot call each other in a ring, and a direct call compiles its callee again.
    search: i64
    qsearch: i64
    do_move: i64
    start_search: i64
    deepen: i64
    network: i64  # the second argument of `evaluate`
    tt: i64  # the transposition table's address

    limits: SearchLimits
    stop: i64  # set from outside
    aborted: i64  # once set, all values are meaningless
    nodes: i64
    root_depth: i64  # of the iteration under way
    qsearch_plies: i64  # how far captures are followed beyond the depth limit
    best_value: i64  # of the best action so far
    noise_seed: i64
    tt_salt: i64  # changing it empties the transposition table at no cost
    keys: Annotated[Array[i64], MAX_HISTORY + MAX_PLY]  # between turns, the game's own first
    main_history: ButterflyHistory
    continuation_history: ContinuationHistory
    correction_history: CorrectionHistory
    frames: Annotated[Array[Frame], MAX_PLY]


FRAME_SIZE = size_of(Frame)


@kernel
def child_of(here: Frame) -> Frame:
    return at(Frame, address(here) + FRAME_SIZE)


@kernel
def parent_of(here: Frame) -> Frame:
    return at(Frame, address(here) - FRAME_SIZE)


@kernel
def worker_of(here: Frame) -> SearchWorker:
    return at(SearchWorker, here.worker)


@kernel
def state_of(here: Frame) -> Common:
    return at(Common, address(here))
