"""Compiled games between small searches, each decision labelled by what followed."""

import math
from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray

from ...agents.compiled import CompiledAgent, ask
from ...agents.search.alphabeta.features import MAX_ACTIVE, Features
from ...agents.search.alphabeta.frames import SearchWorker
from ...agents.search.alphabeta.history import is_capture
from ...agents.search.alphabeta.hooks import FORCING
from ...agents.search.alphabeta.nnue import NNUE, QuantisedNetwork
from ...agents.search.alphabeta.root import choose
from ...agents.search.alphabeta.searcher import Searcher, features_of
from ...agents.stepper import (
    DECISION,
    NO_ACTION,
    GameSlot,
    Start,
    Stepper,
    common_of,
    deal,
    history_of,
    run_to_decision,
    start_from,
    stepper_for,
)
from ...envs.arrays import Rows, row_of, rows_of
from ...envs.slots import Slots
from ...models.model import Model
from ...rules import OVER, Game
from ...rules.core.machine import invoke
from ...rules.core.random import below
from ...rules.core.records import Common, Moves, Scores
from ...rules.core.vtable import list_moves, write_returns
from ...rules.interface import record_type
from ...rules.jit import (
    Array,
    Record,
    address,
    at,
    call,
    copy_bytes,
    ctz,
    entry_of,
    f32,
    f64,
    i8,
    i16,
    i64,
    kernel,
    plus,
    scratch,
)
from ...rules.jit.records import dtype_of
from ..trajectory import Trajectory, search_targets, zero_sum
from .settings import EvaluatorSettings

MAX_TURNS = 500
SIDELINE = 6  # actions, at most
TABLE_NODES = 1 << 16  # the transposition table is sized for at least so many
TICKETS = 1 << 20  # shares are drawn in so many parts


class Decision(Record):
    features: Annotated[Array[i16], 2 * MAX_ACTIVE]  # the mover's, then the rival's; 0 is none
    bucket: i16
    baseline: i16
    network_weight: i16
    seat: i8
    is_quiet: i8  # whether a search would ever stand on this position's evaluation
    explored: i8  # whether a random action was played instead
    ended: i8  # whether it was its game's last
    target: f32  # the mover's expected return: the search's, and later the blend to be learnt
    result: f64  # if it ended the game, seat 0's return


class SelfPlay(Record):
    stepper: Stepper
    start: Start
    agent: CompiledAgent  # the search
    network: i64  # the address of an NNUE, for its features only
    decisions: Rows
    states: Rows  # a record for each decision
    count: i64  # of the decisions
    # The settings of these names, with shares in TICKETS.
    opening: i64
    randomness: i64
    slips: i64
    patience: i64
    decisive: i64
    scale: f64


@kernel
def write_features(net: NNUE, state: int, out: Decision) -> None:
    features = scratch(Features)
    call(net.encode, state, address(features))
    out.bucket, out.baseline = features.bucket, features.baseline
    out.network_weight = features.network_weight
    for side in range(2):
        offsets, place = net.accumulators[features.perspectives[side]].offsets, side * MAX_ACTIVE
        for plane in range(net.planes):
            squares = features.planes[plane]
            while squares and place < (side + 1) * MAX_ACTIVE:
                out.features[place] = offsets[64 * plane + ctz(squares)] // (2 * net.width)
                place, squares = place + 1, squares & plus(squares, -1)


@kernel
def decide(p: SelfPlay, slot: GameSlot, w: SearchWorker) -> int:
    """Search, note the decision, and return the action to play."""
    state, context = slot.state, p.stepper.context
    action = ask(p.agent, w.game, state, history_of(slot), slot.dice, context)
    decision = at(Decision, row_of(p.decisions, p.count))
    copy_bytes(row_of(p.states, p.count), state, w.game.size)
    p.count += 1
    write_features(at(NNUE, p.network), state, decision)
    decision.seat, decision.target = common_of(slot).mover, math.tanh(w.best_value / p.scale)
    tactical = w.frames[0].tactical_state == FORCING or is_capture(w, state, action)
    decision.is_quiet = decision.network_weight != 0 and not tactical
    tickets = p.randomness + p.slips * (2 * w.best_value > p.scale)
    decision.explored = below(slot.dice, TICKETS) < tickets
    moves = context.moves
    return moves.items[below(slot.dice, moves.count)] if decision.explored else action


