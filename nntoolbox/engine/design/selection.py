"""How `newrb` chooses its centres: forward selection by orthogonal least squares.

Each sample c is a candidate. Its vector g_c holds what a neuron centred on c would answer to all
samples. Each step takes the candidate that explains most of the targets t_u, by the score

    Σ_u ((g_c·t_u)² / ((g_c·g_c)(t_u·t_u)))²

and then orthogonalises all other candidates against it. The method is that of Chen, Cowan and
Grant, "Orthogonal least squares learning algorithm for radial basis function networks", IEEE
Trans. Neural Networks 2 (1991).

The score uses the targets as they were given, and the bias plays no part in it. The residuals
serve to find the output layer and its error without a new least-squares solution at each step.
`radial_basis.Growth` calls `add_centres`, and decides when the network is finished.
"""

import math
from dataclasses import dataclass

import numpy as np

from nntoolbox.engine.compiled.entry import Entry
from nntoolbox.engine.graph import Floats
from nntoolbox.engine.memory import padded_matrix
from nntoolbox.engine.primitives import Indices, Matrix, Vector, dot, portable

# While the chosen candidates keep this mean square, the least-squares solver would use them all.
INDEPENDENT = 1e-14
USED = -1.0


@dataclass(slots=True)
class Selection:
    """The state of the search. Each vector and each row has an entry for each sample."""

    # Row c is g_c, less its part along the chosen ones. Once c is chosen, the row holds how much
    # of it was taken out of each other candidate, which is a row of R in the factors G = QR.
    candidates: Matrix
    residuals: Matrix  # each t_u and then the bias's input of ones, less the same part
    taken: Matrix  # how much of each chosen candidate was taken out of each of those rows
    products: Matrix  # row u holds g_c·t_u
    weights: Matrix  # of the output layer, with 0 for each sample that is no centre
    squares: Vector  # g_c·g_c, or 0 if c adds nothing new, or USED
    errors: Vector  # entry k - 1 is the sum of squared errors with k neurons
    scratch: Vector
    target_scales: Vector  # 1/(t_u·t_u), or 0 for a row of zeros
    biases: Vector  # of the output layer
    order: Indices  # the chosen samples
    negligible: float  # a vector whose square is below this is lost in rounding
    count: int = 0  # of the centres chosen so far
    exact_count: int = 0  # of the leading `errors` that rounding has not spoiled
    is_solved: bool = False  # whether `weights` and `biases` are the only best ones


def new_selection(activations: Matrix, targets: Floats) -> Selection:
    """The state before the first step. The search overwrites `activations`."""
    outputs, samples = targets.shape
    # One allocation is quicker than many, which matters when there are few samples.
    rows = padded_matrix(4 * (outputs + 1) + 5, max(samples, outputs))
    residuals, taken, products, weights = rows[5:, :samples].reshape(4, outputs + 1, samples)
    residuals[:-1], residuals[-1] = targets, 1.0
    return Selection(
        activations,
        residuals,
        taken,
        products[:-1],
        weights[:-1],
        squares=rows[0, :samples],
        errors=rows[1, :samples],
        scratch=rows[2, :samples],
        target_scales=rows[3, :outputs],
        biases=rows[4, :outputs],
        order=np.zeros(samples, np.int64),
        # This is the tolerance of the least-squares solver, whose longest column is the ones.
        negligible=(samples * math.ulp(1.0)) ** 2 * samples,
    )


def add_centres(state: Selection, most: int, goal: float) -> None:
    """Choose at least one more centre, and go on until there are `most` or the goal is met."""
    if state.count == 0:
        _measure_candidates(state)
    independent = INDEPENDENT * len(state.squares)
    while state.count < most:
        best = _best_candidate(state)
        square = state.squares[best]
        state.order[state.count], state.squares[best] = best, USED
        if square > independent and state.exact_count == state.count:
            state.exact_count += 1
        if square > 0.0:
            _orthogonalise_against(state, best, np.sqrt(square))
        state.errors[state.count] = _fit_biases(state)
        state.count += 1
        if state.errors[state.count - 1] < goal:
            break
    ones = state.residuals[len(state.products)]
    state.is_solved = state.exact_count == state.count and dot(ones, ones) > independent
    if state.is_solved:
        _substitute_back(state)


