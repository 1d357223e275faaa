"""Matrix factorisations."""

import numpy as np

from nntoolbox.matlab.core import MatlabError, Value, builtin
from nntoolbox.matlab.library.arguments import Grid, column, matrix, narrowed, padded
from nntoolbox.matlab.library.mathematics.linear_algebra import finite_matrix, rank, square
from nntoolbox.matlab.library.options import one_of, split_flags


def _is_hermitian(array: Grid) -> bool:
    return np.array_equal(array, array.conj().T)


@builtin
def eig(x: Value, *more: Value, nargout: int = 1) -> Value:
    """The eigenvalues, or the eigenvectors and a diagonal matrix of the eigenvalues."""
    from scipy import linalg

    rest, flags = split_flags("eig", more, ["vector", "matrix"])
    (other,) = padded("eig", rest, 1)
    a = square("eig", finite_matrix("eig", x))
    b = None if other is None else square("eig", other)
    if _is_hermitian(a) and b is None:
        values, vectors = linalg.eigh(a, lower=False, driver="ev")
    elif b is not None and _is_hermitian(a) and _is_hermitian(b) and not chol(b, nargout=2)[1]:
        values, vectors = linalg.eigh(a, b, lower=False, driver="gv")
    else:
        values, vectors = map(narrowed, linalg.eig(a, b))
        if b is not None:
            vectors = vectors / (np.abs(vectors.real) + np.abs(vectors.imag)).max(axis=0)
    as_matrix = "matrix" in flags or (nargout > 1 and "vector" not in flags)
    spectrum = np.diag(values) if as_matrix else column(values)
    return spectrum if nargout == 1 else (vectors, spectrum)


def _is_economy(function: str, flag: Value) -> bool:
    return flag is not None and (flag == 0 or bool(one_of(function, flag, "econ")))


@builtin
def svd(x: Value, economy: Value = None, *, nargout: int = 1) -> Value:
    """The singular values, or U, S and V."""
    array = finite_matrix("svd", x)
    if nargout == 1:
        return column(np.linalg.svd(array, compute_uv=False))
    small = _is_economy("svd", economy) and (economy != 0 or len(array) > array.shape[1])
    left, values, right = np.linalg.svd(array, full_matrices=not small)
    middle = np.zeros((left.shape[1], len(right)), values.dtype)
    np.fill_diagonal(middle, values)
    return left, middle, right.conj().T


@builtin
def qr(x: Value, economy: Value = None, *, nargout: int = 1) -> Value:
    """An orthogonal and a triangular factor, and with three outputs the column order."""
    from scipy import linalg

    mode = "economic" if _is_economy("qr", economy) else "full"
    factors = linalg.qr(finite_matrix("qr", x), mode=mode, pivoting=nargout == 3)
    if nargout < 3:
        return factors if nargout == 2 else factors[1]
    order = factors[2]
    return *factors[:2], order + 1.0 if economy == 0 else np.eye(len(order))[:, order]


@builtin
def lu(x: Value, *, nargout: int = 1) -> Value:
    """A lower and an upper triangular factor, and the row permutation."""
    from scipy import linalg

    array = finite_matrix("lu", x)
    if nargout == 1:
        return linalg.lu_factor(array)[0]
    permutation, lower, upper = linalg.lu(array)
    return (permutation @ lower, upper) if nargout == 2 else (lower, upper, permutation.T)


@builtin
def chol(x: Value, triangle: Value = "upper", *, nargout: int = 1) -> Value:
    """The Cholesky factor, and 0 or the order at which the matrix stops being positive definite."""
    from scipy.linalg import get_lapack_funcs

    array = square("chol", x)
    lower = one_of("chol", triangle, "upper", "lower") == "lower"
    factor, failed_at = get_lapack_funcs("potrf", (array,))(array, lower=lower)
    if failed_at and nargout == 1:
        raise MatlabError("chol: the matrix must be positive definite.", "MATLAB:posdef")
    order = failed_at - 1 if failed_at else len(array)
    return factor[:order, :order], float(failed_at)


@builtin
def null(x: Value) -> Grid:
    """An orthonormal basis of the null space."""
    return svd(x, nargout=3)[2][:, int(rank(x)) :]


@builtin
def orth(x: Value) -> Grid:
    """An orthonormal basis of the range."""
    return svd(matrix("orth", x), "econ", nargout=3)[0][:, : int(rank(x))]
