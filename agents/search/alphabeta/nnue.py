"""A trained evaluation, updated incrementally (the "NNUE" of Yu Nasu, 2018).

Each side's accumulator sums the first layer's rows for the features that it sees. The output is
linear in both accumulators, clipped to [0, 1] and squared. Successive positions differ little, so
only the changed rows are added or taken away; whole numbers keep that exact, whatever was
evaluated before.
"""

from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray

from ....models.model import MAX_WIDTH, Model
from ....rules import CoffretError
from ....rules.core.error_messages import quoted
from ....rules.core.messages import Translator
from ....rules.jit import address, at, call, entry_of
from ....rules.jit.shorts import BLOCK, screlu_dot
from ....rules.kit import Array, Record, bit, ctz, i16, i32, i64, kernel, plus
from .features import FULL_WEIGHT, MAX_BUCKETS, MAX_PERSPECTIVES, MAX_PLANES, Features, FeatureSet
from .hooks import MAX_EVAL
from .pages import huge_zeros

_ = Translator(__file__)

MAX_ACTIVATION = 181  # the largest number whose square fits 16 bits
QA, QB = 4 * MAX_ACTIVATION, 1024  # what 1 is quantised to, in the first layer and the second
OUTPUT_SCALE = 100  # the evaluation for an output of 1
MAX_CHANGES = 256  # of rows, between two positions


class Row(Record):
    of: Annotated[Array[i16], MAX_WIDTH]


class Accumulator(Record):
    """The first layer's output for the planes that one perspective saw last."""

    planes: Annotated[Array[i64], MAX_PLANES]
    offsets: Annotated[Array[i32], MAX_PLANES * 64]  # of the first layer's rows, by plane and bit
    sums: i64  # the address of a Row


class NNUE(Record):
    encode: i64
    width: i64
    planes: i64
    feature_weights: i64  # the address of a row of zeros, followed by one for each input
    output_weights: i64  # that of the output rows, by bucket and side
    output_biases: Annotated[Array[i64], MAX_BUCKETS]
    features: Features
    added: Annotated[Array[i32], MAX_CHANGES]
    removed: Annotated[Array[i32], MAX_CHANGES]
    accumulators: Annotated[Array[Accumulator], MAX_PERSPECTIVES]


@kernel
def feature_row(net: NNUE, offset: int) -> Row:
    return at(Row, net.feature_weights + offset)


@kernel
def output_row(net: NNUE, bucket: int, side: int) -> Row:
    return at(Row, net.output_weights + 2 * net.width * (2 * bucket + side))


@kernel
def update(net: NNUE, accumulator: Accumulator) -> None:
    """Bring an accumulator up to date with `net.features`."""
    changed = added = removed = 0
    for plane in range(net.planes):  # first without branches, which would be guessed wrong
        changed |= (net.features.planes[plane] != accumulator.planes[plane]) << plane
    while changed:
        plane = ctz(changed)
        now = net.features.planes[plane]
        differing, accumulator.planes[plane] = now ^ accumulator.planes[plane], now
        while differing:
            offset = accumulator.offsets[64 * plane + ctz(differing)]
            net.added[added] = net.removed[removed] = offset
            arrived = now & bit(ctz(differing)) != 0
            added, removed = added + arrived, removed + 1 - arrived
            differing &= plus(differing, -1)
        changed &= changed - 1
    sums = at(Row, accumulator.sums)
    for i in range(0, max(added, removed), 2):  # four rows a pass, made up with the zeros
        a = feature_row(net, net.added[i] * (i < added))
        b = feature_row(net, net.added[i + 1] * (i + 1 < added))
        c = feature_row(net, net.removed[i] * (i < removed))
        d = feature_row(net, net.removed[i + 1] * (i + 1 < removed))
        for unit in range(net.width):
            sums.of[unit] += a.of[unit] + b.of[unit] - c.of[unit] - d.of[unit]


@kernel
def evaluate(state: int, net: NNUE) -> int:
    features = net.features
    call(net.encode, state, address(features))
    output = net.output_biases[features.bucket]
    for side in range(2 if features.network_weight else 0):
        accumulator = net.accumulators[features.perspectives[side]]
        update(net, accumulator)
        weights = output_row(net, features.bucket, side)
        output += screlu_dot(accumulator.sums, address(weights), net.width // BLOCK, QA)
    output *= features.network_weight * OUTPUT_SCALE
    value = features.baseline + output // (MAX_ACTIVATION * MAX_ACTIVATION * QB * FULL_WEIGHT)
    return max(-MAX_EVAL, min(value, MAX_EVAL))


def require_evaluator(model: Model, features: FeatureSet[Any]) -> None:
    wanted = (features.name, 2, 2, features.inputs, features.buckets)
    if (model.features, model.sides, len(model.layers), model.sizes[0], model.sizes[-1]) != wanted:
        raise CoffretError(
            _("it is not an evaluator that reads {features}", features=quoted(features.name))
        )


class QuantisedNetwork:
    """A model in whole numbers, for one thread. `record` is valid while this lives."""

    def __init__(self, model: Model, features: FeatureSet[Any]) -> None:
        require_evaluator(model, features)
        first, second = model.layers
        rows = np.vstack([np.zeros_like(first.bias), first.weight.T])
        outputs = QB * second.weight.reshape(2 * features.buckets, -1)
        # Half of what `screlu_dot` shifts away is added here, so that it rounds.
        sums = np.tile(QA * first.bias + 2, (MAX_PERSPECTIVES, 1))
        table = _aligned(np.vstack([QA * rows, outputs, sums]))
        self._first, self._second, self._sums = np.split(table, [len(rows), -len(sums)])
        self.record: Any = NNUE(
            encode=entry_of(features.encode),
            width=self._first.shape[1],
            planes=features.indices.shape[1],
            feature_weights=self._first.ctypes.data,
            output_weights=self._second.ctypes.data,
            output_biases=tuple(round(float(b) * MAX_ACTIVATION**2 * QB) for b in second.bias),
        )
        for perspective, indices in enumerate(features.indices):
            offsets = (indices.astype(int).ravel() + 1) * self._first.strides[0]
            accumulator: Any = self.record.accumulators[perspective]
            accumulator.offsets[: len(offsets)] = offsets.tolist()
            accumulator.sums = self._sums[perspective].ctypes.data


def _aligned(rows: NDArray[Any]) -> NDArray[np.int16]:
    """Rounded, with each row padded to whole blocks, which are cache lines."""
    if np.abs(rows).max() > np.iinfo(np.int16).max:
        raise CoffretError(_("its weights are too large"))
    count, width = len(rows), rows.shape[1] + -rows.shape[1] % BLOCK
    table = huge_zeros(2 * count * width).view(np.int16).reshape(count, width)
    table[:, : rows.shape[1]] = rows.round()
    return table
