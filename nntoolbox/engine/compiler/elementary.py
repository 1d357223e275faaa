"""exp and log on SIMD vectors, without branches and to about one unit in the last place."""

import math
import sys
from decimal import Decimal

from llvmlite import ir

from nntoolbox.engine.compiler import simd
from nntoolbox.engine.compiler.simd import (
    DOUBLES,
    INTEGERS,
    Builder,
    Value,
    constant,
    integers,
    multiply_add,
)

# ln 2 in two parts, the first so short that its product with any exponent is exact.
_LN2_HIGH = math.floor(math.log(2) * 2**32) / 2**32
_LN2_LOW = float(Decimal(2).ln() - Decimal(_LN2_HIGH))
_ROUNDER = 1.5 * 2**52  # adding this rounds to an integer, and leaves it in the lowest bits
_FRACTION_BITS, _EXPONENT_BIAS = 52, 1023


def exp(builder: Builder, x: Value) -> Value:
    """2^k·e^r with x = k·ln 2 + r. It overflows, underflows and passes NaN as NumPy's does."""
    # With AVX-512, k comes in sixteenths, so r is smaller and the series shorter.
    steps, degree = (16, 7) if simd.HAS_AVX512 else (1, 13)
    x = builder.select(builder.fcmp_ordered("<", constant(710), x), constant(710), x)
    x = builder.select(builder.fcmp_ordered(">", constant(-746), x), constant(-746), x)
    rounded = multiply_add(builder, x, constant(1 / math.log(2)), constant(_ROUNDER / steps))
    k = builder.fsub(rounded, constant(_ROUNDER / steps))
    r = multiply_add(builder, k, constant(-_LN2_HIGH), x)
    r = multiply_add(builder, k, constant(-_LN2_LOW), r)
    tail = _polynomial(builder, r, [1 / math.factorial(power) for power in range(2, degree + 1)])
    excess = multiply_add(builder, builder.fmul(r, r), tail, r)  # e^r − 1
    bits = builder.bitcast(rounded, INTEGERS)
    if simd.HAS_AVX512:
        return _scale_by_sixteenths(builder, excess, k, bits)
    # 2^k itself may lie out of range, so it comes in two halves.
    value, bits = builder.fadd(excess, constant(1)), builder.add(bits, integers(2 * _EXPONENT_BIAS))
    half = builder.lshr(bits, integers(1))
    for exponent in (half, builder.sub(bits, half)):
        power = builder.bitcast(builder.shl(exponent, integers(_FRACTION_BITS)), DOUBLES)
        value = builder.fmul(value, power)
    return value


def _scale_by_sixteenths(builder: Builder, excess: Value, k: Value, sixteenths: Value) -> Value:
    """(1 + excess)·2^k: one instruction looks up k's fraction, and one applies its floor."""
    roots = [float(Decimal(2) ** (Decimal(step) / 16)) for step in range(16)]
    table = DOUBLES(roots[:8]), sixteenths, DOUBLES(roots[8:])
    root = simd.call(builder, "llvm.x86.avx512.vpermi2var.pd.512", *table)
    value = multiply_add(builder, excess, root, root)
    all_lanes, usual_rounding = ir.IntType(8)(-1), simd.LANE(4)
    scale = "llvm.x86.avx512.mask.scalef.pd.512"
    return simd.call(builder, scale, value, k, value, all_lanes, usual_rounding)


def log(builder: Builder, x: Value) -> Value:
    """k·ln 2 + 2·atanh((m−1)/(m+1)) with x = 2^k·m."""
    tiny = builder.fcmp_ordered("<", x, constant(sys.float_info.min))  # these lack an exponent
    normal = builder.select(tiny, builder.fmul(x, constant(2.0**_FRACTION_BITS)), x)
    bits = builder.bitcast(normal, INTEGERS)
    from_root_half = builder.sub(bits, builder.bitcast(constant(math.sqrt(0.5)), INTEGERS))
    exponent = builder.ashr(from_root_half, integers(_FRACTION_BITS))
    m = builder.bitcast(builder.sub(bits, builder.shl(exponent, integers(_FRACTION_BITS))), DOUBLES)
    k = builder.sitofp(exponent, DOUBLES)
    k = builder.select(tiny, builder.fsub(k, constant(_FRACTION_BITS)), k)
    f = builder.fsub(m, constant(1))
    s = builder.fdiv(f, builder.fadd(m, constant(1)))
    square = builder.fmul(s, s)
    tail = _polynomial(builder, square, [2 / odd for odd in range(3, 23, 2)])
    # 2s = f − s·f, which keeps the rounding of s out of the leading term.
    small = builder.fmul(s, multiply_add(builder, square, tail, builder.fneg(f)))
    value = builder.fadd(f, multiply_add(builder, k, constant(_LN2_LOW), small))
    value = multiply_add(builder, k, constant(_LN2_HIGH), value)
    for symbol, edge, result in (("==", 0, -math.inf), ("<", 0, math.nan)):
        value = builder.select(
            builder.fcmp_ordered(symbol, x, constant(edge)), constant(result), value
        )
    return builder.select(builder.fcmp_unordered("==", x, constant(math.inf)), x, value)


def _polynomial(builder: Builder, x: Value, coefficients: list[float]) -> Value:
    """Estrin's scheme, lowest power first: its chain of dependent steps is short."""
    terms = [constant(coefficient) for coefficient in coefficients]
    while len(terms) > 1:
        pairs = zip(terms[::2], terms[1::2], strict=False)
        odd_one = terms[-1:] if len(terms) % 2 else []
        terms = [multiply_add(builder, high, x, low) for low, high in pairs] + odd_one
        x = builder.fmul(x, x)
    return terms[0]
