"""A perceptron's forward pass in compiled code, for one input at a time.

Every sum has a set order, so that no processor has a say in a seeded game.
"""

import math
from collections.abc import Mapping
from typing import Annotated, cast

import numpy as np
from numpy.typing import NDArray

from ..rules.core.records import MAX_MOVES, MAX_SEATS, Moves
from ..rules.jit import (
    Array,
    Record,
    address,
    at,
    copy_bytes,
    ctz,
    dot,
    f32,
    i32,
    i64,
    kernel,
    plus,
)
from ..rules.jit.vectors import LANES, load, nonzero_lanes
from .model import MAX_HIDDEN, MAX_WIDTH, Kind, Model

FLOAT = 4  # bytes
CACHE_LINE = 64
ZERO = cast(float, np.float32(0))  # a plain 0.0 would widen the sums


class Floats(Record):
    """Laid over memory of any length, never made."""

    of: Annotated[Array[f32], 1 << 20]


class Indices(Record):
    """Laid over memory of any length, never made."""

    of: Annotated[Array[i32], 1 << 20]


class Units(Record):
    of: Annotated[Array[f32], MAX_WIDTH]


class SeatValues(Record):
    of: Annotated[Array[f32], MAX_SEATS]  # expected returns, from the mover's on


class Prediction(Record):
    logits: Annotated[Array[f32], MAX_MOVES]  # one for each of the moves
    values: SeatValues


class Dense(Record):
    weights: i64  # an address, as is the next
    biases: i64
    inputs: i64
    outputs: i64


class Mlp(Record):
    """It holds its own activations, so it serves one thread at a time."""

    depth: i64
    hidden: Annotated[Array[Dense], MAX_HIDDEN]  # a row per input, so that zeros can be skipped
    head: Dense  # a row per output, so that illegal actions can be
    first_value: i64  # the output after the logits
    has_value: i64  # whether that is the mover's expected return
    in_pairs: i64  # which of the two orders `add_rows` keeps
    nonzero: i64  # the address of room for the Indices of any layer's inputs
    sums: Units
    activations: Units  # of the last hidden layer


@kernel
def floats_from(where: int, index: int) -> Floats:
    """The float32 at an address, from the one with this index on."""
    return at(Floats, where + FLOAT * index)


@kernel
def load_biases(layer: Dense, sums: Units) -> None:
    copy_bytes(address(sums), layer.biases, FLOAT * layer.outputs)


@kernel
def add_rows(mlp: Mlp, layer: Dense, inputs: int, sums: Units) -> None:
    """Add each row of weights, times its input, to the sums. `inputs` is an address.

    Most inputs are zero: list the others, then take them four at a time.
    """
    x, nonzero = at(Floats, inputs), at(Indices, mlp.nonzero)
    count, width, whole = 0, layer.outputs, layer.inputs - layer.inputs % LANES
    for first in range(0, whole, 2 * LANES):
        lanes = nonzero_lanes(load(inputs, first))
        if first + LANES < whole:
            lanes |= nonzero_lanes(load(inputs, first + LANES)) << LANES
        while lanes:
            nonzero.of[count], count = first + ctz(lanes), count + 1
            lanes &= plus(lanes, -1)
    for i in range(whole, layer.inputs):
        nonzero.of[count] = i
        count += x.of[i] != 0
    for k in range(count, count + 3):
        nonzero.of[k] = 0  # padding, since a real 0 can only come first
    for k in range(0, count, 4):
        a, b, c, d = nonzero.of[k], nonzero.of[k + 1], nonzero.of[k + 2], nonzero.of[k + 3]
        wa, xa = floats_from(layer.weights, width * a), x.of[a]
        wb, xb = floats_from(layer.weights, width * b), x.of[b] if b else ZERO
        wc, xc = floats_from(layer.weights, width * c), x.of[c] if c else ZERO
        wd, xd = floats_from(layer.weights, width * d), x.of[d] if d else ZERO
        if mlp.in_pairs:
            for i in range(width):
                sums.of[i] += (xa * wa.of[i] + xb * wb.of[i]) + (xc * wc.of[i] + xd * wd.of[i])
        else:
            for i in range(width):
                half = sums.of[i] + xa * wa.of[i] + xb * wb.of[i]
                sums.of[i] = half + xc * wc.of[i] + xd * wd.of[i]


