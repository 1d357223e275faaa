"""Building blocks for LLVM code on SIMD vectors of this processor's width."""

import platform
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from llvmlite import ir
from numba.core import cgutils

from nntoolbox.engine.compiled.linker import processor

_flags = processor()[1].split(",")
HAS_AVX512 = "+avx512f" in _flags
LANES = 8 if HAS_AVX512 else 4 if "+avx" in _flags else 2
# 32, not 16. Every 64-bit Arm has them, and LLVM may list no features there.
MANY_REGISTERS = HAS_AVX512 or platform.machine().lower() in ("arm64", "aarch64")

DOUBLE, INTEGER, LANE = ir.DoubleType(), ir.IntType(64), ir.IntType(32)
DOUBLES, INTEGERS = ir.VectorType(DOUBLE, LANES), ir.VectorType(INTEGER, LANES)
ZERO = INTEGER(0)

Builder = Any  # llvmlite has no type annotations
Value = Any


def constant(number: float) -> Value:
    return DOUBLES([float(number)] * LANES)


def integers(number: int) -> Value:
    return INTEGERS([number] * LANES)


def shuffle(builder: Builder, first: Value, second: Value, lanes: list[int]) -> Value:
    return builder.shuffle_vector(first, second, ir.VectorType(LANE, len(lanes))(lanes))


def splat(builder: Builder, scalar: Value) -> Value:
    single = builder.insert_element(ir.VectorType(scalar.type, LANES)(None), scalar, LANE(0))
    return shuffle(builder, single, single, [0] * LANES)


def load(builder: Builder, address: Value, kind: Any = DOUBLES) -> Value:
    return builder.load(builder.bitcast(address, kind.as_pointer()), align=8, typ=kind)


def store(builder: Builder, value: Value, address: Value) -> None:
    builder.store(value, builder.bitcast(address, value.type.as_pointer()), align=8)


def first_lanes(builder: Builder, count: Value) -> Value:
    """The mask of so many lanes."""
    return builder.icmp_signed("<", INTEGERS(list(range(LANES))), splat(builder, count))


def load_masked(builder: Builder, address: Value, mask: Value) -> Value:
    """The other lanes are zero, and their memory is not touched."""
    pointer = builder.bitcast(address, DOUBLES.as_pointer())
    name = f"llvm.masked.load.v{LANES}f64.p0v{LANES}f64"
    return call(builder, name, pointer, LANE(8), mask, constant(0))


def store_masked(builder: Builder, value: Value, address: Value, mask: Value) -> None:
    pointer = builder.bitcast(address, DOUBLES.as_pointer())
    name = f"llvm.masked.store.v{LANES}f64.p0v{LANES}f64"
    call(builder, name, value, pointer, LANE(8), mask, returns=ir.VoidType())


def call(builder: Builder, name: str, *arguments: Value, returns: Any = DOUBLES) -> Value:
    """Call a function by name, declaring it if need be."""
    kind = ir.FunctionType(returns, [argument.type for argument in arguments])
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), arguments)


def keep_scalars(builder: Builder) -> None:
    """Stop LLVM from copying this function's integers as vectors: reading them back stalls."""
    builder.function.attributes.add("noimplicitfloat")


def lanewise(builder: Builder, intrinsic: str, *arguments: Value) -> Value:
    return call(builder, f"llvm.{intrinsic}.v{LANES}f64", *arguments)


def multiply_add(builder: Builder, left: Value, right: Value, addend: Value) -> Value:
    return lanewise(builder, "fmuladd", left, right, addend)


def sum_lanes(builder: Builder, vectors: list[Value]) -> list[Value]:
    """The sum of each vector's lanes. Vectors are folded in pairs, which shares the shuffles."""
    count = len(vectors)
    even, odd = list(range(0, 2 * LANES, 2)), list(range(1, 2 * LANES, 2))
    for _ in range(LANES.bit_length() - 1):
        pairs = zip(vectors[::2], [*vectors[1::2], vectors[-1]], strict=False)
        vectors = [
            builder.fadd(shuffle(builder, *pair, even), shuffle(builder, *pair, odd))
            for pair in pairs
        ]
    return [builder.extract_element(vectors[i // LANES], LANE(i % LANES)) for i in range(count)]


@contextmanager
def loop(builder: Builder, stop: Value, step: int = 1, start: Value = ZERO) -> Iterator[Value]:
    """A loop that LLVM leaves rolled: unrolling only costs time on short rows."""
    before = builder.basic_block
    body, after = builder.append_basic_block("loop"), builder.append_basic_block("loop.end")
    builder.cbranch(builder.icmp_signed(">", stop, start), body, after)
    builder.position_at_end(body)
    index = builder.phi(INTEGER)
    index.add_incoming(start, before)
    yield index
    following = builder.add(index, INTEGER(step), flags=["nsw", "nuw"])
    index.add_incoming(following, builder.basic_block)
    branch = builder.cbranch(builder.icmp_signed("<", following, stop), body, after)
    branch.set_metadata("llvm.loop", _keep_rolled(builder.module))
    builder.position_at_end(after)


def _keep_rolled(module: Any) -> Any:
    hint = module.add_metadata([ir.MetaDataString(module, "llvm.loop.unroll.disable")])
    node = ir.values.MDValue(module, [], name=str(len(module.metadata)))
    node.operands = (node, hint)  # LLVM wants a loop's node to name itself first
    return node
