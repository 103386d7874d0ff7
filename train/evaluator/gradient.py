"""The loss and its gradient in one compiled pass, for a processor.

Nearly all the work is adding up rows of the first layer. Taken a narrow strip at a time, over a
chunk of positions, those rows stay in the nearest cache.
"""

import math
from typing import Annotated, Any, cast

import numpy as np
import torch
from torch import Tensor

from ...agents.search.alphabeta.features import FULL_WEIGHT
from ...envs.arrays import Rows, row_of, rows_of
from ...models.forward import ZERO, floats_from
from ...rules.jit import Array, Record, address, at, dot, engine, f64, i16, i64, kernel, native
from ...rules.jit.vectors import LANES, add, load, store
from .positions import CERTAIN, DETAILS

CHUNK = 256  # positions
ONE = cast(float, np.float32(1))


class Position(Record):
    """Laid over a row of `positions.py`, never made."""

    of: Annotated[Array[i16], 1 << 10]


class Parameters(Record):
    """Addresses of float32."""

    first: i64  # by strip, input and lane
    bias: i64
    second: i64  # by bucket, side and unit
    offsets: i64


class Batch(Record):
    positions: Rows
    count: i64
    max_active: i64
    inputs: i64
    width: i64  # a multiple of LANES
    scale: f64
    weights: Parameters
    gradients: Parameters
    sums: i64  # room for a chunk's, by position, side and unit. Their gradients replace them.
    squares: i64  # room for one position's activations
    active: Annotated[Array[i64], CHUNK]  # how many features each position of the chunk has


@kernel
def _add_rows(b: Batch, first: int, count: int, unit: int) -> None:
    strip = address(floats_from(b.weights.first, unit * b.inputs))
    sums, width, theirs = b.sums, b.width, b.max_active
    for i in range(count):
        features = at(Position, row_of(b.positions, first + i))
        own = rival = load(b.weights.bias, unit)
        for k in range(b.active[i]):
            own = add(own, load(strip, LANES * features.of[k]))
            rival = add(rival, load(strip, LANES * features.of[theirs + k]))
        store(sums, 2 * i * width + unit, own)
        store(sums, (2 * i + 1) * width + unit, rival)


@kernel
def _spread_gradients(b: Batch, first: int, count: int, unit: int) -> None:
    strip = address(floats_from(b.gradients.first, unit * b.inputs))
    sums, width, theirs = b.sums, b.width, b.max_active
    bias = load(b.gradients.bias, unit)
    for i in range(count):
        features = at(Position, row_of(b.positions, first + i))
        own, rival = load(sums, 2 * i * width + unit), load(sums, (2 * i + 1) * width + unit)
        bias = add(bias, add(own, rival))
        for k in range(b.active[i]):
            mine, other = LANES * features.of[k], LANES * features.of[theirs + k]
            store(strip, mine, add(load(strip, mine), own))
            store(strip, other, add(load(strip, other), rival))
    store(b.gradients.bias, unit, bias)


@kernel
def _squared_error(b: Batch, position: Position, place: int) -> float:
    """From a position's sums to its error, and back to their gradients."""
    units, details = 2 * b.width, 2 * b.max_active
    bucket, weight = position.of[details], position.of[details + 2] / FULL_WEIGHT
    sums, squares = floats_from(b.sums, units * place), floats_from(b.squares, 0)
    second = floats_from(b.weights.second, units * bucket)
    for unit in range(units):
        level = min(max(sums.of[unit], ZERO), ONE)
        squares.of[unit] = level * level
    output = floats_from(b.weights.offsets, bucket).of[0] + dot(b.squares, address(second), units)
    expected = math.tanh(position.of[details + 1] / b.scale + output * weight)
    error = expected - position.of[details + 3] / CERTAIN

    slope: Any = np.float32(2 * error * (1 - expected * expected) * weight / b.count)
    gradients = floats_from(b.gradients.second, units * bucket)
    floats_from(b.gradients.offsets, bucket).of[0] += slope
    for unit in range(units):
        gradients.of[unit] += slope * squares.of[unit]
    for unit in range(units):
        level = max(sums.of[unit], ZERO)
        sums.of[unit] = (slope + slope) * second.of[unit] * (level if level < ONE else ZERO)
    return error * error


@engine
def _mean_squared_error(b: Batch) -> float:
    total = 0.0
    for first in range(0, b.count, CHUNK):
        count = min(CHUNK, b.count - first)
        for i in range(count):
            features, active = at(Position, row_of(b.positions, first + i)), 0
            for k in range(b.max_active):
                active += features.of[k] != 0
            b.active[i] = active
        for unit in range(0, b.width, LANES):
            _add_rows(b, first, count, unit)
        for i in range(count):
            total += _squared_error(b, at(Position, row_of(b.positions, first + i)), i)
        for unit in range(0, b.width, LANES):
            _spread_gradients(b, first, count, unit)
    return total / b.count


class _Loss(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, positions: Tensor, scale: float, *weights: Tensor) -> Tensor:
        context.gradients = [torch.zeros_like(each) for each in weights]
        first, bias = weights[:2]
        room = bias.new_empty(CHUNK + 1, 2 * len(bias))
        batch = Batch(
            positions=rows_of(positions.numpy()),
            count=len(positions),
            max_active=(positions.shape[1] - DETAILS) // 2,
            inputs=first.shape[1],
            width=len(bias),
            scale=scale,
            weights=tuple(each.data_ptr() for each in weights),
            gradients=tuple(each.data_ptr() for each in context.gradients),
            sums=room.data_ptr(),
            squares=room[CHUNK].data_ptr(),
        )
        return torch.tensor(native(_mean_squared_error)(batch))

    @staticmethod
    def backward(context: Any, upstream: Tensor) -> tuple[Tensor | None, ...]:
        return None, None, *(each.mul_(upstream) for each in context.gradients)


def compiled_loss(
    positions: Tensor, scale: float, first: Tensor, bias: Tensor, second: Tensor, offsets: Tensor
) -> Tensor:
    """The mean squared error of `TorchNetwork.forward`, given its layers."""
    layers = [first, bias, second.reshape(len(second), 2, -1)]
    if missing := -len(bias) % LANES:
        layers = [torch.nn.functional.pad(each, (0, missing)) for each in layers]
    strips = layers[0].reshape(len(first), -1, LANES).transpose(0, 1)
    weights = (each.contiguous() for each in (strips, *layers[1:], offsets))
    loss: Tensor = _Loss.apply(positions.contiguous(), scale, *weights)  # type: ignore[no-untyped-call]
    return loss
