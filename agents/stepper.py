"""The game loop of compiled code: it advances a game to its caller's next decision.

    deal(stepper, slot, start)
    action = NO_ACTION
    while run_to_decision(stepper, slot, action) == DECISION:
        action = stepper.moves.items[0]

The environments, the learners and the compiled referee all play through it, and `envs/slots.py`
holds many games for it. It is not in `envs/` because importing that package loads Gymnasium, which
would add a tenth to the start-up of every tournament.
"""

from typing import Annotated

import numpy as np

from ..rules import Game, State
from ..rules.core.random import Rng, mix
from ..rules.core.records import CHANCE, OVER, Chances, Common
from ..rules.core.vtable import (
    GameVTable,
    RepetitionHistory,
    advance,
    chance_key,
    copy_history,
    list_moves,
    pick_chance,
)
from ..rules.interface import packed_history, record_of, vtable_of
from ..rules.jit import (
    Array,
    Record,
    address,
    assign,
    at,
    copy_bytes,
    i16,
    i64,
    kernel,
    scratch,
)
from .compiled import CompiledAgent, DecisionContext, ask

# Why `run_to_decision` stopped. These are bits, so that one word can tell of a whole batch.
DECISION = 1  # the caller is to act
ENDED = 2
LOG_FULL = 4  # read the log, then set `logged` to 0
TURN_LIMIT = 8

NO_ACTION = -1
ALL_SEATS = -1  # sets of seats are bits
NO_LIMIT = 1 << 31  # turns
MAX_LOG = 1 << 17  # actions
MAX_DEALS = 1000  # in a row that end before any decision, after which a caller gives up


class Start(Record):
    """A position to deal games from."""

    state: i64  # the address of the game's record
    history: i64  # the address of its RepetitionHistory


class GameSlot(Record):
    """Holds one game after another, in memory that its owner provides."""

    state: i64  # the address of the game's record
    history: i64  # the address of its RepetitionHistory
    log: i64  # the address of an ActionList: the actions played
    logged: i64
    dice: Rng


class ActionList(Record):
    """It may be laid over a shorter array."""

    actions: Annotated[Array[i16], MAX_LOG]


class Stepper(Record):
    """How games are played on, and room to do it. Each thread has its own.

    It keeps nothing of a game between calls, so one stepper serves any number of slots.
    """

    game: GameVTable
    skip_forced: i64  # the seats whose only legal action is played for them
    keyed_dice: i64  # whether a throw depends on its chance key rather than on earlier throws
    log_size: i64  # 0 to keep no log
    turn_limit: i64
    agent_seats: i64  # these three are set by `seat_agent`
    agent: CompiledAgent
    agent_rng: i64
    moves: Chances  # at a DECISION, the legal actions
    context: DecisionContext


def stepper_for(game: Game, **switches: int) -> Stepper:
    """By default the caller makes every move of every seat."""
    switches = {"turn_limit": NO_LIMIT, **switches}
    return Stepper(game=vtable_of(game), **switches)


def start_from(state: State) -> Start:
    """Valid while the state lives."""
    history = np.frombuffer(packed_history(state), np.uint8)
    return Start(state=address(record_of(state)), history=history.ctypes.data)


@kernel
def seat_agent(stepper: Stepper, agent: CompiledAgent, seats: int, rng: Rng) -> None:
    """From now on the agent plays these seats. By answering NO_ACTION it leaves a decision open."""
    assign(stepper.agent, agent)
    stepper.agent_seats, stepper.agent_rng = seats, address(rng)


@kernel
def common_of(slot: GameSlot) -> Common:
    return at(Common, slot.state)


@kernel
def history_of(slot: GameSlot) -> RepetitionHistory:
    return at(RepetitionHistory, slot.history)


@kernel
def deal(stepper: Stepper, slot: GameSlot, start: Start) -> None:
    """Begin a new game in the slot."""
    copy_bytes(slot.state, start.state, stepper.game.size)
    copy_history(history_of(slot), at(RepetitionHistory, start.history))
    slot.logged = 0


@kernel
def _log(stepper: Stepper, slot: GameSlot, action: int) -> None:
    if stepper.log_size:
        at(ActionList, slot.log).actions[slot.logged] = action
        slot.logged += 1


@kernel
def play_action(stepper: Stepper, slot: GameSlot, action: int) -> None:
    """Play one legal action, and nothing after it."""
    _log(stepper, slot, action)
    advance(stepper.game, slot.state, history_of(slot), action)


@kernel
def throw_seed(dice: int, key: int) -> int:
    """The seed of one throw or draw of keyed dice."""
    return mix(dice ^ mix(key))


@kernel
def _throw(stepper: Stepper, slot: GameSlot) -> int:
    if not stepper.keyed_dice:
        return pick_chance(stepper.game, slot.state, stepper.moves, slot.dice)
    dice = scratch(Rng)
    dice.counter = throw_seed(slot.dice.counter, chance_key(stepper.game, slot.state))
    return pick_chance(stepper.game, slot.state, stepper.moves, dice)


@kernel
def run_to_decision(stepper: Stepper, slot: GameSlot, action: int) -> int:
    """Play the action, if any, then chance, the agent and skipped moves. Returns why it stopped."""
    game, state, history, moves = stepper.game, slot.state, history_of(slot), stepper.moves
    s = common_of(slot)
    while True:
        if action != NO_ACTION:  # as `play_action`, which is too large to be inlined here
            _log(stepper, slot, action)
            advance(game, state, history, action)
        if s.mover == OVER:
            return ENDED
        if s.turns >= stepper.turn_limit:
            return TURN_LIMIT
        if stepper.log_size and slot.logged == stepper.log_size:
            return LOG_FULL
        if s.mover == CHANCE:
            action = _throw(stepper, slot)
        elif stepper.agent_seats >> s.mover & 1:
            rng = at(Rng, stepper.agent_rng)
            action = ask(stepper.agent, game, state, history, rng, stepper.context)
        else:
            list_moves(game, state, moves)
            skipped = stepper.skip_forced >> s.mover & 1 != 0 and moves.count == 1
            action = moves.items[0] if skipped else NO_ACTION
        if action == NO_ACTION:
            return DECISION


@kernel
def write_actions(stepper: Stepper, out: int) -> None:
    """Write `moves` to an ActionList."""
    for i in range(stepper.moves.count):
        at(ActionList, out).actions[i] = stepper.moves.items[i]
