"""Kernels that write what a step returns into a slot's row of each buffer."""

from ...agents.stepper import ENDED, common_of
from ...rules.core.records import CAP, OVER, Scores
from ...rules.core.vtable import GameVTable, write_observation, write_returns
from ...rules.jit import at, call, kernel, scratch, zero_bytes
from ..arrays import Float64s, Int8s, Int64s, row_of
from ..leads import write_score_leads
from ..quantising import write_quantised
from .action_lists import write_list, write_mask
from .records import ASKING, OVERFLOW, Config, EnvSlot, WorkerContext


@kernel
def show(config: Config, worker: WorkerContext, slot: EnvSlot, row: int, is_blank: bool) -> int:
    """Write the observation of the seat that Python must play, and the stepper's `moves`.

    Returns OVERFLOW if they did not fit.
    """
    buffers, game, moves, seat = (
        config.buffers,
        worker.stepper.game,
        worker.stepper.moves,
        slot.seat,
    )
    if slot.status == ENDED:
        # No action will be played, but a policy's softmax over no action at all is NaN.
        moves.count, moves.items[0] = 1, 0
    if slot.status == ASKING:
        seat = common_of(slot).mover
        if buffers.asked_observations.first:
            write_observation(game, slot.state, seat, row_of(buffers.asked_observations, row))
    elif worker.room:
        write_quantised(game, slot.state, seat, worker.room, row_of(buffers.observations, row))
    else:
        observation = row_of(buffers.observations, row)
        if not is_blank:
            zero_bytes(observation, buffers.observations.stride)
        call(game.observe, slot.state, seat, observation)
    write_list(moves, row_of(buffers.lists, row), buffers.lists.stride)
    if config.listing:
        write_list(moves, row_of(buffers.legal, row), buffers.legal.stride)
    else:
        if not is_blank:
            zero_bytes(row_of(buffers.legal, row), buffers.legal.stride)
        write_mask(moves, row_of(buffers.legal, row))
    at(Int64s, buffers.counts).of[row] = moves.count
    at(Int64s, buffers.seats).of[row] = seat
    at(Int64s, buffers.opponents).of[row] = slot.opponent
    return OVERFLOW * (2 * moves.count > buffers.lists.stride)


@kernel
def blank(config: Config, worker: WorkerContext, first: int, count: int) -> None:
    """Zero some rows for `show`. A processor clears a long run without first reading it."""
    observations, legal = config.buffers.observations, config.buffers.legal
    if not worker.room:
        zero_bytes(row_of(observations, first), count * observations.stride)
    if not config.listing:
        zero_bytes(row_of(legal, first), count * legal.stride)


@kernel
def take_gains(config: Config, game: GameVTable, slot: EnvSlot, row: int, out: Scores) -> None:
    """How far each seat's lead has grown since this was last asked."""
    paid = at(Scores, row_of(config.buffers.paid_leads, row))
    write_score_leads(game, slot.state, out)
    for seat in range(common_of(slot).players):
        out.of[seat], paid.of[seat] = out.of[seat] - paid.of[seat], out.of[seat]


@kernel
def clear_rewards(config: Config, first: int, last: int) -> None:
    """Zero all that `pay` writes, in these rows. Most steps pay nothing."""
    buffers = config.buffers
    zero_bytes(row_of(buffers.returns, first), (last - first) * buffers.returns.stride)
    for row in range(first, last):
        at(Float64s, buffers.rewards).of[row] = 0.0
        at(Int8s, buffers.terminated).of[row] = 0
        at(Int8s, buffers.truncated).of[row] = 0
        at(Int8s, buffers.illegal).of[row] = 0


@kernel
def _penalty(config: Config, game: GameVTable, slot: EnvSlot, row: int) -> float:
    """What a forfeit costs: all that playing on could, and at least a loss or a decisive lead."""
    if not config.by_score:
        return max(-slot.worst, 1.0)
    lead = at(Scores, row_of(config.buffers.paid_leads, row)).of[slot.actor]
    return max(lead - slot.worst, game.scale)


@kernel
def pay(config: Config, game: GameVTable, slot: EnvSlot, row: int) -> None:
    """Write the rewards, and whether the game is over."""
    s, buffers, rewards = common_of(slot), config.buffers, scratch(Scores)
    if slot.forfeited:
        penalty = _penalty(config, game, slot, row)
        for seat in range(s.players):
            rewards.of[seat] = -penalty if seat == slot.actor else penalty / (s.players - 1)
    elif config.by_score:
        take_gains(config, game, slot, row, rewards)
    else:
        write_returns(game, slot.state, rewards)
    returns = at(Scores, row_of(buffers.returns, row))
    for seat in range(s.players):
        returns.of[seat] = rewards.of[seat]
    at(Float64s, buffers.rewards).of[row] = rewards.of[slot.actor]
    # A game at its turn limit has been paid in full, so it is terminated too: no learner may
    # add the value of a future that does not exist.
    at(Int8s, buffers.terminated).of[row] = slot.status == ENDED
    at(Int8s, buffers.truncated).of[row] = s.mover == OVER and s.ending == CAP
    at(Int8s, buffers.illegal).of[row] = slot.forfeited
