"""The compiled half of `DecisionBatch`: the stepper, with ppo's rewards and shortlists."""

from ...agents.compiled import CompiledAgent
from ...agents.shortlist import Shortlist, write_shortlist
from ...agents.stepper import (
    DECISION,
    MAX_DEALS,
    NO_ACTION,
    GameSlot,
    Start,
    Stepper,
    common_of,
    deal,
    run_to_decision,
    seat_agent,
    write_actions,
)
from ...envs.arrays import Rows, row_of
from ...envs.leads import write_leads
from ...envs.quantising import write_quantised
from ...rules.core.random import below
from ...rules.core.records import Scores
from ...rules.core.vtable import GameVTable, write_observation, write_returns, write_scores
from ...rules.jit import Record, address, at, call, copy_bytes, engine, f64, i64, kernel, scratch

NO_OPPONENT = -1


class PPOSlot(GameSlot):
    """One of the games, and what its last step brought."""

    action: i64
    opponent: i64  # the agent in the seats other than `own`; NO_OPPONENT leaves them to the caller
    own: i64  # a seat, drawn anew for each game
    seat: i64
    turn: i64
    count: i64  # of the moves on offer
    ended: i64
    rewards: Scores
    scores: Scores  # of the last game to end
    leads: Scores


class WorkerContext(Record):
    """One thread's share of the slots, and its room to work."""

    first: i64
    last: i64
    start: Start
    opponents: Rows  # of CompiledAgent
    slots: Rows
    observations: Rows
    moves: Rows
    room: i64  # the address of its `room_for` observations that are int8; else 0
    margin_weight: f64
    shortlist: Shortlist
    stepper: Stepper


@kernel
def _observe(worker: WorkerContext, slot: PPOSlot, out: int) -> None:
    """Write what the network reads. A shortlist also shortens the stepper's moves."""
    stepper, game, seat = worker.stepper, worker.stepper.game, common_of(slot).mover
    if worker.room:
        write_quantised(game, slot.state, seat, worker.room, out)
        return
    if not worker.shortlist.describe:
        write_observation(game, slot.state, seat, out)
        return
    known = address(stepper.context.state)
    copy_bytes(known, slot.state, game.size)
    if game.conceal:
        call(game.conceal, known, seat)
    write_shortlist(worker.shortlist, known, stepper.moves, out)


@kernel
def _offer(worker: WorkerContext, slot: PPOSlot, action: int, observation: int) -> bool:
    """Play on to the caller's next choice, and observe it. False if the game ends first."""
    stepper = worker.stepper
    stepper.agent_seats = 0
    if slot.opponent != NO_OPPONENT:
        opponent = at(CompiledAgent, row_of(worker.opponents, slot.opponent))
        seat_agent(stepper, opponent, ~(1 << slot.own), slot.dice)
    while run_to_decision(stepper, slot, action) == DECISION:
        _observe(worker, slot, observation)
        if stepper.moves.count > 1:
            return True
        action = stepper.moves.items[0]  # a shortlist of one
    return False


@kernel
def _write_scaled_leads(game: GameVTable, slot: PPOSlot, out: Scores) -> None:
    write_leads(game, slot.state, out)
    for seat in range(common_of(slot).players):
        out.of[seat] /= game.scale


@kernel
def _begin(worker: WorkerContext, slot: PPOSlot, observation: int) -> bool:
    """Deal until a game offers a choice. False if none does."""
    for _ in range(MAX_DEALS):
        deal(worker.stepper, slot, worker.start)
        slot.own = below(slot.dice, common_of(slot).players)
        if _offer(worker, slot, NO_ACTION, observation):
            _write_scaled_leads(worker.stepper.game, slot, slot.leads)
            return True
    return False


@kernel
def _pay(worker: WorkerContext, slot: PPOSlot) -> None:
    game, players, now = worker.stepper.game, common_of(slot).players, scratch(Scores)
    _write_scaled_leads(game, slot, now)
    for seat in range(players):
        slot.rewards.of[seat] = now.of[seat] - slot.leads.of[seat]
        slot.leads.of[seat] = now.of[seat]
    if slot.ended:
        write_scores(game, slot.state, slot.scores)
        if not game.plays_for_points:  # points are in the leads already
            write_returns(game, slot.state, now)
            for seat in range(players):
                taken_back = (1 - worker.margin_weight) * slot.leads.of[seat]
                slot.rewards.of[seat] += now.of[seat] - taken_back


@engine
def step_slots(worker: WorkerContext, moving: bool) -> bool:
    """Offer each slot's next decision, after its action if `moving`. False if there is none."""
    stepper = worker.stepper
    for i in range(worker.first, worker.last):
        slot, observation = at(PPOSlot, row_of(worker.slots, i)), row_of(worker.observations, i)
        slot.ended = not _offer(worker, slot, slot.action if moving else NO_ACTION, observation)
        if moving:
            _pay(worker, slot)
        if slot.ended and not _begin(worker, slot, observation):
            return False
        s = common_of(slot)
        slot.seat, slot.turn, slot.count = s.mover, s.turns, stepper.moves.count
        write_actions(stepper, row_of(worker.moves, i))
    return True
