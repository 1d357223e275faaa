"""The compiled body of `engine.rules.shortcuts.nearest_neighbour.find_nearest`."""

import math
from typing import Any

import numpy as np
from llvmlite import ir
from numba.core import cgutils, types
from numba.extending import intrinsic

from nntoolbox.engine.compiler import simd
from nntoolbox.engine.compiler.arrays import MATRIX, PLAIN_MATRIX, View, view
from nntoolbox.engine.compiler.simd import INTEGER, LANE, LANES, ZERO, Builder, Value, constant
from nntoolbox.engine.compiler.units import kernel, unit_body
from nntoolbox.engine.primitives import Indices, Matrix, PlainMatrix, Vector, total
from nntoolbox.engine.rules.formulas.competition import nearest_neuron
from nntoolbox.engine.rules.shortcuts import nearest_neighbour
from nntoolbox.engine.rules.shortcuts.nearest_neighbour import SAMPLES_AT_ONCE, NeighbourSearch

SINGLE, WIDTH = ir.FloatType(), 2 * LANES
SINGLES, WHOLES = ir.VectorType(SINGLE, WIDTH), ir.VectorType(LANE, WIDTH)
VECTOR, PLAIN_VECTOR = MATRIX.but(dimensions=1), PLAIN_MATRIX.but(dimensions=1)
TILE_VECTORS = 4 if simd.MANY_REGISTERS else 2
_ROUNDING = 2.0**-23
_SAFE_SIZES = (1e-25, 1e30)  # beyond these, single precision underflows or overflows


def _splat(builder: Builder, scalar: Value) -> Value:
    single = builder.insert_element(ir.VectorType(scalar.type, WIDTH)(None), scalar, LANE(0))
    return simd.shuffle(builder, single, single, [0] * WIDTH)


def _fold(builder: Builder, lanes: Value, combine: Any) -> Value:
    """Combine all lanes, and put the result in each."""
    for halving in range(WIDTH.bit_length() - 1):
        others = [lane ^ 1 << halving for lane in range(WIDTH)]
        lanes = combine(simd.shuffle(builder, lanes, lanes, others), lanes)
    return lanes


def _single_at(builder: Builder, matrix: View, row: Value, column: Value) -> Value:
    start = builder.bitcast(matrix.address(builder, row, ZERO), SINGLE.as_pointer())
    return builder.gep(start, [column])


@intrinsic
def _store_rounded(context: Any, values: Any, minus: Any, out: Any) -> Any:
    """Store values − minus in single precision, and return the sum of their squares."""

    def emit(context: Any, builder: Builder, signature: Any, vectors: list[Value]) -> Value:
        values, minus, out = (view(builder, vector) for vector in vectors)
        squares = cgutils.alloca_once_value(builder, constant(0))
        with simd.loop(builder, values.columns, LANES) as at:
            inside = simd.first_lanes(builder, builder.sub(values.columns, at))
            both = [
                simd.load_masked(builder, one.address(builder, ZERO, at), inside)
                for one in (values, minus)
            ]
            lanes = builder.fsub(*both)
            builder.store(simd.multiply_add(builder, lanes, lanes, builder.load(squares)), squares)
            rounded = builder.fptrunc(lanes, ir.VectorType(SINGLE, LANES))
            simd.store(builder, rounded, _single_at(builder, out, ZERO, at))
        return simd.sum_lanes(builder, [builder.load(squares)])[0]

    return types.float64(PLAIN_VECTOR, PLAIN_VECTOR, VECTOR), emit


@intrinsic
def _set_single(context: Any, matrix: Any, row: Any, column: Any, number: Any) -> Any:
    def emit(context: Any, builder: Builder, signature: Any, values: list[Value]) -> Value:
        place = _single_at(builder, view(builder, values[0]), values[1], values[2])
        builder.store(builder.fptrunc(values[3], SINGLE), place)
        return context.get_dummy_value()

    return types.none(MATRIX, types.int64, types.int64, types.float64), emit


def _score_tile(
    builder: Builder, inputs: View, weights: View, out: View, columns: list[Value]
) -> None:
    last = builder.sub(weights.rows, INTEGER(1))

    def row_of_weights(row: Value) -> list[Value]:
        return [simd.load(builder, weights.address(builder, row, at), SINGLES) for at in columns]

    starts, rows = row_of_weights(last), [INTEGER(row) for row in range(SAMPLES_AT_ONCE)]
    sums = [[cgutils.alloca_once_value(builder, start) for start in starts] for _ in rows]
    with simd.loop(builder, last) as element:
        others = [builder.fneg(lanes) for lanes in row_of_weights(element)]
        for row, own in zip(rows, sums, strict=True):
            entry = _splat(builder, builder.load(_single_at(builder, inputs, row, element)))
            for kept, other in zip(own, others, strict=True):
                terms = entry, other, builder.load(kept)
                name = f"llvm.fmuladd.v{WIDTH}f32"
                builder.store(simd.call(builder, name, *terms, returns=SINGLES), kept)
    for row, own in zip(rows, sums, strict=True):
        for kept, at in zip(own, columns, strict=True):
            simd.store(builder, builder.load(kept), out.address(builder, row, at))


