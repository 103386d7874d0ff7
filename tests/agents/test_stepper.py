import numpy as np
import pytest

from coffret.agents import stepper as steps
from coffret.agents.compiled import CompiledAgent
from coffret.agents.stepper import GameSlot, start_from, stepper_for
from coffret.envs.slots import Slots
from coffret.rules import load
from coffret.rules.core.machine import invoke
from coffret.rules.jit import address, entry_of

LOG = 2000


def run(**switches):
    """A game of ludo, with random play in `agent_seats`: why it stopped, the stepper, the state."""
    state = load("ludo").start()
    stepper, slots = stepper_for(state.game, **switches), Slots(GameSlot, state.game, 1, LOG)
    steps.deal(stepper, slots[0], start_from(state))
    steps.seat_agent(stepper, CompiledAgent(), stepper.agent_seats, slots[0].dice)
    where = address(stepper), address(slots[0])
    status = invoke(entry_of(steps.run_to_decision), *where, steps.NO_ACTION)
    for action in slots.logs[0, : slots[0].logged].tolist():
        state = state.play(action)
    return status, stepper, state


@pytest.mark.parametrize("skip_forced", [0, steps.ALL_SEATS])
def test_it_stops_at_the_callers_decision(skip_forced):
    status, stepper, state = run(log_size=LOG, agent_seats=0b1011, skip_forced=skip_forced)
    assert (status, state.mover) == (steps.DECISION, 2)
    assert sorted(stepper.moves.items[: stepper.moves.count]) == state.legal_actions()
    assert (stepper.moves.count > 1) == bool(skip_forced)


@pytest.mark.parametrize(
    ("limit", "status"),
    [({}, steps.ENDED), ({"turn_limit": 3}, steps.TURN_LIMIT), ({"log_size": 5}, steps.LOG_FULL)],
)
def test_an_agent_in_every_seat_plays_to_the_end_or_to_a_limit(limit, status):
    stopped, _, state = run(**{"log_size": LOG, "agent_seats": steps.ALL_SEATS, **limit})
    assert stopped == status and bool(state.outcome) == (not limit)


def test_actions_are_written_as_a_list():
    _, stepper, state = run(log_size=LOG, skip_forced=steps.ALL_SEATS)
    listed = np.zeros(stepper.moves.count, np.int16)
    steps.write_actions(stepper, listed.ctypes.data)
    assert sorted(listed) == state.legal_actions()
