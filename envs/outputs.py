"""Kernels that write what a step returns into a lane's row of each array."""

from ..rules.core.records import CAP, OVER, Common, Moves, Scores
from ..rules.core.table import Table, list_moves, write_observation, write_returns, write_standings
from ..rules.jit import address, at, kernel, scratch, zero_bytes
from .lane import ENDED, NEXT_STEP, Byte, Lane, Real, Setup, Word, state_of


@kernel
def show(setup: Setup, lane: Lane, row: int, seat: int, moves: Moves) -> None:
    """Write a seat's observation and mask. The lane keeps the mask too, to check the answer."""
    t, arrays, state = setup.table, setup.arrays, state_of(lane)
    write_observation(t, state, seat, arrays.observations + row * t.observation_size)
    if lane.phase == ENDED:
        # The next action will be ignored, but a policy's softmax over no action at all is NaN.
        moves.count, moves.items[0] = setup.autoreset == NEXT_STEP, 0
    else:
        list_moves(t, state, moves)
    mask, bits = arrays.masks + row * setup.num_actions, address(lane) + setup.legal_at
    zero_bytes(mask, setup.num_actions)
    zero_bytes(bits, setup.leads_at - setup.legal_at)
    for i in range(moves.count):
        action = moves.items[i]
        at(Byte, mask + action).value = 1
        at(Byte, bits + (action >> 3)).value |= 1 << (action & 7)
    at(Word, arrays.seats + 8 * row).value = seat
    at(Word, arrays.rivals + 8 * row).value = lane.rival


@kernel
def write_leads(t: Table, state: int, out: Scores) -> None:
    """Each seat's standing less its rivals' mean."""
    players, total = at(Common, state).players, 0.0
    write_standings(t, state, out)
    for seat in range(players):
        total += out.of[seat]
    for seat in range(players):
        out.of[seat] -= (total - out.of[seat]) / max(players - 1, 1)


@kernel
def take_gains(setup: Setup, lane: Lane, out: Scores) -> None:
    """How far each seat's lead has grown since this was last asked."""
    write_leads(setup.table, state_of(lane), out)
    for seat in range(at(Common, state_of(lane)).players):
        lead, paid = out.of[seat], at(Real, address(lane) + setup.leads_at + 8 * seat)
        out.of[seat], paid.value = lead - paid.value, lead


@kernel
def pay_nothing(setup: Setup, row: int, players: int) -> None:
    arrays = setup.arrays
    for seat in range(players):
        at(Real, arrays.returns + 8 * (row * players + seat)).value = 0.0
    at(Real, arrays.rewards + 8 * row).value = 0.0
    at(Byte, arrays.terminated + row).value = 0
    at(Byte, arrays.truncated + row).value = 0
    at(Byte, arrays.illegal + row).value = 0


@kernel
def pay(setup: Setup, lane: Lane, row: int) -> None:
    """Write the rewards, and whether the game is over."""
    s, arrays, rewards = at(Common, state_of(lane)), setup.arrays, scratch(Scores)
    if lane.forfeited:
        fine = setup.table.scale if setup.by_score else 1.0
        for seat in range(s.players):
            rewards.of[seat] = -fine if seat == lane.actor else fine / (s.players - 1)
    elif setup.by_score:
        take_gains(setup, lane, rewards)
    else:
        write_returns(setup.table, state_of(lane), rewards)
    for seat in range(s.players):
        at(Real, arrays.returns + 8 * (row * s.players + seat)).value = rewards.of[seat]
    capped = s.mover == OVER and s.ending == CAP
    at(Real, arrays.rewards + 8 * row).value = rewards.of[lane.actor]
    at(Byte, arrays.terminated + row).value = lane.phase == ENDED and not capped
    at(Byte, arrays.truncated + row).value = capped
    at(Byte, arrays.illegal + row).value = lane.forfeited