@intrinsic
def _score(context: Any, inputs: Any, weights: Any, out: Any) -> Any:
    def emit(context: Any, builder: Builder, signature: Any, values: list[Value]) -> Value:
        inputs, weights, out = (view(builder, matrix) for matrix in values)
        wide = TILE_VECTORS * LANES
        middle = builder.and_(out.columns, INTEGER(-wide))
        for start, stop, step in ((ZERO, middle, wide), (middle, out.columns, LANES)):
            with simd.loop(builder, stop, step, start) as first:
                columns = [builder.add(first, INTEGER(lane)) for lane in range(0, step, LANES)]
                _score_tile(builder, inputs, weights, out, columns)
        return context.get_dummy_value()

    return types.none(MATRIX, MATRIX, MATRIX), emit


@intrinsic
def _clear_winner(context: Any, scores: Any, margin: Any) -> Any:
    """The place of the least score if no other is within the margin of it, and otherwise −1."""

    def emit(context: Any, builder: Builder, signature: Any, values: list[Value]) -> Value:
        scores = view(builder, values[0])

        def lesser(new: Value, old: Value) -> Value:
            return builder.select(builder.fcmp_ordered("<", new, old), new, old)

        least, second = (
            cgutils.alloca_once_value(builder, SINGLES([math.inf] * WIDTH)) for _ in "12"
        )
        places, best = (
            cgutils.alloca_once_value(builder, WHOLES(list(range(WIDTH)))) for _ in "12"
        )
        with simd.loop(builder, scores.columns, LANES) as at:
            new, old = (
                simd.load(builder, scores.address(builder, ZERO, at), SINGLES),
                builder.load(least),
            )
            is_less = builder.fcmp_ordered("<", new, old)
            builder.store(lesser(builder.select(is_less, old, new), builder.load(second)), second)
            builder.store(builder.select(is_less, new, old), least)
            builder.store(builder.select(is_less, builder.load(places), builder.load(best)), best)
            builder.store(builder.add(builder.load(places), WHOLES([WIDTH] * WIDTH)), places)
        margin = _splat(builder, builder.fptrunc(values[1], SINGLE))
        bound = builder.fadd(_fold(builder, builder.load(least), lesser), margin)
        close, rivals = (
            builder.bitcast(
                builder.fcmp_ordered("<=", builder.load(kept), bound), ir.IntType(WIDTH)
            )
            for kept in (least, second)
        )
        is_alone = builder.and_(
            builder.icmp_unsigned("==", builder.ctpop(close), close.type(1)),
            builder.icmp_unsigned("==", rivals, rivals.type(0)),
        )
        lane = builder.and_(builder.cttz(close, cgutils.false_bit), close.type(WIDTH - 1))
        place = builder.zext(builder.extract_element(builder.load(best), lane), INTEGER)
        return builder.select(is_alone, place, INTEGER(-1))

    return types.int64(VECTOR, types.float64), emit


@kernel
def _repeats_earlier(weights: Matrix, sizes: Vector, neuron: int) -> bool:
    """A large map starts with all neurons equal, and each repeat would put its first in doubt."""
    if total(np.where(sizes == sizes[neuron], 1.0, 0.0)) < 2.0:
        return False
    for earlier in range(neuron):
        element = 0
        while element < len(weights) and weights[element, earlier] == weights[element, neuron]:
            element += 1
        if element == len(weights):
            return True
    return False


@kernel
def _round_weights(search: NeighbourSearch, sizes: Vector) -> None:
    weights, rough = search.weights, search.rough_weights
    inputs, neurons = weights.shape
    sizes[:] = 0.0
    for element in range(inputs):
        centre = search.centre[element] = total(weights[element]) / neurons
        sizes += (weights[element] - centre) * (weights[element] - centre)
        for neuron in range(neurons):
            _set_single(rough, element, neuron, weights[element, neuron] - centre)
    search.largest_size = 0.0 if total(sizes) < math.inf else math.nan
    for neuron in range(2 * rough.shape[1]):
        can_win = neuron < neurons and not _repeats_earlier(weights, sizes, neuron)
        _set_single(rough, inputs, neuron, 0.5 * sizes[neuron] if can_win else math.inf)
        if can_win and sizes[neuron] > search.largest_size:
            search.largest_size = sizes[neuron]
    search.is_current = True


@unit_body(nearest_neighbour.find_nearest)
def find_nearest(
    search: NeighbourSearch, inputs: PlainMatrix, winners: Indices, scratch: Matrix
) -> None:
    weights, rough_inputs, scores, sizes = (
        search.weights,
        search.rough_inputs,
        search.scores,
        search.sizes,
    )
    whole = len(inputs) - len(inputs) % SAMPLES_AT_ONCE
    if whole > 0 and not search.is_current:
        _round_weights(search, scratch[0])
    # Two scores are each off by at most half of this share of ‖w‖² + ‖p‖².
    share, largest_size = (len(weights) + 8) * _ROUNDING, search.largest_size
    for first in range(0, whole, SAMPLES_AT_ONCE):
        for row in range(SAMPLES_AT_ONCE):
            sizes[row] = _store_rounded(inputs[first + row], search.centre, rough_inputs[row])
        _score(rough_inputs, search.rough_weights, scores)
        for row in range(SAMPLES_AT_ONCE):
            size = largest_size + sizes[row]
            winner = _clear_winner(scores[row], share * size)
            winners[first + row] = winner if _SAFE_SIZES[0] < size < _SAFE_SIZES[1] else -1
    for row in range(len(inputs)):
        if row >= whole or winners[row] < 0:
            winners[row] = nearest_neuron(inputs[row], weights, scratch[0])
