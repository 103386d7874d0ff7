"""Expectimax within one turn: the best action, and the mean over the dice, to the afterstates."""

from typing import Annotated

from ....rules.core.random import Rng, below, mix
from ....rules.core.records import CHANCE, MAX_MOVES, OVER, Chances, Common, Moves
from ....rules.core.vtable import (
    RepetitionHistory,
    StateBuffer,
    advance,
    list_chances,
    list_moves,
    position_key,
)
from ....rules.jit import Array, Record, address, at, call, copy_bytes, f64, i64, kernel
from .value_network import ValueNetwork, evaluate, reset_sums
from .values import Values, add_weighted, clear_values, copy_values, utility

# Past either limit, a position is evaluated as it stands, though its turn is half played.
MAX_DEPTH = 8  # actions and throws
MAX_POSITIONS = 200_000  # in one search
TT_SIZE = 1 << 12
TICKETS = 1 << 30


class TTEntry(Record):
    key: i64
    generation: i64
    values: Values


class Frame(Record):
    """Room for one level of the recursion."""

    after: StateBuffer
    moves: Chances
    values: Values


class Expectimax(ValueNetwork):
    generation: i64  # how many searches have begun: older entries of `tt` are stale
    positions: i64
    noise: f64
    history: RepetitionHistory  # always empty: repetition is ignored
    best: Values  # these four are left by `score_moves`
    stake: f64  # the highest after any move
    move_values: Annotated[Array[f64], MAX_MOVES]
    utilities: Annotated[Array[f64], MAX_MOVES]
    frames: Annotated[Array[Frame], MAX_DEPTH]
    tt: Annotated[Array[TTEntry], TT_SIZE]  # several orders of play reach the same position


@kernel
def new_search(w: Expectimax) -> None:
    w.generation += 1
    w.positions = 0
    reset_sums(w)


@kernel
def apply_action(w: Expectimax, state: int, action: int) -> None:
    w.history.count = 0
    advance(w.game, state, w.history, action)


@kernel
def child_state(w: Expectimax, state: int, action: int, depth: int) -> int:
    """The address of the position after an action."""
    after = address(w.frames[depth].after)
    copy_bytes(after, state, w.game.size)
    apply_action(w, after, action)
    return after


@kernel
def is_afterstate(w: Expectimax, state: int, actor: int) -> bool:
    """Whether the position that a seat's action has just reached is for the network to evaluate."""
    s = at(Common, state)
    if s.mover == CHANCE:
        return not (s.mid_turn and w.solve_turn)
    return s.mover != actor or not s.mid_turn


@kernel
def expectimax(
    w: Expectimax, state: int, actor: int, depth: int, is_leaf: bool, out: Values
) -> None:
    """The values of any position, where `actor` is the seat that acted last."""
    s = at(Common, state)
    if s.mover == CHANCE and w.solve_turn and not is_leaf:
        call(w.solve_turn, address(w), state, address(out))
        return
    key = mix(position_key(w.game, state) ^ (s.turns << 8 | actor << 1 | is_leaf))
    entry = w.tt[key & TT_SIZE - 1]
    if entry.key == key and entry.generation == w.generation:
        copy_values(out, entry.values, s.players)
        return
    w.positions += 1
    if is_leaf or s.mover == OVER or depth == MAX_DEPTH or w.positions > MAX_POSITIONS:
        evaluate(w, state, actor, out)
    elif s.mover == CHANCE:
        moves, values, before = w.frames[depth].moves, w.frames[depth].values, 0
        list_chances(w.game, state, moves)
        clear_values(out, s.players)
        for i in range(moves.count):
            expectimax(
                w, child_state(w, state, moves.items[i], depth), actor, depth + 1, False, values
            )
            add_weighted(out, values, (moves.ends[i] - before) / moves.total, s.players)
            before = moves.ends[i]
    else:
        moves, values = w.frames[depth].moves, w.frames[depth].values
        list_moves(w.game, state, moves)
        for i in range(moves.count):
            after = child_state(w, state, moves.items[i], depth)
            expectimax(w, after, s.mover, depth + 1, is_afterstate(w, after, s.mover), values)
            if i == 0 or utility(values, s.mover) > utility(out, s.mover):
                copy_values(out, values, s.players)
    entry.key, entry.generation = key, w.generation
    copy_values(entry.values, out, s.players)


@kernel
def score_moves(w: Expectimax, state: int, moves: Moves) -> None:
    """Value each of the mover's actions by the best way to go on from it."""
    s, values, w.stake = at(Common, state), w.frames[0].values, 0.0
    for i in range(moves.count):
        after = child_state(w, state, moves.items[i], 0)
        expectimax(w, after, s.mover, 1, is_afterstate(w, after, s.mover), values)
        w.move_values[i], w.utilities[i] = values.of[s.mover].value, utility(values, s.mover)
        w.stake = max(w.stake, values.of[s.mover].stake)
        if i == 0 or w.utilities[i] > utility(w.best, s.mover):
            copy_values(w.best, values, s.players)


@kernel
def pick_move(w: Expectimax, seat: int, moves: Moves, noise: float, rng: Rng) -> int:
    """Of the moves just scored, one within `noise` of the best, as a share of the stake."""
    best = 0
    for i in range(moves.count):
        if noise:
            w.utilities[i] += noise * w.best.of[seat].stake * below(rng, TICKETS) / TICKETS
        if w.utilities[i] > w.utilities[best]:
            best = i
    return moves.items[best]
