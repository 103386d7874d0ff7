"""What a batch does in compiled code: it steps each slot on until that needs Python."""

from ...agents.compiled import CompiledAgent
from ...agents.stepper import (
    ALL_SEATS,
    DECISION,
    ENDED,
    LOG_FULL,
    MAX_DEALS,
    NO_ACTION,
    NO_LIMIT,
    TURN_LIMIT,
    Stepper,
    common_of,
    deal,
    run_to_decision,
    seat_agent,
)
from ...rules.core.random import below, random_word
from ...rules.core.records import Scores
from ...rules.core.vtable import list_moves, write_observation
from ...rules.jit import at, engine, kernel, scratch
from ..arrays import Int8s, Int64s, row_of
from .action_lists import is_listed
from .outputs import blank, clear_rewards, pay, show, take_gains
from .records import (
    ANY_SEAT,
    ASKING,
    CUSTOM_START,
    FORFEITED,
    ILLEGAL,
    NEXT_STEP,
    NOT_READY,
    SAME_STEP,
    STUCK,
    Config,
    EnvSlot,
    EnvStart,
    PoolEntry,
    WorkerContext,
)

STEP = 0  # play the caller's actions
CHECK = 1  # only tell whether STEP would refuse any
RESUME = 2  # play the answers of the opponents that need Python
RESET = 3  # deal the slots whose action is not 0, and show the others again
SHOW = 4  # only show them all again

TICKETS = 1 << 30


@kernel
def _deal(config: Config, worker: WorkerContext, slot: EnvSlot, row: int) -> None:
    slot.episode += 1
    slot.attempts += 1
    slot.forfeited = 0
    slot.dice.counter = random_word(slot.deals)
    slot.start = CUSTOM_START if slot.custom_start else below(slot.dice, config.num_starts)
    where = slot.custom_start if slot.custom_start else row_of(config.starts, slot.start)
    start = at(EnvStart, where)
    slot.worst = start.worst
    deal(worker.stepper, slot, start)
    slot.opening_end = common_of(slot).turns + config.opening_turns if config.opening_turns else 0
    if config.by_score:
        take_gains(config, worker.stepper.game, slot, row, scratch(Scores))


@kernel
def _begin(config: Config, worker: WorkerContext, slot: EnvSlot, row: int, seat: int) -> None:
    """Deal a new game, and draw the caller's seat and its opponent."""
    slot.attempts = 0
    _deal(config, worker, slot, row)
    drawn = below(slot.dice, common_of(slot).players)
    slot.seat = drawn if seat == ANY_SEAT else seat
    ticket, slot.opponent = below(slot.dice, TICKETS) / TICKETS, 0
    for i in range(config.num_opponents - 1):
        slot.opponent += at(PoolEntry, row_of(worker.pool, i)).cumulative <= ticket


@kernel
def _play_opening(config: Config, stepper: Stepper, slot: EnvSlot, row: int) -> int:
    """Play every seat at random. Returns TURN_LIMIT once the opening is complete."""
    seat_agent(stepper, scratch(CompiledAgent), ALL_SEATS, slot.dice)
    stepper.turn_limit = slot.opening_end
    status = run_to_decision(stepper, slot, NO_ACTION)
    stepper.turn_limit, stepper.agent_seats = NO_LIMIT, 0
    if status == TURN_LIMIT:
        slot.opening_end = 0
        if config.by_score:  # the opening's points are nobody's reward
            take_gains(config, stepper.game, slot, row, scratch(Scores))
    return status


@kernel
def _run(config: Config, worker: WorkerContext, slot: EnvSlot, row: int, action: int) -> int:
    """Play the action, if any, then chance and the opponent. Returns the slot's new status."""
    stepper = worker.stepper
    if slot.forfeited:
        return ENDED
    if slot.opening_end:
        status = _play_opening(config, stepper, slot, row)
        if status != TURN_LIMIT:
            return status
    if config.num_opponents:
        opponent, seats = at(PoolEntry, row_of(worker.pool, slot.opponent)), ~(1 << slot.seat)
        seat_agent(stepper, opponent.agent, seats if opponent.compiled else 0, slot.opponent_rng)
        stepper.skip_forced = seats
    status = run_to_decision(stepper, slot, action)
    if status == DECISION and common_of(slot).mover != slot.seat:
        if config.num_opponents:
            return ASKING
        slot.seat = common_of(slot).mover
    return status


@kernel
def _run_and_pay(
    config: Config, worker: WorkerContext, slot: EnvSlot, row: int, action: int
) -> int:
    """Play on, through the end of a game and into the next if need be. Returns the events."""
    game, events = worker.stepper.game, 0
    while True:
        slot.status, action = _run(config, worker, slot, row, action), NO_ACTION
        if slot.status & (ASKING | LOG_FULL):
            return events
        if slot.attempts and slot.status == ENDED:  # before the caller ever saw this game
            if slot.attempts == MAX_DEALS:
                slot.status = STUCK
                return events
            _deal(config, worker, slot, row)
            continue
        if slot.attempts:
            slot.attempts = slot.custom_start = 0
        elif slot.status == ENDED or config.by_score:
            pay(config, game, slot, row)
        events |= FORFEITED * slot.forfeited
        if slot.status == DECISION or config.autoreset != SAME_STEP:
            return events
        final = row_of(config.buffers.final_observations, row)
        write_observation(game, slot.state, slot.seat, final)
        _begin(config, worker, slot, row, config.seat)
        events |= ENDED


@engine
def run_command(worker_address: int, command: int) -> int:
    """Carry out a command on one worker's slots. Returns their statuses and events, as bits."""
    worker = at(WorkerContext, worker_address)
    config, stepper, events = at(Config, worker.config), worker.stepper, 0
    if command in (STEP, RESET):
        clear_rewards(config, worker.first, worker.last)
    blanks = command == STEP and config.blank_rows != 0
    for row in range(worker.first, worker.last):
        if config.stop:
            break
        if blanks and (row - worker.first) & config.blank_rows - 1 == 0:
            blank(config, worker, row, min(config.blank_rows, worker.last - row))
        slot = at(EnvSlot, row_of(config.slots, row))
        action = at(Int64s, config.buffers.actions).of[row]
        moving, dealing, seat = True, False, config.seat
        if command == RESUME:
            if not slot.status & (ASKING | LOG_FULL):
                continue
            action = action if slot.status == ASKING else NO_ACTION
        elif command in (RESET, SHOW):
            moving = dealing = action != 0 and command == RESET
            seat = at(Int8s, config.buffers.wanted_seats).of[row]
        elif slot.status == DECISION:
            lists = config.buffers.lists
            legal = is_listed(action, row_of(lists, row), lists.stride)
            if command == CHECK or (config.strict and not legal):
                events |= ILLEGAL if config.strict and not legal else 0
                continue
            slot.actor, slot.forfeited = slot.seat, not legal
        else:
            dealing = slot.status == ENDED and config.autoreset == NEXT_STEP
            events |= 0 if dealing else NOT_READY
            if command == CHECK or not dealing:
                continue

        if dealing:
            _begin(config, worker, slot, row, seat)
        if moving:
            events |= _run_and_pay(config, worker, slot, row, NO_ACTION if dealing else action)
        elif slot.status & (DECISION | ASKING):
            list_moves(stepper.game, slot.state, stepper.moves)
        if slot.status & (DECISION | ENDED | ASKING):
            events |= show(config, worker, slot, row, blanks)
        events |= slot.status
    return events
