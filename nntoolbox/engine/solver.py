"""Damped symmetric systems. The compiled tier has its own bodies for these."""

from dataclasses import dataclass

import numpy as np

from nntoolbox.engine.primitives import Square, Vector, add_to_diagonal


@dataclass(slots=True)
class Solver:
    system: Square  # set by `prepare`
    multipliers: Square  # scratch space
    spare: Square
    by_row: Vector


def prepare(solver: Solver, matrix: Square, scale: float, damping: float) -> None:
    """Get ready to solve with, or to invert, scale * matrix + damping * I."""
    np.multiply(matrix, scale, solver.system)
    add_to_diagonal(solver.system, damping)


def solve(solver: Solver, vector: Vector) -> None:
    """Replace the right-hand side by the solution. A singular system gives no finite one."""
    try:
        vector[:] = np.linalg.solve(solver.system, vector)
    except np.linalg.LinAlgError:
        vector[:] = np.nan


def invert(solver: Solver) -> Square:
    """The inverse. After this the solver must be prepared again."""
    try:
        return np.linalg.inv(solver.system).astype(np.float64, copy=False)
    except np.linalg.LinAlgError:
        return np.full_like(solver.system, np.nan)
