"""The memory that a batch shares with compiled code."""

from ...agents.compiled import CompiledAgent
from ...agents.stepper import GameSlot, Start, Stepper
from ...rules.core.random import Rng
from ...rules.jit import Record, f64, i8, i16, i32, i64
from ..arrays import Rows
from .thread_pool import Share

LOG_SIZE = 512
ANY_SEAT = -1
CUSTOM_START = -1  # the position that came with this reset

# A slot's status is 0 until it is dealt. Then it is the stepper's DECISION (the caller is to act),
# ENDED or LOG_FULL, or one of these bits.
ASKING = 16  # an opponent that needs Python is to act
STUCK = 32  # after MAX_DEALS
# A command returns its slots' statuses together with these, as its events.
FORFEITED = 64
ILLEGAL = 128  # strictly refused, so nothing changed
NOT_READY = 256  # nor here
OVERFLOW = 512  # some list of legal actions was too short for them

# When a finished game gives way to the next.
NEVER, NEXT_STEP, SAME_STEP = range(3)


class EnvStart(Start):
    worst: f64  # the lowest return, or by score the lowest lead, that a game from here can end with


class EnvSlot(GameSlot):
    deals: Rng  # seeds each game's dice, so that no deal depends on how earlier games were played
    opponent_rng: Rng
    custom_start: i64  # during a reset, the address of an EnvStart, or 0
    episode: i64  # games dealt so far
    worst: f64  # its start's
    opening_end: i32  # while the random opening lasts, the count of turns that ends it; else 0
    start: i32  # which of the starts this game had, or CUSTOM_START
    opponent: i32  # in the pool
    attempts: i16  # deals since the caller last acted; 0 once it has been shown this game
    status: i8
    seat: i8  # the caller's; in self-play, the one last shown
    actor: i8  # who made the caller's last action
    forfeited: i8


class PoolEntry(Record):
    """An opponent, as one thread plays it."""

    agent: CompiledAgent
    compiled: i64
    cumulative: f64  # the pool's probabilities, summed up to this one


class Buffers(Record):
    """Arrays with a row for each slot. Those of one dimension are given by their addresses."""

    actions: i64  # int64. For a reset: whether to deal this slot.
    wanted_seats: i64  # int8, for a reset
    rewards: i64  # float64
    seats: i64  # int64
    opponents: i64  # int64
    counts: i64  # int64, of the legal actions
    terminated: i64  # bool, as are the next two
    truncated: i64
    illegal: i64
    returns: Rows  # float64, for each seat
    observations: Rows
    final_observations: Rows  # of the games that gave way under SAME_STEP
    asked_observations: Rows  # float32, for the opponents that need Python
    legal: Rows  # the caller's masks or lists
    lists: Rows  # the batch's own, since the caller may change those
    paid_leads: Rows  # each seat's lead when it was last paid


class Config(Record):
    """What all slots share. Compiled code only reads it."""

    buffers: Buffers
    slots: Rows  # of EnvSlot
    starts: Rows  # of EnvStart
    num_starts: i64
    opening_turns: i64
    num_opponents: i64  # 0 in self-play
    seat: i64
    autoreset: i64
    strict: i64
    by_score: i64
    blank_rows: i64  # that a step zeroes at once: a power of two, or 0 where it may refuse a row
    listing: i64  # whether `legal` holds lists
    stop: i64


class WorkerContext(Share):
    """One thread's share of the slots, and its room to work."""

    config: i64  # an address
    pool: Rows  # of PoolEntry
    room: i64  # the address of its `room_for` observations that are int8; else 0
    stepper: Stepper
