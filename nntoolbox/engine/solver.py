"""Damped symmetric systems. `compiler.solver` has the compiled bodies of these functions."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from nntoolbox.engine.memory import padded_matrix, padded_vector
from nntoolbox.engine.primitives import Square, Vector, add_to_diagonal


@dataclass(slots=True)
class Solver:
    system: Square  # set by `prepare`
    multipliers: Square  # scratch space
    spare: Square
    by_row: Vector

    @classmethod
    def create(cls, size: int) -> Self:
        system, multipliers, spare = (padded_matrix(size, size) for _ in range(3))
        return cls(system, multipliers, spare, padded_vector(size))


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
