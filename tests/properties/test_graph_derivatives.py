"""Derivatives of random graphs against finite differences of the formula, on both engines.

The gradient is read from one step of gradient descent, and JᵀJ from one of Levenberg-Marquardt.
"""

from dataclasses import replace
from math import inf

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

from nntoolbox.engine import losses, routing
from nntoolbox.engine.routing import Derivative, GraphOptimizer
from nntoolbox.engine.signals import Examples
from nntoolbox.engine.task import Conventions, Limits, Objective, OutputMap
from nntoolbox.engine.trainers.gradient_descent import GradientDescent
from nntoolbox.engine.trainers.levenberg_marquardt import LevenbergMarquardt
from tests.properties.graphs import cases, graphs
from tests.properties.problems import differences

SUM_OF_SQUARES = Objective(losses.SQUARED, mean=False)
RATE = 2.0**10
SETTINGS = {
    "learning_rate": RATE,
    "damping": 1.0,
    "damping_decrease": 0.5,
    "damping_increase": 2.0,
    "max_damping": 1e10,
}
CONVENTIONS = Conventions(*[False] * 6)

small = graphs().filter(lambda graph: graph.weight_count < 60)
static = graphs(longest_delay=0).filter(lambda graph: graph.weight_count < 60)
any_case = cases(small) | cases(static, steps=(1, 1))
fewer = settings(max_examples=25)


def step(case, method, objective=SUM_OF_SQUARES, **options):
    """The result of one epoch."""
    training = GraphOptimizer(
        case.graph,
        objective,
        Examples(case.signals, case.targets, case.error_weights),
        method=method,
        settings=SETTINGS,
        limits=Limits(1, -inf, -inf, inf, inf),
        conventions=CONVENTIONS,
        **options,
    )
    return training.run(case.weights)


def gradient(case, objective=SUM_OF_SQUARES, **options):
    return (case.weights - step(case, GradientDescent, objective, **options).weights) / RATE


def linearized(case, remembered=None):
    """The weighted errors of the known targets, and their Jacobian."""

    def errors(x):
        weighted = np.sqrt(case.error_weights) * (case.at(x).outputs(remembered) - case.targets)
        return weighted[~np.isnan(case.targets)]

    assume(np.all(np.abs(case.outputs()) < 100))
    jacobian = differences(errors, case.weights, 1e-7).reshape(-1, len(case.weights))
    return errors(case.weights), jacobian


def assert_near(got, expected):
    assert_allclose(got, expected, rtol=1e-5, atol=1e-6 * max(1, np.abs(expected).max()))


def assert_both_derivatives(case, remembered=None, **options):
    errors, jacobian = linearized(case, remembered)
    assert_near(gradient(case, **options), 2 * jacobian.T @ errors)
    result = step(case, LevenbergMarquardt, **options)
    damping = result.history["damping"][-1] / SETTINGS["damping_decrease"]
    if damping < 1e6:  # else no step lowered the error, as may be with a truncated derivative
        curvature = jacobian.T @ jacobian + damping * np.eye(len(case.weights))
        assert_near(curvature @ (case.weights - result.weights), jacobian.T @ errors)


@given(any_case, st.booleans())
def test_the_gradient_and_the_jacobian_are_exact(engine, case, masked):
    if masked:
        case.targets.flat[1::2] = np.nan
    assert_both_derivatives(case)


@fewer
@given(cases(small, steps=(2, 5)))
def test_the_truncated_derivative_holds_delayed_outputs_constant(engine, case):
    assert_both_derivatives(case, case.layers(), derivative=Derivative(truncated=True))


@fewer
@given(cases(static, steps=(1, 1)))
def test_in_toolbox_4_no_gradient_reaches_other_weight_functions(case):
    slopes = case.graph.split(gradient(case, derivative=Derivative(True, True)))
    for block, matrix in zip(case.graph.blocks, slopes, strict=True):
        if block.connection and block.connection.function:
            assert_array_equal(matrix, 0)


@fewer
@given(any_case, st.floats(0, 0.9), st.data())
def test_output_maps_regularization_and_frozen_weights(engine, case, share, data):
    count, rows = len(case.weights), len(case.targets)
    learned = np.arange(count) != data.draw(st.integers(1, count))
    scale, offset = 1.5 + np.arange(rows), np.arange(rows) - 0.5
    objective = Objective(losses.SQUARED, True, share, OutputMap(np.arange(rows), scale, offset))

    def value(x):
        errors = case.at(x).outputs() * scale[:, None] + offset[:, None] - case.targets
        return (1 - share) * np.mean(case.error_weights * errors**2) + share * np.mean(
            x[learned] ** 2
        )

    assume(value(case.weights) < 1e4)
    expected = differences(value, case.weights, 1e-7).ravel() * learned
    assert_near(gradient(case, objective, learned=learned), expected)


@fewer
@given(cases(small, steps=(3, 5)))
def test_sets_that_share_a_run_are_measured_by_their_own_masks(engine, case):
    owner = np.arange(case.signals.columns) % 3
    first, second, third = (np.where(owner == part, case.targets, np.nan) for part in range(3))
    validation, test = Examples(case.signals, second), Examples(case.signals, third)
    result = step(replace(case, targets=first), GradientDescent, validation=validation, test=test)
    for epoch, weights in enumerate([case.weights, result.last_tried]):
        outputs = case.at(weights).outputs()
        assume(np.all(np.abs(outputs) < 1e4))
        for name, targets in (("validation", second), ("test", third)):
            assert_near(result.history[name][epoch], np.nansum((outputs - targets) ** 2))


reducible = cases(graphs(plain=True, chain=True)) | cases(graphs(plain=True), steps=(1, 1))


@pytest.mark.parametrize("method", [GradientDescent, LevenbergMarquardt])
@fewer
@given(reducible.filter(lambda case: routing.dense_form(case.graph)))
def test_the_dense_passes_agree_with_the_general_ones(method, case):
    dense = step(case, method)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(routing, "dense_form", lambda graph: None)
        assert_allclose(step(case, method).weights, dense.weights, rtol=1e-8, atol=1e-9)


@pytest.mark.parametrize("method", [GradientDescent, LevenbergMarquardt])
@settings(max_examples=10)
@given(cases(graphs(), steps=(40, 90), series=(1, 5)))
def test_the_engines_agree_on_runs_of_several_blocks(method, case):
    assume(np.all(np.abs(case.outputs()) < 100))
    plain = step(case, method, engine="numpy").weights
    # A chaotic loop magnifies rounding, so that no two ways to compute it could agree.
    nudged = step(case.at(case.weights * (1 + 1e-14)), method, engine="numpy").weights
    assume(np.allclose(nudged, plain, rtol=1e-8, atol=1e-8))
    assert_near(step(case, method, engine="compiled").weights, plain)
