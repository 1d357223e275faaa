"""Norms, products, inverses and functions of a matrix."""

import math

import numpy as np

from nntoolbox.matlab.core import MatlabError, Value, as_scalar, builtin, size_text
from nntoolbox.matlab.core.linear_systems import warn_if_singular
from nntoolbox.matlab.core.operators import mldivide
from nntoolbox.matlab.library.arguments import (
    Grid,
    along,
    collapsing,
    floats,
    given,
    is_vector,
    matrix,
    narrowed,
    of_vector,
)
from nntoolbox.matlab.library.options import chosen


def square(function: str, x: Value) -> Grid:
    """A square floating-point matrix."""
    array = matrix(function, x)
    if len(array) != array.shape[1]:
        raise MatlabError(f"{function} needs a square matrix, not a {size_text(x)} one.")
    return array


def rank_tolerance(array: Grid, singular_values: Grid) -> float:
    """The size up to which a singular value counts as zero."""
    return max(array.shape) * float(np.spacing(singular_values.max(initial=0)))


def _norm_order(function: str, order: Value) -> Value:
    if isinstance(order, str):
        return chosen(function, order, {"fro": "fro", "inf": math.inf, "-inf": -math.inf})
    return as_scalar(order)


def _length(values: Grid) -> float:
    length = math.sqrt(np.vdot(values, values).real)
    return length if 1e-150 < length < math.inf else np.hypot.reduce(np.abs(values))


@builtin(matrix=of_vector(_length))
def norm(x: Value, order: Value = 2.0) -> Value:
    """The norm of a vector or matrix."""
    array, p = floats(x), _norm_order("norm", order)
    if not array.size:
        return 0.0
    if p == "fro" or (p == 2 and array.ndim == 2 and 1 in array.shape):
        return np.asarray(_length(array.ravel("K")), array.real.dtype)
    if is_vector(array):
        return np.linalg.norm(array.ravel(), p)
    if p not in (1, 2, math.inf):
        raise MatlabError("The norm of a matrix must be 1, 2, Inf or 'fro'.")
    largest = np.abs(matrix("norm", array)).max()
    return np.linalg.norm(array, p) if np.isfinite(largest) else largest


@builtin
def vecnorm(x: Value, order: Value = None, dim: Value = None) -> Grid:
    """The norm of each vector along a dimension."""
    array, axis = collapsing(floats(x), dim)
    return np.linalg.norm(array, as_scalar(order) if given(order) else 2, axis, keepdims=True)


def _paired(function: str, x: Value, y: Value, dim: Value) -> tuple[Grid, Grid]:
    first, second = floats(x), floats(y)
    if dim is None and first.size == second.size and is_vector(first) and is_vector(second):
        return first, second.reshape(first.shape)
    if first.shape != second.shape:
        raise MatlabError(f"{function}: the sizes {size_text(x)} and {size_text(y)} differ.")
    return first, second


@builtin
def dot(x: Value, y: Value, dim: Value = None) -> Grid:
    """The scalar product of two vectors, or of each pair of columns."""
    first, second = _paired("dot", x, y, dim)
    products, axis = collapsing(first.conj() * second, dim)
    return narrowed(products.sum(axis, keepdims=True))


@builtin
def cross(x: Value, y: Value, dim: Value = None) -> Grid:
    """The vector product, along the first dimension of length 3."""
    first, second = _paired("cross", x, y, dim)
    if 3 not in first.shape:
        raise MatlabError("cross needs vectors of length 3.")
    axis = first.shape.index(3) if dim is None else along(first, dim)[1]
    product = np.cross(first, second, axis=axis)
    return product if floats(y).shape == first.shape else product.reshape(1, 3)


@builtin
def kron(x: Value, y: Value) -> Grid:
    """The Kronecker product."""
    return np.kron(matrix("kron", x), matrix("kron", y))


@builtin
def trace(x: Value) -> Value:
    """The sum of the diagonal."""
    return np.trace(square("trace", x))


@builtin
def det(x: Value) -> Value:
    """The determinant."""
    from scipy import linalg

    return linalg.det(square("det", x), check_finite=False)


