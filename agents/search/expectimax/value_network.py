"""A value network, and the kernels by which a game encodes its inputs and decodes its outputs."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic

from ....models.forward import FLOAT, Mlp, Units, add_rows, forward_from_sums, load_biases, output
from ....models.model import MAX_WIDTH
from ....rules import Game
from ....rules.core.kernels import S
from ....rules.core.records import OVER, Common, Scores
from ....rules.core.vtable import GameVTable, write_returns
from ....rules.jit import (
    Record,
    address,
    at,
    call,
    i64,
    kernel,
    scratch,
    zero_bytes,
)
from .values import Values, clear_values

MAX_INPUTS = MAX_WIDTH


class ValueNetwork(Record):
    """The fields from `encode` on are those of a `ValueEncoding`: entries and an address, or 0."""

    inputs: Units
    previous: Units  # the inputs that `sums` stands for
    sums: Units  # of the first layer
    mlp: i64  # an address
    game: GameVTable
    encode: i64
    decode: i64
    write_targets: i64
    terminal: i64
    solve_turn: i64
    workspace: i64


@dataclass(frozen=True)
class ValueEncoding(Generic[S]):
    """What a network's inputs and outputs mean in one game. Every `out` arrives zeroed.

    The network is asked about *afterstates*: live positions just after an action that ends a turn
    or calls for dice. The int is the seat that made that action.
    """

    name: str
    """A model's `features`. It begins with "afterstate", and changes with the encoding."""
    inputs: int
    outputs: int
    encode: Callable[[ValueNetwork, S, int, Any], None]
    """Write the network's inputs, as float32."""
    decode: Callable[[ValueNetwork, S, int, Values], None]
    """Fill in each seat's values, usually by `run_network` and `network_output`."""
    write_targets: Callable[[S, int, Values, Any], None]
    """The reverse: write the outputs, as float32, that would have given these values."""
    probabilities: bool = False
    """Whether the outputs are logits, and `write_targets` gives probabilities."""
    margin: float = 0.15
    """How far behind, as a share of the stake, a turn may look and yet prove the best."""
    terminal: Callable[[S, Values], None] | None = None
    """Complete the values of a finished game, whose `value` and `win_chance` are set."""
    solve_turn: Callable[[ValueNetwork, S, Values], None] | None = None
    """The values before a throw, worked out to the end of the turn. The network is then asked
    only between turns."""
    workspace: Callable[[Game], Record] | None = None
    """Makes whatever the kernels need to find at `net.workspace`."""
    training_options: Sequence[Mapping[str, Any]] = ({},)
    """The options with which self-play replaces the game's own, each in turn."""
    free_options: Sequence[str] = ()
    """Options that a model can play with, whatever their value."""
    has_cube: bool = False
    """Whether an action can raise the stake or give it up. `margin` is then of the highest."""


@kernel
def reset_sums(net: ValueNetwork) -> None:
    """Rounding depends on the positions that were run since the last reset, and on no others."""
    first = at(Mlp, net.mlp).hidden[0]
    zero_bytes(address(net.previous), FLOAT * first.inputs)
    load_biases(first, net.sums)


@kernel
def run_network(net: ValueNetwork, state: int, actor: int) -> None:
    """Successive positions are alike, so the first layer adds up only what has changed."""
    mlp = at(Mlp, net.mlp)
    first = mlp.hidden[0]
    zero_bytes(address(net.inputs), FLOAT * first.inputs)
    call(net.encode, address(net), state, actor, address(net.inputs))
    for i in range(first.inputs):
        now = net.inputs.of[i]
        net.inputs.of[i] = now - net.previous.of[i]
        net.previous.of[i] = now
    add_rows(mlp, first, address(net.inputs), net.sums)
    forward_from_sums(mlp, net.sums)


@kernel
def network_output(net: ValueNetwork, index: int) -> float:
    """One output for the position that was last run."""
    return output(at(Mlp, net.mlp), index)


@kernel
def logistic(x: float) -> float:
    return 1 / (1 + math.exp(min(-x, 60.0)))


@kernel
def evaluate(net: ValueNetwork, state: int, actor: int, out: Values) -> None:
    """The values of an afterstate, or of a finished game."""
    s = at(Common, state)
    clear_values(out, s.players)
    if s.mover != OVER:
        call(net.decode, address(net), state, actor, address(out))
        return
    returns = scratch(Scores)
    write_returns(net.game, state, returns)
    best, winners = returns.of[0], 0
    for seat in range(s.players):
        best = max(best, returns.of[seat])
    for seat in range(s.players):
        winners += returns.of[seat] == best
    for seat in range(s.players):
        out.of[seat].value = returns.of[seat]
        out.of[seat].win_chance = (returns.of[seat] == best) / winners
    if net.terminal:
        call(net.terminal, state, address(out))
