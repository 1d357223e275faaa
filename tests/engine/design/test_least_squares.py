"""The basic least-squares solution, and the Hopfield design."""

import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from nntoolbox.engine.design.hopfield import design_hopfield
from nntoolbox.engine.design.least_squares import basic_solution, fit_linear_layer


@st.composite
def small_systems(draw):
    """Whole numbers from a short range, so that rows and samples often depend on one another."""
    rows, outputs, samples = (draw(st.integers(1, most)) for most in (4, 2, 7))
    entries = st.integers(-2, 2).map(float)
    shapes = (rows, samples), (outputs, samples)
    return [draw(arrays(float, shape, elements=entries)) for shape in shapes]


@given(small_systems().filter(lambda system: len(system[0]) + 1 != system[0].shape[1]))
def test_the_basic_solution_fits_best_with_as_few_unknowns_as_the_rank(system):
    inputs, targets = system
    with_ones = np.vstack([inputs, np.ones(inputs.shape[1])])
    layer = fit_linear_layer(inputs, targets)
    best = targets @ np.linalg.pinv(with_ones, 1e-10) @ with_ones
    np.testing.assert_allclose(layer.weights @ inputs + layer.biases, best, atol=1e-9)
    assert layer.rank == np.linalg.matrix_rank(with_ones)
    assert np.hstack([layer.weights, layer.biases]).any(axis=0).sum() <= layer.rank


def test_an_exactly_singular_square_system_gets_finite_weights():
    layer = fit_linear_layer(np.array([[1.0, 1.0]]), np.array([[2.0, 4.0]]))
    assert layer.is_rank_deficient
    np.testing.assert_allclose(layer.weights + layer.biases, 3)


def test_complex_systems_are_solved_too():
    system = np.array([[1, 2j], [3, 4], [1j, 1]])
    sides = np.array([[1.0], [2.0], [3.0]])
    x, rank, _ = basic_solution(system.copy(), sides)
    assert rank == 2
    np.testing.assert_allclose(x, np.linalg.lstsq(system, sides)[0])


@given(arrays(float, st.tuples(st.integers(1, 6), st.integers(1, 4)), elements=st.floats(-1, 1)))
def test_a_hopfield_design_is_symmetric_and_pushes_along_the_plane_of_its_patterns(values):
    patterns = np.where(values > 0, 1.0, -1.0)
    weights, _ = design_hopfield(patterns)
    differences = patterns - patterns[:, :1]
    np.testing.assert_allclose(weights, weights.T, atol=1e-14)
    np.testing.assert_allclose(weights @ differences, np.exp(0.15) * differences, atol=1e-13)
