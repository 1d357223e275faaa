"""What portable code is made of: its array types, and the few operations with two bodies.

NumPy's bodies are here, and the others in `compiler.primitives`.
"""

from collections.abc import Callable
from typing import Annotated, Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

# How an array lies in memory. Compiled code needs to know; NumPy takes any array.
PADDED = "padded"  # from `engine.memory`: each row has spare room up to a whole SIMD vector
PLAIN = "plain"  # the entries of a row are neighbours
STRIDED = "strided"  # any steps, so it is only for single entries and a product's left factor


class ArrayKind(NamedTuple):
    dimensions: int
    layout: str
    dtype: str = "float64"


Floats = NDArray[np.float64]
Vector = Annotated[Floats, ArrayKind(1, PADDED)]
Matrix = Annotated[Floats, ArrayKind(2, PADDED)]
PlainVector = Annotated[Floats, ArrayKind(1, PLAIN)]
PlainMatrix = Annotated[Floats, ArrayKind(2, PLAIN)]
StridedMatrix = Annotated[Floats, ArrayKind(2, STRIDED)]
Indices = Annotated[NDArray[np.int64], ArrayKind(1, PLAIN, "int64")]
ShortIndices = Annotated[NDArray[np.int32], ArrayKind(1, PLAIN, "int32")]
Square = Annotated[Matrix, "a row and a column for each weight"]

Function = TypeVar("Function", bound=Callable[..., Any])
PORTABLE: list[Callable[..., Any]] = []
UNITS: list[Callable[..., Any]] = []
_ONE = np.array(1.0)  # NumPy need not convert it


def portable(function: Function) -> Function:
    """Mark a function as one that both engines run. It is compiled into each of its callers."""
    PORTABLE.append(function)
    return function


def unit(function: Function) -> Function:
    """Mark a large portable function that is compiled once, for the types of its annotations."""
    UNITS.append(function)
    return function


def aligned(columns: Floats) -> Floats:
    """Treat some columns of a padded array as padded themselves.

    They must start at a multiple of `memory.CACHE_LINE`, and end at one or at the array's end.
    """
    return columns


def matrix_in(vector: PlainVector, first: int, rows: int, columns: int) -> PlainMatrix:
    """A view of some entries of a vector, row after row."""
    return vector[first : first + rows * columns].reshape(rows, columns)


def multiply(left: StridedMatrix, right: Matrix, out: PlainMatrix) -> None:
    left.dot(right, out)


def add_product(left: StridedMatrix, right: Matrix, out: PlainMatrix) -> None:
    out += left.dot(right)


def add_row_products(left: PlainMatrix, right: PlainMatrix, out: PlainMatrix) -> None:
    """Add the dot product of row i of `left` and row j of `right` to out[i, j]."""
    out += left.dot(right.T)


def sigmoid(n: Matrix, span: float, out: Matrix) -> None:
    """span/(1 + e^(−span·n)) − (span − 1), in place: large temporary arrays cost NumPy dearly."""
    np.multiply(n, -span, out)
    np.exp(out, out)
    out += _ONE
    np.divide(span, out, out)
    if span != 1.0:
        out -= span - 1.0


def dot(left: Vector, right: Vector) -> float:
    return left.dot(right)


def total(values: Floats) -> float:
    return np.add.reduce(values, None)


def column_sums(values: Matrix, out: Vector) -> None:
    np.add.reduce(values, axis=0, out=out)


def column_maxima(values: Matrix, out: Vector) -> None:
    """NaN entries are passed over."""
    np.fmax.reduce(values, axis=0, out=out)


def add_to_diagonal(square: Matrix, value: float) -> None:
    square.flat[:: len(square) + 1] += value


def one_norm(symmetric: Matrix) -> float:
    return np.abs(symmetric).sum(axis=1).max()


def trace(square: Matrix) -> float:
    return square.trace()


def write_series(record: Any, table: PlainMatrix, first_row: int, column: int) -> int:
    """Write the fields that `record.SERIES` names down a column, and return the next free row."""
    for name in record.SERIES:
        table[first_row, column] = getattr(record, name)
        first_row += 1
    return first_row


@portable
def norm(vector: Vector) -> float:
    return np.sqrt(dot(vector, vector))
