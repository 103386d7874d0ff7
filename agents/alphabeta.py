"""The compiled half of `minimax`: principal-variation search over any game's table.

Values belong to the mover of the state searched. A seat may act several times running, so they
change sign only when the mover does, and depth counts whole turns.
"""

from typing import Annotated

from ..rules.core.records import MAX_ACTIONS, MAX_MOVES, OVER, Common, Moves, Scores
from ..rules.core.table import (
    MAX_PAST,
    Slot,
    Table,
    list_moves,
    position_key,
    write_returns,
    write_standings,
)
from ..rules.jit import (
    Array,
    Record,
    address,
    at,
    call,
    copy_bytes,
    engine,
    i8,
    i16,
    i32,
    i64,
    kernel,
    scratch,
)

MAX_PLY = 128
QUIESCENCE_PLIES = 16
WIN = 30_000  # less the plies that it takes
DECIDED = WIN - MAX_PLY
INFINITY = WIN + 1
LIVE = INFINITY + 1
TABLE_SIZE = 1 << 20
EXACT, AT_LEAST, AT_MOST = 0, 1, 2

# Moves are tried in this order; the rest follow by their history of cut-offs.
REMEMBERED, URGENT, KILLER = 1 << 30, 1 << 29, 1 << 28


class Memo(Record):
    key: i64
    value: i16
    action: i16
    depth: i8
    bound: i8


class Frame(Record):
    state: Slot  # first, so that a frame's address is its state's
    key: i64
    line_length: i64  # how many keys of `Search.line` lead up to this state, its own included
    moves: Moves
    priority: Annotated[Array[i32], MAX_MOVES]


class Lessons(Record):
    """What earlier cut-offs suggest about quiet moves."""

    killers: Annotated[Array[i16], MAX_PLY]
    history: Annotated[Array[i32], 2 * MAX_ACTIONS]


class Search(Record):
    game: Table
    evaluate: i64  # these three are 0 for a game without an evaluator
    urgency: i64
    unsettled: i64
    reduces: i64  # whether late quiet moves are searched less deeply
    salt: i64  # changed for each search, which empties the transposition table at no cost
    stop: i64
    nodes: i64
    node_limit: i64
    line: Annotated[Array[i64], MAX_PAST + MAX_PLY]  # keys between turns, the game's past first
    lessons: Lessons
    frames: Annotated[Array[Frame], MAX_PLY]
    memos: Annotated[Array[Memo], TABLE_SIZE]


@kernel
def evaluate(w: Search, state: int) -> int:
    if w.evaluate:
        return call(w.evaluate, state)
    standings, seat = scratch(Scores), at(Common, state).mover
    write_standings(w.game, state, standings)
    lead = (standings.of[seat] - standings.of[1 - seat]) / w.game.scale
    return int(max(-20.0, min(20.0, lead)) * 1000)


@kernel
def repeats(w: Search, frame: Frame) -> bool:
    """A position met twice within the search could be met again, so it counts as drawn."""
    seen, last = 1, frame.line_length - 1
    for i in range(max(0, last - at(Common, address(frame)).quiet), last):
        if w.line[i] == frame.key:
            seen += w.game.repetitions if i >= w.frames[0].line_length else 1
    return seen >= w.game.repetitions


@kernel
def make(w: Search, ply: int, action: int) -> int:
    """Play into the next frame. Returns the mover's value if that ends the game, else LIVE."""
    here, child = w.frames[ply], w.frames[ply + 1]
    copy_bytes(address(child), address(here), w.game.size)
    call(w.game.apply, address(child), action)
    w.nodes += 1
    if w.nodes >= w.node_limit:
        w.stop = 1
    s = at(Common, address(child))
    if s.mover == OVER:
        returns = scratch(Scores)
        write_returns(w.game, address(child), returns)
        result = returns.of[at(Common, address(here)).mover]
        return (WIN - ply - 1) * (1 * (result > 0) - 1 * (result < 0))
    child.key = position_key(w.game, address(child))
    child.line_length = here.line_length
    if not s.mid_turn:
        w.line[child.line_length] = child.key
        child.line_length += 1
        if w.game.draw_rule and call(w.game.draw_rule, address(child)):
            return 0
        if w.game.repetitions and repeats(w, child):
            return 0
    return LIVE


