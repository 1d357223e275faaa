"""The compiled body of `engine.rules.random_numbers.twister.twist`."""

from typing import Any

from llvmlite import ir
from numba.core import types
from numba.extending import intrinsic

from nntoolbox.engine.compiler import simd
from nntoolbox.engine.compiler.arrays import view
from nntoolbox.engine.compiler.simd import INTEGER, LANE, LANES, Builder, Value
from nntoolbox.engine.compiler.units import unit_body
from nntoolbox.engine.primitives import Indices
from nntoolbox.engine.rules.random_numbers import twister
from nntoolbox.engine.rules.random_numbers.twister import MIDDLE_WORD, STATE_WORDS, TWIST_MATRIX

_WIDTH = 2 * LANES  # it divides STATE_WORDS
_WORDS = ir.VectorType(LANE, _WIDTH)


@intrinsic
def _twist_words(context: Any, pairs: Any) -> Any:
    def emit(context: Any, builder: Builder, signature: Any, values: list[Value]) -> Value:
        given = view(builder, values[0])
        words = builder.bitcast(given.data, LANE.as_pointer())
        count = builder.sub(builder.shl(given.columns, INTEGER(1)), INTEGER(STATE_WORDS))

        def place(at: Value, lag: int = 0) -> Value:
            address = builder.gep(words, [builder.add(at, INTEGER(lag))])
            return builder.bitcast(address, _WORDS.as_pointer())

        def read(at: Value, lag: int = 0) -> Value:
            return builder.load(place(at, lag), align=4, typ=_WORDS)

        def each(number: int) -> Value:
            return _WORDS([number] * _WIDTH)

        with simd.loop(builder, INTEGER(STATE_WORDS), _WIDTH) as at:
            builder.store(read(builder.add(count, at)), place(at), align=4)
        with simd.loop(builder, count, _WIDTH) as at:
            upper = builder.and_(read(at), each(0x80000000))
            mixed = builder.or_(upper, builder.and_(read(at, 1), each(0x7FFFFFFF)))
            is_odd = builder.icmp_unsigned("!=", builder.and_(mixed, each(1)), each(0))
            new = builder.xor(read(at, MIDDLE_WORD), builder.lshr(mixed, each(1)))
            new = builder.select(is_odd, builder.xor(new, each(TWIST_MATRIX)), new)
            builder.store(new, place(at, STATE_WORDS), align=4)
        return context.get_dummy_value()

    return types.none(pairs), emit


@unit_body(twister.twist)
def twist(pairs: Indices) -> None:
    _twist_words(pairs)
