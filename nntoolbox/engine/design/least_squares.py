"""Linear least squares as MATLAB's backslash solves it."""

from typing import NamedTuple

import numpy as np

from nntoolbox.engine.blas import one_thread
from nntoolbox.engine.graph import Floats

_BLOCK_SIZE = 64  # LAPACK is offered room to work on this many columns at once


class Solution(NamedTuple):
    """The weights of a linear layer, and how well the data determined them."""

    weights: Floats
    biases: Floats  # a column, which is empty if no bias was asked for
    rank: int
    tolerance: float = 0.0  # the pivots up to this size were taken for zero
    is_rank_deficient: bool = False


def fit_linear_layer(inputs: Floats, targets: Floats, with_bias: bool = True) -> Solution:
    """Solve ``weights @ inputs + biases = targets``, where each column is a sample.

    A square system is solved by LU factors, however near to singular it is. Any other gets the
    *basic* solution: QR factors with column pivoting choose as many unknowns as the rank, and the
    others are exactly 0. That is not the minimum-norm solution of `numpy.linalg.lstsq`, and it
    predicts other values away from the data.
    """
    from scipy.linalg import lapack

    rows, samples = inputs.shape
    unknowns = rows + with_bias
    system = np.ones((samples, unknowns), order="F")
    system[:, :rows] = inputs.T
    rank, tolerance, needs_qr = unknowns, 0.0, True
    with one_thread():
        if samples == unknowns:
            # If a pivot is exactly 0, MATLAB gives infinite weights. QR gives usable ones.
            _, _, x, needs_qr = lapack.dgesv(system, targets.T)
        if needs_qr:
            x, rank, tolerance = basic_solution(system, targets.T)
    return Solution(x[:rows].T, x[rows:].T, rank, tolerance, rank < min(system.shape))


def basic_solution(system: Floats, sides: Floats) -> tuple[Floats, int, float]:
    """Solve ``system @ x = sides`` by pivoted QR factors, which may overwrite `system`.

    Returns x, the rank, and the size up to which a pivot was taken for zero.
    """
    from scipy.linalg import get_lapack_funcs

    factorize, rotate, substitute = get_lapack_funcs(("geqp3", "ormqr", "trtrs"), (system, sides))
    unknowns, count = system.shape[1], sides.shape[1]
    room = (_BLOCK_SIZE + 2) * (unknowns + 1)
    factors, pivots, scales, _, _ = factorize(system, room, overwrite_a=True)
    diagonal = np.abs(factors.diagonal())
    tolerance = float(max(system.shape) * np.finfo(factors.dtype).eps * diagonal[0])
    rank = int(np.count_nonzero(diagonal > tolerance))
    x = np.zeros((unknowns, count), factors.dtype)
    if rank and count:
        kept = factors[:, :rank]
        inverse = "C" if np.iscomplexobj(factors) else "T"
        rotated, _, _ = rotate("L", inverse, kept, scales[:rank], sides, _BLOCK_SIZE * count)
        solved, _ = substitute(kept, rotated)
        x[pivots[:rank] - 1] = solved[:rank]
    return x, rank, tolerance