@kernel
def play_to_result(p: SelfPlay, slot: GameSlot, w: SearchWorker) -> float:
    """Play a game until it ends, stalls or is decided. Returns seat 0's return."""
    stepper, s, returns = p.stepper, common_of(slot), scratch(Scores)
    deal(stepper, slot, p.start)
    random_turns, action = p.opening - below(slot.dice, p.opening // 2 + 1), NO_ACTION
    while run_to_decision(stepper, slot, action) == DECISION and s.quiet < p.patience:
        if s.turns < random_turns or stepper.moves.count == 1:
            action = stepper.moves.items[below(slot.dice, stepper.moves.count)]
        else:
            action = decide(p, slot, w)
            if abs(w.best_value) >= p.decisive:
                return math.tanh(w.best_value / p.scale) * (1 - 2 * s.mover)
    write_returns(w.game, slot.state, returns)
    return returns.of[0]


@kernel
def play_game(p: SelfPlay, slot: GameSlot, w: SearchWorker) -> None:
    first = p.count
    result = play_to_result(p, slot, w)
    if p.count > first:
        last = at(Decision, row_of(p.decisions, p.count - 1))
        last.ended, last.result = 1, result


@kernel
def is_calm(w: SearchWorker, state: int, moves: Moves) -> bool:
    """Whether the mover has no threat to answer, and no capture that wins material."""
    if w.tactical_state and call(w.tactical_state, state) == FORCING:
        return False
    for i in range(moves.count):
        action = moves.items[i]
        if is_capture(w, state, action) and (not w.see_ge or call(w.see_ge, state, action, 1)):
            return False
    return True


@kernel
def note_sideline(p: SelfPlay, slot: GameSlot, w: SearchWorker, origin: int) -> None:
    """Wander from a position by moves that give nothing away, as a search does, to a calm one."""
    state, moves = row_of(p.states, p.count), p.stepper.moves
    copy_bytes(state, origin, w.game.size)
    list_moves(w.game, state, moves)
    shortest = below(slot.dice, SIDELINE // 2)
    for length in range(SIDELINE):
        for _try in range(SIDELINE):
            action = moves.items[below(slot.dice, moves.count)]
            if not w.see_ge or call(w.see_ge, state, action, 0):
                break
        call(w.game.apply, state, action)
        if at(Common, state).mover == OVER:
            return
        list_moves(w.game, state, moves)
        if length >= shortest and is_calm(w, state, moves):
            decision = at(Decision, row_of(p.decisions, p.count))
            write_features(at(NNUE, p.network), state, decision)
            decision.is_quiet = decision.network_weight != 0
            p.count += 1
            return


@kernel
def note_sidelines(p: SelfPlay, slot: GameSlot, w: SearchWorker, each: int) -> None:
    for index in range(p.count):
        for _line in range(each):
            note_sideline(p, slot, w, row_of(p.states, index))


def play(
    game: Game, settings: EvaluatorSettings, model: Model, by_hand: bool, seed: int
) -> tuple[NDArray[Any], NDArray[Any], int]:
    """The quiet decisions, their states, and the number of games."""
    searcher = Searcher(game, None if by_hand else model)
    limits = searcher.limits(None, settings.nodes, max(TABLE_NODES, settings.nodes))
    limits.keeps_tables = 1
    network = QuantisedNetwork(model, features_of(game))
    start, slots = game.start(), Slots(GameSlot, game, 1)
    room = (settings.searches + 2 * MAX_TURNS) * (1 + settings.sidelines)
    decisions = np.zeros(room, dtype_of(Decision))
    states = np.zeros(room, dtype_of(record_type(game)))
    p = SelfPlay(
        stepper=stepper_for(game, turn_limit=MAX_TURNS),
        start=start_from(start),
        agent=CompiledAgent(choose=entry_of(choose), workspace=address(limits)),
        network=address(network.record),
        decisions=rows_of(decisions),
        states=rows_of(states),
        opening=settings.opening,
        randomness=round(TICKETS * settings.randomness),
        slips=round(TICKETS * settings.slips),
        patience=settings.patience,
        decisive=settings.decisive,
        scale=settings.scale,
    )
    slots[0].dice.counter = seed
    games, records = 0, (address(p), address(slots[0]), address(searcher.worker))
    while max(p.count, games) < settings.searches:  # an opening may use up a whole game
        invoke(entry_of(play_game), *records)
        games += 1
    _blend_targets(decisions[: p.count, None], settings.trace)
    if settings.sidelines:
        invoke(entry_of(note_sidelines), *records, settings.sidelines)
    quiet = np.flatnonzero(decisions["is_quiet"])[:: settings.stride]
    return decisions[quiet], states[quiet], games


def _blend_targets(decisions: NDArray[Any], trace: float) -> None:
    """Blend each search's value with those after it, but not across a random action."""
    seats = decisions["seat"]
    trajectory = Trajectory(
        seats,
        values=zero_sum(decisions["target"], seats, 2),
        rewards=zero_sum(decisions["result"], np.zeros_like(seats), 2),
        ended=decisions["ended"] != 0,
    )
    decisions["target"] = search_targets(
        trajectory, trace * (decisions["explored"] == 0)[..., None]
    )