def _inverse_and_condition(function: str, x: Value) -> tuple[Grid, float]:
    array = square(function, x)
    try:
        inverse = np.linalg.inv(array)
    except np.linalg.LinAlgError:
        return np.full_like(array, np.inf), 0.0
    return inverse, float(np.divide(1, norm(array, 1.0) * norm(inverse, 1.0)))


@builtin
def inv(x: Value) -> Grid:
    """The inverse."""
    inverse, condition = _inverse_and_condition("inv", x)
    warn_if_singular(condition, inverse.dtype)
    return inverse


@builtin
def rcond(x: Value) -> float:
    """The reciprocal of the condition number in the 1-norm."""
    return _inverse_and_condition("rcond", x)[1]


@builtin
def cond(x: Value, order: Value = 2.0) -> Value:
    """The condition number."""
    return np.linalg.cond(matrix("cond", x), _norm_order("cond", order))


def finite_matrix(function: str, x: Value) -> Grid:
    """A matrix that a decomposition can take."""
    array = matrix(function, x)
    if not np.isfinite(array).all():
        raise MatlabError(f"{function}: the matrix must not contain NaN or Inf.")
    return array


@builtin
def pinv(x: Value, tolerance: Value = None) -> Grid:
    """The Moore-Penrose pseudoinverse."""
    array = finite_matrix("pinv", x)
    left, values, right = np.linalg.svd(array, full_matrices=False)
    kept = values > (rank_tolerance(array, values) if tolerance is None else as_scalar(tolerance))
    return (right[kept].conj().T / values[kept]) @ left[:, kept].conj().T


@builtin
def rank(x: Value, tolerance: Value = None) -> float:
    """The number of independent columns."""
    array = finite_matrix("rank", x)
    values = np.linalg.svd(array, compute_uv=False)
    least = rank_tolerance(array, values) if tolerance is None else as_scalar(tolerance)
    return float((values > least).sum())


@builtin
def linsolve(a: Value, b: Value) -> Value:
    """The solution of A*x = b."""
    return mldivide(a, b)


@builtin
def lsqminnorm(a: Value, b: Value) -> Grid:
    """The least-squares solution that has the smallest norm."""
    return pinv(a) @ matrix("lsqminnorm", b)


@builtin
def rref(x: Value) -> tuple[Grid, Grid]:
    """The reduced row echelon form, and the pivot columns."""
    rows = matrix("rref", x).copy()
    tolerance = max(rows.shape) * np.finfo(rows.dtype).eps * np.abs(rows).sum(1).max(initial=0)
    pivots: list[float] = []
    for col in range(rows.shape[1]):
        top = len(pivots)
        if np.abs(rows[top:, col]).max(initial=0) <= tolerance:
            rows[top:, col] = 0
            continue
        best = top + int(np.abs(rows[top:, col]).argmax())
        pivot_row = rows[best] / rows[best, col]
        rows[best] = rows[top]
        rows -= np.outer(rows[:, col], pivot_row)
        rows[top] = pivot_row
        pivots.append(col + 1.0)
    return rows + 0.0, np.array([pivots])


def _matrix_function(name: str, x: Value) -> Grid:
    from scipy import linalg

    return narrowed(getattr(linalg, name)(square(name, x)))


@builtin
def expm(x: Value) -> Grid:
    """The matrix exponential."""
    return _matrix_function("expm", x)


@builtin
def logm(x: Value) -> Grid:
    """The matrix logarithm."""
    return _matrix_function("logm", x)


@builtin
def sqrtm(x: Value) -> Grid:
    """The matrix square root."""
    return _matrix_function("sqrtm", x)


@builtin
def issymmetric(x: Value) -> bool:
    """Whether the matrix equals its transpose."""
    return np.array_equal(floats(x), floats(x).T)


@builtin
def isdiag(x: Value) -> bool:
    """Whether everything off the diagonal is zero."""
    array = matrix("isdiag", x)
    return bool(np.count_nonzero(array) == np.count_nonzero(np.diagonal(array)))
