"""The compiled bodies of `engine.rules.formulas.changes`."""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba.core import cgutils, types
from numba.extending import intrinsic

from nntoolbox.engine.compiler import primitives, simd  # noqa: F401 (teaches Numba our arrays)
from nntoolbox.engine.compiler.arrays import MATRIX, PLAIN_MATRIX, View, view
from nntoolbox.engine.compiler.simd import INTEGER, LANES, ZERO, Builder, Value, constant
from nntoolbox.engine.compiler.units import body
from nntoolbox.engine.primitives import Matrix, PlainMatrix, PlainVector, Vector, add_product
from nntoolbox.engine.rules.formulas import changes

VECTOR, PLAIN_VECTOR = MATRIX.but(dimensions=1), PLAIN_MATRIX.but(dimensions=1)
_NEURONS_AT_ONCE = (8, 2, 1)  # their sums share the loads of the sample


def _emit_change(
    builder: Builder, p: View, strength: Value, at: Value, learned: View, weights: View | None
) -> None:
    """For one vector of neurons, add strength·(p − w), or strength·p without `weights`."""
    with simd.loop(builder, p.columns) as element:
        pull = simd.splat(builder, builder.load(p.address(builder, ZERO, element)))
        if weights is not None:
            pull = builder.fsub(pull, simd.load(builder, weights.address(builder, element, at)))
        place = learned.address(builder, element, at)
        changed = builder.fadd(simd.load(builder, place), builder.fmul(strength, pull))
        simd.store(builder, changed, place)


def _emit_unless_idle(
    builder: Builder, p: View, strength: Value, at: Value, learned: View, weights: View | None
) -> None:
    inside = simd.first_lanes(builder, builder.sub(learned.columns, at))
    active = builder.and_(inside, builder.fcmp_unordered("!=", strength, constant(0)))
    bits = builder.bitcast(active, ir.IntType(LANES))
    with builder.if_then(builder.icmp_unsigned("!=", bits, bits.type(0))):
        _emit_change(
            builder, p, builder.select(active, strength, constant(0)), at, learned, weights
        )


def _only_for(builder: Builder, neuron: Value, at: Value, strength: Value) -> Value:
    """The vector of neurons from `at` on, in which only this one has the strength."""
    lane = simd.splat(builder, builder.sub(neuron, at))
    is_own = builder.icmp_signed("==", simd.INTEGERS(list(range(LANES))), lane)
    return builder.select(is_own, simd.splat(builder, strength), constant(0))


def _emit(context: Any, builder: Builder, signature: Any, values: list[Value]) -> Value:
    inputs, strengths, learned, *others = (view(builder, matrix) for matrix in values)
    weights = others[0] if others else None
    with (
        simd.loop(builder, inputs.rows) as sample,
        simd.loop(builder, learned.columns, LANES) as at,
    ):
        p = View(inputs.address(builder, sample, ZERO), inputs.columns)
        strength = simd.load(builder, strengths.address(builder, sample, at))
        _emit_unless_idle(builder, p, strength, at, learned, weights)
    return context.get_dummy_value()


@intrinsic
def _add(context: Any, inputs: Any, strengths: Any, learned: Any) -> Any:
    return types.none(PLAIN_MATRIX, MATRIX, MATRIX), _emit


@intrinsic
def _move(context: Any, inputs: Any, strengths: Any, learned: Any, weights: Any) -> Any:
    return types.none(PLAIN_MATRIX, MATRIX, MATRIX, MATRIX), _emit


@body(changes.add_inputs)
def _add_inputs(inputs: PlainMatrix, strengths: Matrix, learned: Matrix) -> None:
    if len(inputs) == 1:
        _add(inputs, strengths, learned)
    else:
        add_product(inputs.T, strengths, learned)


@body(changes.move_toward_inputs)
def _move_toward_inputs(
    inputs: PlainMatrix, strengths: Matrix, weights: Matrix, learned: Matrix
) -> None:
    _move(inputs, strengths, learned, weights)


def _each_vector(builder: Builder, p: View, emit: Callable[[Value, Value], None]) -> None:
    """Emit code for each SIMD vector of p. The last is filled with zeros."""
    whole = builder.and_(p.columns, INTEGER(-LANES))
    with simd.loop(builder, whole, LANES) as at:
        emit(at, simd.load(builder, p.address(builder, ZERO, at)))
    with builder.if_then(builder.icmp_signed("<", whole, p.columns)):
        inside = simd.first_lanes(builder, builder.sub(p.columns, whole))
        emit(whole, simd.load_masked(builder, p.address(builder, ZERO, whole), inside))