@portable
def _measure_candidates(state: Selection) -> None:
    for u in range(len(state.products)):
        square = dot(state.residuals[u], state.residuals[u])
        state.target_scales[u] = 1.0 / square if square > 0.0 else 0.0
    for c in range(len(state.candidates)):
        state.squares[c] = dot(state.candidates[c], state.candidates[c])
        for u in range(len(state.products)):
            state.products[u, c] = dot(state.candidates[c], state.residuals[u])


@portable
def _best_candidate(state: Selection) -> int:
    """The first of the unused samples with the highest score."""
    scores = state.scratch
    scores[:] = 0.0
    for u in range(len(state.products)):
        share = state.products[u] * state.products[u] * state.target_scales[u] / state.squares
        scores += share * share
    # A candidate that adds nothing new scores 0 in place of 0/0, and a used one scores below that.
    scores[:] = np.where(state.squares > 0.0, scores, state.squares)
    best = 0
    for c in range(len(scores)):
        if scores[c] > scores[best]:
            best = c
    return best


@portable
def _orthogonalise_against(state: Selection, chosen: int, length: float) -> None:
    """Take the chosen candidate's direction out of the other candidates and the targets."""
    direction, overlaps = state.scratch, state.candidates[chosen]
    direction[:] = state.candidates[chosen] / length
    overlaps[:] = 0.0
    overlaps[chosen] = length
    for c in range(len(state.candidates)):
        if state.squares[c] > 0.0:
            candidate = state.candidates[c]
            overlaps[c] = dot(candidate, direction)
            candidate -= overlaps[c] * direction
            square = dot(candidate, candidate)
            state.squares[c] = square if square > state.negligible else 0.0
    for u in range(len(state.residuals)):
        residual = state.residuals[u]
        state.taken[u, chosen] = dot(residual, direction)
        residual -= state.taken[u, chosen] * direction
    # Each g_c has lost overlaps[c] times the direction, so g_c·t_u needs no new dot product.
    for u in range(len(state.products)):
        products = state.products[u]
        products -= state.taken[u, chosen] * overlaps


@portable
def _fit_biases(state: Selection) -> float:
    """Let the biases explain what they can of the rest, and give the sum of squared errors."""
    ones = state.residuals[len(state.products)]
    square, error = dot(ones, ones), 0.0
    for u in range(len(state.products)):
        state.biases[u] = 0.0
        if square > state.negligible:
            state.biases[u] = dot(state.residuals[u], ones) / square
        state.scratch[:] = state.residuals[u] - state.biases[u] * ones
        error += dot(state.scratch, state.scratch)
    return error


@portable
def _substitute_back(state: Selection) -> None:
    """Find the weights from the factor R, beginning with the centre that was chosen last."""
    ones = len(state.products)
    state.weights[:] = 0.0
    for step in range(state.count):
        c = state.order[state.count - 1 - step]
        for u in range(len(state.products)):
            wanted = state.taken[u, c] - state.biases[u] * state.taken[ones, c]
            given = dot(state.candidates[c], state.weights[u])
            state.weights[u, c] = (wanted - given) / state.candidates[c, c]


def _trial() -> list[Floats]:
    activations = padded_matrix(11, 11)
    activations[:] = np.sin(np.arange(121.0) ** 2).reshape(11, 11)
    state = new_selection(activations, np.cos(np.arange(22.0) ** 2).reshape(2, 11))
    ADD_CENTRES(state, 7, 0.0)
    return [state.order.astype(float), state.errors, state.weights]


ADD_CENTRES = Entry(add_centres, _trial)
