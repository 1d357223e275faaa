"""The few operations with two bodies: NumPy's here, and one in the `compiled` package."""

from collections.abc import Callable
from typing import Annotated, Any, TypeVar

import numpy as np

from nntoolbox.engine.task import Floats

# The compiled tier reads these annotations to lay out the records that portable code works on.
Vector = Annotated[Floats, "vector"]
Matrix = Annotated[Floats, "matrix"]
Square = Annotated[Matrix, "a row and a column for each weight"]
Pair = Annotated[Matrix, "two rows, and a column for each weight"]

Function = TypeVar("Function", bound=Callable[..., Any])
PORTABLE: list[Callable[..., Any]] = []
_ONE = np.array(1.0)  # NumPy need not convert it


def portable(function: Function) -> Function:
    """Mark a function as one that both tiers run."""
    PORTABLE.append(function)
    return function


def multiply(left: Matrix, right: Matrix, out: Matrix) -> None:
    left.dot(right, out)


def add_product(left: Matrix, right: Matrix, out: Matrix) -> None:
    out += left.dot(right)


def add_row_products(left: Matrix, right: Matrix, out: Matrix) -> None:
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


def write_series(record: Any, table: Matrix, first_row: int, column: int) -> int:
    """Write the fields that `record.SERIES` names down a column, and return the next free row."""
    for name in record.SERIES:
        table[first_row, column] = getattr(record, name)
        first_row += 1
    return first_row


@portable
def norm(vector: Vector) -> float:
    return np.sqrt(dot(vector, vector))