def _emit_sums(builder: Builder, p: View, weights: View, out: View, neurons: list[Value]) -> None:
    sums = [cgutils.alloca_once_value(builder, constant(0)) for _ in neurons]

    def add(at: Value, lanes: Value) -> None:
        for total, neuron in zip(sums, neurons, strict=True):
            others = simd.load(builder, weights.address(builder, neuron, at))
            builder.store(simd.multiply_add(builder, lanes, others, builder.load(total)), total)

    _each_vector(builder, p, add)
    results = simd.sum_lanes(builder, [builder.load(total) for total in sums])
    for result, neuron in zip(results, neurons, strict=True):
        builder.store(result, out.address(builder, ZERO, neuron))


@intrinsic
def _sums(context: Any, p: Any, weights: Any, out: Any) -> Any:
    def emit(context: Any, builder: Builder, signature: Any, values: list[Value]) -> Value:
        p, weights, out = (view(builder, array) for array in values)
        start = ZERO
        for count in _NEURONS_AT_ONCE:
            stop = builder.and_(weights.rows, INTEGER(-count))
            with simd.loop(builder, stop, count, start) as first:
                neurons = [builder.add(first, INTEGER(number)) for number in range(count)]
                _emit_sums(builder, p, weights, out, neurons)
            start = stop
        return context.get_dummy_value()

    return types.none(PLAIN_VECTOR, MATRIX, VECTOR), emit


@intrinsic
def _add_to(context: Any, p: Any, strength: Any, w: Any) -> Any:
    def emit(context: Any, builder: Builder, signature: Any, values: list[Value]) -> Value:
        strength, w = simd.splat(builder, values[1]), view(builder, values[2])

        def add(at: Value, lanes: Value) -> None:
            place = w.address(builder, ZERO, at)
            changed = builder.fadd(simd.load(builder, place), builder.fmul(strength, lanes))
            simd.store(builder, changed, place)

        _each_vector(builder, view(builder, values[0]), add)
        return context.get_dummy_value()

    return types.none(PLAIN_VECTOR, types.float64, VECTOR), emit


@intrinsic
def _move_one(context: Any, p: Any, strength: Any, neuron: Any, weights: Any) -> Any:
    def emit(context: Any, builder: Builder, signature: Any, values: list[Value]) -> Value:
        # A whole vector is written, since reading one back after a single entry would stall.
        at, weights = builder.and_(values[2], INTEGER(-LANES)), view(builder, values[3])
        strength = _only_for(builder, values[2], at, values[1])
        _emit_change(builder, view(builder, values[0]), strength, at, weights, weights)
        return context.get_dummy_value()

    return types.none(PLAIN_VECTOR, types.float64, types.int64, MATRIX), emit


@intrinsic
def _move_near(
    context: Any, p: Any, half: Any, neuron: Any, distances: Any, radius: Any, weights: Any
) -> Any:
    def emit(context: Any, builder: Builder, signature: Any, values: list[Value]) -> Value:
        _, half, neuron, _, radius, _ = values
        p, distances, weights = (view(builder, values[place]) for place in (0, 3, 5))
        with simd.loop(builder, weights.columns, LANES) as at:
            lanes = simd.load(builder, distances.address(builder, ZERO, at))
            is_near = builder.fcmp_ordered("<", lanes, simd.splat(builder, radius))
            shared = builder.select(is_near, simd.splat(builder, half), constant(0))
            strength = builder.fadd(shared, _only_for(builder, neuron, at, half))
            _emit_unless_idle(builder, p, strength, at, weights, weights)
        return context.get_dummy_value()

    number = types.float64
    return types.none(PLAIN_VECTOR, number, types.int64, VECTOR, number, MATRIX), emit


@body(changes.weighted_sums)
def _weighted_sums(p: PlainVector, by_neuron: Matrix, out: Vector) -> None:
    _sums(p, by_neuron, out)


@body(changes.add_to_neuron)
def _add_to_neuron(p: PlainVector, strength: float, w: Vector) -> None:
    _add_to(p, strength, w)


@body(changes.move_neuron)
def _move_neuron(p: PlainVector, strength: float, neuron: int, weights: Matrix) -> None:
    _move_one(p, strength, neuron, weights)


@body(changes.move_neighbours)
def _move_neighbours(
    p: PlainVector, strength: float, neuron: int, distances: Vector, radius: float, weights: Matrix
) -> None:
    _move_near(p, 0.5 * strength, neuron, distances, radius, weights)
