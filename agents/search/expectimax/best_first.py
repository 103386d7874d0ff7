"""Best-first expectimax: a tree of whole turns and throws, with the network at its leaves.

A simulation descends to an afterstate and expands it: every throw is tried, with the best reply to
each. So a value is a mean over all the dice, never over a sample of them; what the simulations
sample is where to look deeper.
"""

import math
from typing import Annotated

from ....rules.core.records import CHANCE, MAX_MOVES, OVER, Common, Moves
from ....rules.core.vtable import StateBuffer, list_chances
from ....rules.jit import (
    Array,
    address,
    assign,
    at,
    copy_bytes,
    f64,
    i64,
    kernel,
    scratch,
    size_of,
    zero_bytes,
)
from ..anytime import Limits
from .candidates import ANY, MAX_TURNS, Candidates, Node, collect_turns, store_values, utility_of
from .turn import Expectimax, apply_action, child_state, expectimax, new_search, score_moves
from .values import Values, utility

NODE_BYTES = size_of(Node)
REPLIES = 3  # the turns kept at a decision below the root
MAX_HEIGHT = 64
ROUNDING = 1e-5
PRUNED = 1e6  # taken from the utility of an action that was not searched


class BestFirst(Expectimax):
    nodes: i64  # an address
    capacity: i64
    used: i64
    limits: Limits
    relative_margin: f64  # the encoding's `margin`
    margin: f64  # the same, as a return
    has_cube: i64  # as in the encoding
    position: StateBuffer
    line: Annotated[Array[i64], MAX_HEIGHT]  # the nodes on the way down
    movers: Annotated[Array[i64], MAX_HEIGHT]


@kernel
def _node(w: BestFirst, index: int) -> Node:
    return at(Node, w.nodes + NODE_BYTES * index)


@kernel
def _expand_throw(w: BestFirst, node: Node, state: int, actor: int) -> None:
    moves, values, before = w.frames[0].moves, w.frames[0].values, 0
    list_chances(w.game, state, moves)
    node.first, node.count = w.used, moves.count
    w.used += moves.count
    for i in range(moves.count):
        child = _node(w, node.first + i)
        zero_bytes(address(child), NODE_BYTES)
        child.path.length, child.path.actions[0] = 1, moves.items[i]
        child.probability, before = (moves.ends[i] - before) / moves.total, moves.ends[i]
        expectimax(w, child_state(w, state, moves.items[i], 0), actor, 1, False, values)
        store_values(child, values, at(Common, state).players)


@kernel
def _expand_turn(w: BestFirst, node: Node, state: int, width: int, margin: float) -> None:
    seat, best, found = at(Common, state).mover, scratch(Values), scratch(Candidates)
    expectimax(w, state, seat, 0, False, best)
    found.width, found.first_action = width, ANY
    found.floor = utility(best, seat) - margin - ROUNDING
    collect_turns(w, state, 0, found)
    node.first, node.count = w.used, found.count
    for i in range(found.count):
        assign(_node(w, w.used), found.nodes[i])
        w.used += 1


@kernel
def _select(w: BestFirst, node: Node, mover: int) -> int:
    """Throws come up by their probabilities, and in the same order under rival turns, which
    makes those fair to compare. A turn gets a bonus that shrinks with its visits."""
    best, highest = node.first, -math.inf
    for index in range(node.first, node.first + node.count):
        child = _node(w, index)
        if mover == CHANCE:
            priority = child.probability / (child.visits + 0.5)
        else:
            priority = utility_of(child, mover) + w.margin / math.sqrt(child.visits + 1)
        if priority > highest:
            best, highest = index, priority
    return best


@kernel
def _back_up(w: BestFirst, node: Node, mover: int, players: int) -> None:
    if mover == CHANCE:
        for seat in range(players):
            mean = 0.0
            for index in range(node.first, node.first + node.count):
                mean += _node(w, index).probability * _node(w, index).value[seat]
            node.value[seat] = mean
    else:
        best = node.first
        for index in range(node.first, node.first + node.count):
            if utility_of(_node(w, index), mover) > utility_of(_node(w, best), mover):
                best = index
        for seat in range(players):
            node.value[seat] = _node(w, best).value[seat]


@kernel
def _simulate(w: BestFirst, root: int) -> None:
    state = address(w.position)
    copy_bytes(state, root, w.game.size)
    s = at(Common, state)
    index, height, actor, expanded = 0, 0, s.mover, False
    new_search(w)
    while s.mover != OVER and height < MAX_HEIGHT and not expanded:
        node, mover = _node(w, index), s.mover
        if not node.count:
            if w.used + MAX_MOVES > w.capacity:
                break
            # Expanding the decision after a throw only finds again the turn that gave it its value.
            expanded = mover == CHANCE or not node.probability
            if mover == CHANCE:
                _expand_throw(w, node, state, actor)
            else:
                _expand_turn(w, node, state, REPLIES, w.margin / 2)
            if not node.count:  # no number came out of the network
                break
        w.line[height], w.movers[height] = index, mover
        height += 1
        if not expanded:
            index = _select(w, node, mover)
            child = _node(w, index)
            child.visits += 1
            for i in range(child.path.length):
                apply_action(w, state, child.path.actions[i])
            actor = actor if mover == CHANCE else mover
    for level in range(height - 1, -1, -1):
        _back_up(w, _node(w, w.line[level]), w.movers[level], s.players)


@kernel
def _score_action(w: BestFirst, state: int, moves: Moves, i: int, floor: float) -> None:
    """Give an action the value of the best searched turn that can begin with it."""
    seat, root, found = at(Common, state).mover, _node(w, 0), scratch(Candidates)
    found.width, found.first_action, found.floor = MAX_TURNS, moves.items[i], floor
    collect_turns(w, state, 0, found)
    w.utilities[i] -= PRUNED * (1 + w.margin)
    for index in range(root.first, root.first + root.count):
        turn = _node(w, index)
        begins = turn.path.actions[0] == moves.items[i]
        for k in range(found.count):
            begins = begins or found.nodes[k].key == turn.key
        if begins and utility_of(turn, seat) > w.utilities[i]:
            w.move_values[i], w.utilities[i] = turn.value[seat], utility_of(turn, seat)


@kernel
def search(w: BestFirst, state: int, moves: Moves) -> None:
    """Leave each move's value and utility. A lone good turn is searched only for an analysis."""
    seat, root = at(Common, state).mover, _node(w, 0)
    zero_bytes(address(root), NODE_BYTES)
    new_search(w)
    score_moves(w, state, moves)
    w.used, w.margin = 1, w.relative_margin * (w.stake if w.has_cube else w.best.of[seat].stake)
    weighs_both = w.has_cube and w.limits.analysing and moves.count == 2
    _expand_turn(w, root, state, MAX_TURNS, math.inf if weighs_both else w.margin)
    for _ in range(w.limits.sims if root.count > 1 - w.limits.analysing else 0):
        if w.limits.stop or w.used + MAX_MOVES > w.capacity:
            break
        _simulate(w, state)
    new_search(w)
    for i in range(moves.count):
        _score_action(w, state, moves, i, utility(w.best, seat) - w.margin - ROUNDING)
