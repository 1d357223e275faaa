"""How `newrb` chooses its centres: forward selection by orthogonal least squares.

Each sample c is a candidate. Its vector g_c holds what a neuron centred on c would answer to all
samples. Each step takes the candidate that explains most of the targets t_u, by the score

    Σ_u ((g_c·t_u)² / ((g_c·g_c)(t_u·t_u)))²

and then orthogonalises all other candidates against it. The method is that of Chen, Cowan and
Grant, "Orthogonal least squares learning algorithm for radial basis function networks", IEEE
Trans. Neural Networks 2 (1991).
"""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from nntoolbox.engine.graph import Floats
from nntoolbox.engine.memory import padded_matrix, padded_vector
from nntoolbox.engine.primitives import Matrix, Vector, dot, portable

# While the chosen candidates keep this mean square, the least-squares solver uses them all.
INDEPENDENT = 1e-14


@dataclass(slots=True)
class Selection:
    """The state of the search. Each vector has an entry for each sample."""

    candidates: Matrix  # row c is g_c, less its part along the chosen ones
    squares: Vector  # g_c·g_c, or 0 once c is chosen or adds nothing new
    products: Matrix  # row u holds g_c·t_u
    target_scales: Vector  # 1/(t_u·t_u), or 0 for a row of zeros
    residuals: Matrix  # row u is t_u, less its part along the chosen candidates
    ones: Vector  # the bias's input, less the same part
    ranks: Vector  # when each sample was chosen, counted from 1, or else 0
    errors: Vector  # entry k - 1 is the sum of squared errors with k neurons
    overlaps: Vector  # room to work in
    scratch: Vector  # room to work in
    negligible: float  # a vector whose square is below this is lost in rounding
    count: int = 0  # of the centres chosen so far
    exact_count: int = 0  # of the leading `errors` that rounding has not spoiled

    def chosen(self) -> NDArray[np.intp]:
        """The samples chosen so far, in order."""
        samples = np.flatnonzero(self.ranks)
        return samples[self.ranks[samples].argsort()]


def new_selection(activations: Matrix, targets: Floats) -> Selection:
    """The state before the first step. The search overwrites `activations`."""
    outputs, samples = targets.shape
    rows = padded_matrix(2 * outputs + 6, samples)
    squares, ones, ranks, errors, overlaps, scratch = rows[:6]
    residuals, products = rows[6 : 6 + outputs], rows[6 + outputs :]
    residuals[:] = targets
    ones[:] = 1.0
    # This is the tolerance of the least-squares solver, whose longest column is the ones.
    negligible = (samples * math.ulp(1.0)) ** 2 * samples
    scales = padded_vector(outputs)
    vectors = (ones, ranks, errors, overlaps, scratch)
    return Selection(activations, squares, products, scales, residuals, *vectors, negligible)


def add_centres(state: Selection, most: int, goal: float) -> None:
    """Choose at least one more centre, and go on until there are `most` or the goal is met."""
    if state.count == 0:
        _measure_candidates(state)
    while state.count < most:
        best = _best_candidate(state)
        is_independent = state.squares[best] > INDEPENDENT * len(state.squares)
        if is_independent and state.exact_count == state.count:
            state.exact_count += 1
        if state.squares[best] > 0.0:
            _orthogonalise_against(state, best)
        state.errors[state.count] = _error_with_bias(state)
        state.count += 1
        state.ranks[best] = state.count
        if state.errors[state.count - 1] < goal:
            break


@portable
def _measure_candidates(state: Selection) -> None:
    for u in range(len(state.residuals)):
        square = dot(state.residuals[u], state.residuals[u])
        state.target_scales[u] = 1.0 / square if square > 0.0 else 0.0
    for c in range(len(state.candidates)):
        state.squares[c] = dot(state.candidates[c], state.candidates[c])
        for u in range(len(state.residuals)):
            state.products[u][c] = dot(state.candidates[c], state.residuals[u])


@portable
def _best_candidate(state: Selection) -> int:
    """The first of the unused samples with the highest score."""
    scores = state.scratch
    scores[:] = 0.0
    for u in range(len(state.products)):
        explained = state.products[u] * state.products[u] * state.target_scales[u]
        scores += explained * explained
    best, best_score = -1, -1.0
    for c in range(len(scores)):
        square = state.squares[c]
        score = scores[c] / (square * square) if square > 0.0 else 0.0
        if state.ranks[c] == 0.0 and (best < 0 or score > best_score):
            best, best_score = c, score
    return best


@portable
def _orthogonalise_against(state: Selection, chosen: int) -> None:
    """Take the chosen candidate's direction out of the other candidates and the targets."""
    direction = state.candidates[chosen]
    direction /= np.sqrt(state.squares[chosen])
    state.squares[chosen] = 0.0
    for c in range(len(state.candidates)):
        if state.squares[c] > 0.0:
            candidate = state.candidates[c]
            state.overlaps[c] = dot(candidate, direction)
            candidate -= state.overlaps[c] * direction
            square = dot(candidate, candidate)
            state.squares[c] = square if square > state.negligible else 0.0
    for u in range(len(state.residuals)):
        residual, products = state.residuals[u], state.products[u]
        overlap = dot(residual, direction)
        residual -= overlap * direction
        products -= overlap * state.overlaps
    ones = state.ones
    ones -= dot(ones, direction) * direction


@portable
def _error_with_bias(state: Selection) -> float:
    """The least sum of squared errors that the chosen neurons and a bias can reach."""
    square = dot(state.ones, state.ones)
    error = 0.0
    for u in range(len(state.residuals)):
        bias = 0.0
        if square > state.negligible:
            bias = dot(state.residuals[u], state.ones) / square
        state.scratch[:] = state.residuals[u] - bias * state.ones
        error += dot(state.scratch, state.scratch)
    return error
