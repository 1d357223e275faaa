"""Symmetric systems by elimination without pivoting: A = L·D·Lᵀ.

This is Cholesky's method without its square roots, so it also gets through a matrix that rounding
has left barely indefinite. Nearly all its work is in matrix products. It needs no LAPACK, whose
results depend on the number of threads.
"""

import numpy as np

from nntoolbox.engine import solver as plain
from nntoolbox.engine.compiler.arrays import window
from nntoolbox.engine.compiler.formulas import column_numbers
from nntoolbox.engine.compiler.primitives import product
from nntoolbox.engine.compiler.units import kernel, unit_body
from nntoolbox.engine.memory import CACHE_LINE
from nntoolbox.engine.primitives import Square, Vector, add_to_diagonal, aligned, dot
from nntoolbox.engine.solver import Solver

# Rows that are eliminated together, each size a multiple of the one before.
STRIP, PANEL, BLOCK = CACHE_LINE, 3 * CACHE_LINE, 12 * CACHE_LINE


@kernel
def _eliminate(solver: Solver, rows: Square, row: int, left: int, right: int) -> None:
    """Take the earlier rows' share out of this one, between two columns.

    The first row of a strip, panel or block does so for all of it.
    """
    factors = solver.multipliers
    block = BLOCK if len(rows) > 4 * BLOCK else PANEL
    if row % STRIP:
        first, last = row - row % STRIP, row + 1
    elif row % PANEL:
        first, last = row - row % PANEL, row + STRIP
    elif row % block:
        first, last = row - row % block, row + PANEL
    else:
        first, last = 0, row + block
    last = min(last, len(rows))
    earlier, own = window(rows, first, row, left, right), window(rows, row, last, left, right)
    product(window(factors, first, row, row, last).T, earlier, own, True, False)


@unit_body(plain.prepare)
def prepare(solver: Solver, matrix: Square, scale: float, damping: float) -> None:
    """Leave −Lᵀ above the diagonal of `multipliers`, and 1/D in `by_row`."""
    count = len(matrix)
    for row in range(count):
        strip = row - row % STRIP  # nothing to its left is ever used
        aligned(solver.system[row, strip:])[:] = scale * aligned(matrix[row, strip:])
    add_to_diagonal(solver.system, damping)
    for row in range(count):
        strip = row - row % STRIP
        _eliminate(solver, solver.system, row, strip, count)
        reciprocal = solver.by_row[row] = 1.0 / solver.system[row, row]
        multipliers = -reciprocal * aligned(solver.system[row, strip:])
        above_diagonal = column_numbers() > float(row - strip)
        aligned(solver.multipliers[row, strip:])[:] = np.where(above_diagonal, multipliers, 0.0)


@unit_body(plain.solve)
def solve(solver: Solver, vector: Vector) -> None:
    for row in range(len(vector)):
        strip = row - row % STRIP
        rest = aligned(vector[strip:])
        rest += vector[row] * aligned(solver.multipliers[row, strip:])
    vector *= solver.by_row
    for row in range(len(vector) - 1, -1, -1):
        strip = row - row % STRIP
        vector[row] += dot(aligned(solver.multipliers[row, strip:]), aligned(vector[strip:]))


@unit_body(plain.invert)
def invert(solver: Solver) -> Square:
    """L⁻ᵀ·D⁻¹·L⁻¹, where L⁻¹ is what the elimination makes of the identity."""
    lower, scaled, inverse = solver.spare, solver.system, solver.multipliers
    lower[:] = 0.0
    add_to_diagonal(lower, 1.0)
    for row in range(len(lower)):
        _eliminate(solver, lower, row, 0, row)
        scaled[row][:] = solver.by_row[row] * lower[row]
    for row in range(0, len(lower), PANEL):
        product(
            lower[row:, row : row + PANEL].T, scaled[row:], inverse[row : row + PANEL], False, False
        )
    return inverse
