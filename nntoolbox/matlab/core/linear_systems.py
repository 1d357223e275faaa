"""Solving A x = b, with MATLAB's results and warnings where A is singular."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from nntoolbox.messages import warn


def warn_if_singular(reciprocal_condition: float, dtype: np.dtype[Any]) -> None:
    """Say that a solution or an inverse cannot be trusted, if that is so."""
    if reciprocal_condition == 0:
        warn("Matrix is singular to working precision.")
    elif reciprocal_condition < np.finfo(dtype).eps:
        warn(
            "Matrix is close to singular or badly scaled, so results may be inaccurate: "
            f"RCOND = {reciprocal_condition:e}."
        )


def solve(matrix: NDArray[Any], sides: NDArray[Any]) -> NDArray[Any]:
    """The solution for a square matrix, and the basic least-squares solution for any other."""
    rows, columns = matrix.shape
    shape = (columns, sides.shape[1])
    if not (matrix.size and sides.size):
        return np.zeros(shape)
    if not np.isfinite(matrix).all():
        return np.full(shape, np.nan)
    if rows == columns:
        return _by_elimination(matrix, sides)
    return _by_least_squares(matrix, sides)


def _by_elimination(matrix: NDArray[Any], sides: NDArray[Any]) -> NDArray[Any]:
    """A zero pivot is divided by, as in MATLAB, which gives Inf or NaN."""
    from scipy.linalg import get_lapack_funcs

    factorise, estimate, substitute = get_lapack_funcs(("getrf", "gecon", "getrs"), (matrix, sides))
    factors, pivots, zero_pivot = factorise(matrix)
    condition = 0.0 if zero_pivot else estimate(factors, np.linalg.norm(matrix, 1))[0]
    warn_if_singular(condition, matrix.dtype)
    return substitute(factors, pivots, sides)[0]


def _by_least_squares(matrix: NDArray[Any], sides: NDArray[Any]) -> NDArray[Any]:
    """Pivoted QR leaves zeros for the dependent columns, where lstsq would give the least norm."""
    from nntoolbox.engine.design.least_squares import basic_solution

    solution, rank, _ = basic_solution(matrix.copy("F"), sides)
    if rank < min(matrix.shape):
        warn(f"The matrix is rank deficient: its rank is {rank}.")
    return solution