@kernel
def _relu(sums: Units, out: Units, width: int) -> None:
    for i in range(width):
        out.of[i] = sums.of[i] if sums.of[i] > ZERO else ZERO


@kernel
def forward_from_sums(mlp: Mlp, first_sums: Units) -> None:
    """The rest of `forward`, for a caller that keeps the first layer's sums up to date itself."""
    _relu(first_sums, mlp.activations, mlp.hidden[0].outputs)
    for depth in range(1, mlp.depth):
        layer = mlp.hidden[depth]
        load_biases(layer, mlp.sums)
        add_rows(mlp, layer, address(mlp.activations), mlp.sums)
        _relu(mlp.sums, mlp.activations, layer.outputs)


@kernel
def forward(mlp: Mlp, inputs: int) -> None:
    """Run the hidden layers on the float32 at an address; `output` then reads the result."""
    load_biases(mlp.hidden[0], mlp.sums)
    add_rows(mlp, mlp.hidden[0], inputs, mlp.sums)
    forward_from_sums(mlp, mlp.sums)


@kernel
def output(mlp: Mlp, index: int) -> float:
    """An action's logit; or, from `mlp.first_value` on, a value."""
    head = mlp.head
    row = address(floats_from(head.weights, head.inputs * index))
    return at(Floats, head.biases).of[index] + dot(address(mlp.activations), row, head.inputs)


@kernel
def predict_mlp(mlp: Mlp, inputs: int, moves: Moves, out: Prediction) -> None:
    forward(mlp, inputs)
    for i in range(moves.count):
        out.logits[i] = output(mlp, moves.items[i])
    if mlp.has_value:
        out.values.of[0] = output(mlp, mlp.first_value)


def forward_batch(model: Model, inputs: NDArray[np.float32]) -> NDArray[np.float32]:
    """Every output for many rows, by NumPy's matrix products, whose sums have no set order."""
    *hidden, head = model.layers
    for weight, bias in hidden:
        inputs = np.maximum(inputs @ weight.T + bias, 0)
    return inputs @ head.weight.T + head.bias


class CompiledNetwork:
    """Owns the memory that `mlp` points to. It trusts its callers to match the model's game."""

    def __init__(self, model: Model) -> None:
        self._arrays: list[NDArray[np.float32]] = []
        self._nonzero = np.zeros(max(model.sizes[:-1]) + 4, np.int32)
        *hidden, head = model.layers
        self.mlp = Mlp(
            depth=len(hidden),
            hidden=tuple(self._dense(layer.weight.T, layer.bias) for layer in hidden),
            head=self._dense(head.weight, head.bias),
            first_value=model.actions,
            has_value=model.kind is Kind.POLICY_VALUE,
            in_pairs=model.kind is Kind.AFTERSTATE,  # either order would do, but play depends on it
            nonzero=self._nonzero.ctypes.data,
        )

    def _dense(self, rows: NDArray[np.float32], bias: NDArray[np.float32]) -> Dense:
        weights, biases = aligned_zeros({"weights": rows.shape, "biases": bias.shape}).values()
        weights[:], biases[:] = rows, bias
        self._arrays += [weights, biases]
        return Dense(
            weights=weights.ctypes.data,
            biases=biases.ctypes.data,
            inputs=rows.size // bias.size,
            outputs=bias.size,
        )


def aligned_zeros(shapes: Mapping[str, tuple[int, ...]]) -> dict[str, NDArray[np.float32]]:
    """Arrays that each begin a cache line, since loads that straddle two are slower."""
    line, sizes = CACHE_LINE // FLOAT, [math.prod(shape) for shape in shapes.values()]
    room = np.zeros(sum(sizes) + line * len(sizes), np.float32)
    start, arrays = -room.ctypes.data % CACHE_LINE // FLOAT, {}
    for (name, shape), size in zip(shapes.items(), sizes, strict=True):
        arrays[name] = room[start : start + size].reshape(shape)
        start += size + -size % line
    return arrays