@kernel
def order(w: Search, ply: int, remembered: int, urgent_only: bool) -> None:
    """List the frame's moves with their priorities."""
    here = w.frames[ply]
    list_moves(w.game, address(here), here.moves)
    side, kept = at(Common, address(here)).mover * MAX_ACTIONS, 0
    for i in range(here.moves.count):
        action = here.moves.items[i]
        urgency = call(w.urgency, address(here), action) if w.urgency else 0
        if urgent_only and not urgency:
            continue
        if action == remembered:
            here.priority[kept] = REMEMBERED
        elif urgency:
            here.priority[kept] = URGENT + urgency
        elif action == w.lessons.killers[ply]:
            here.priority[kept] = KILLER
        else:
            here.priority[kept] = w.lessons.history[side + action]
        here.moves.items[kept] = action
        kept += 1
    here.moves.count = kept


@kernel
def next_move(here: Frame, place: int) -> int:
    """Bring the best untried move to `place`. Most nodes cut off early, so sorting would waste."""
    best = place
    for i in range(place + 1, here.moves.count):
        if here.priority[i] > here.priority[best]:
            best = i
    action, priority = here.moves.items[best], here.priority[best]
    here.moves.items[best], here.priority[best] = here.moves.items[place], here.priority[place]
    here.moves.items[place], here.priority[place] = action, priority
    return action


@kernel
def shifted(value: int, plies: int) -> int:
    """Wins are stored by their distance from the state, not from the root."""
    return value + plies if value >= DECIDED else value - plies if value <= -DECIDED else value


@kernel
def negamax(w: Search, ply: int, depth: int, alpha: int, beta: int) -> int:
    """The frame's value if strictly between alpha and beta; otherwise a bound on that side."""
    here = w.frames[ply]
    seat = at(Common, address(here)).mover
    if ply == MAX_PLY - 1 or depth <= -QUIESCENCE_PLIES:
        return evaluate(w, address(here))

    # Past the depth limit the mover may stand on the evaluation, or change the material.
    unsettled = w.unsettled != 0 and call(w.unsettled, address(here)) != 0
    best, standing = -INFINITY, depth <= 0 and not unsettled
    if standing:
        best = evaluate(w, address(here))
        if best >= beta or not w.urgency:
            return best
        alpha = max(alpha, best)

    memo, remembered = w.memos[here.key & (TABLE_SIZE - 1)], -1
    if depth > 0 and memo.key == here.key ^ w.salt:
        remembered, value = memo.action, shifted(memo.value, -ply)
        cuts = value >= beta if memo.bound == AT_LEAST else value <= alpha
        if memo.depth >= depth and (memo.bound == EXACT or cuts):
            return value

    order(w, ply, remembered, standing)
    bound, best_action = AT_MOST, remembered
    for i in range(here.moves.count):
        action = next_move(here, i)
        value = make(w, ply, action)
        if value == LIVE:
            child = at(Common, address(w.frames[ply + 1]))
            forced = depth > 0 and here.moves.count == 1
            below = depth if child.mid_turn or forced else depth - 1
            # After the first move, only try to prove each worse; late quiet ones, shallowly.
            high = alpha + 1 if i and depth > 0 else beta
            late = depth >= 3 and i >= 3 and here.priority[i] < KILLER and not unsettled
            cut = 1 + (i >= 8 and depth >= 5) if late and w.reduces else 0
            while True:
                if child.mover == seat:
                    value = negamax(w, ply + 1, below - cut, alpha, high)
                else:
                    value = -negamax(w, ply + 1, below - cut, -high, -alpha)
                if w.stop or value <= alpha or (not cut and (high == beta or value >= beta)):
                    break
                cut, high = 0, high if cut else beta
        if w.stop:
            return 0
        best = max(best, value)
        if value > alpha:
            alpha, bound, best_action = value, EXACT, action
        if alpha >= beta:
            bound = AT_LEAST
            if depth > 0 and here.priority[i] < URGENT:
                w.lessons.killers[ply] = action
                index = seat * MAX_ACTIONS + action
                w.lessons.history[index] = min(KILLER - 1, w.lessons.history[index] + depth * depth)
            break

    if depth > 0:
        memo.key, memo.value = here.key ^ w.salt, shifted(best, ply)
        memo.action, memo.depth, memo.bound = best_action, depth, bound
    return best


@engine
def search_action(w: Search, action: int, depth: int, alpha: int, beta: int) -> int:
    """The value of one of the root's actions. Meaningless if `stop` was set meanwhile."""
    value = make(w, 0, action)
    if value != LIVE:
        return value
    child = at(Common, address(w.frames[1]))
    below = depth if child.mid_turn else depth - 1
    if child.mover == at(Common, address(w.frames[0])).mover:
        return negamax(w, 1, below, alpha, beta)
    return -negamax(w, 1, below, -beta, -alpha)
