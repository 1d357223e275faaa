"""The trainers that use curvature or a line search, each against a statement of its formula."""

from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.linalg import norm
from numpy.testing import assert_allclose

import nntoolbox as nn
from tests.properties.problems import Problem, differences

pytestmark = [
    pytest.mark.usefixtures("engine"),
    pytest.mark.filterwarnings("ignore::nntoolbox.ToolboxWarning"),
]
few = settings(max_examples=6)
seeds = st.integers(0, 2**32)
RELEASES = ["4", "6", "7", "modern"]


def smooth_problem(seed, release="4", hidden=2):
    """Many samples for few weights, so that JᵀJ is far from singular."""
    random = np.random.default_rng(seed)
    p = random.uniform(-2, 2, (1, 25))
    nn.use_release(release)
    net = nn.newff(nn.minmax(p), [hidden, 1], ["tansig", "purelin"])
    net = nn.setx(net, random.uniform(-1, 1, len(nn.getx(net))))
    return Problem(net, p, np.sin(3 * p) + random.normal(0, 0.1, p.shape))


def gradient(problem, x):
    return differences(problem.performance, x)


def assert_same_direction(step, direction):
    assert_allclose(step / norm(step), direction / norm(direction), atol=1e-4)


@few
@given(seeds)
@pytest.mark.parametrize("release", RELEASES)
def test_trainlm(release, seed):
    problem = smooth_problem(seed, release)
    path, tr = problem.path("trainlm", 3, mu=0.1)
    mu, count = 0.1, problem.t.size
    for epoch, (x, following) in enumerate(pairwise(path)):
        e, jacobian = problem.errors(x), differences(problem.errors, x)
        divisor = count if release == "modern" else 1
        while True:
            system = jacobian.T @ jacobian / divisor + mu * np.eye(len(x))
            trial = x - np.linalg.solve(system, jacobian.T @ e / divisor)
            if problem.performance(trial) < problem.performance(x):
                break
            mu *= 10
        mu *= 0.1
        assert_allclose(following, trial, atol=1e-5)
        assert tr.mu[epoch + 1] == pytest.approx(mu)
        if release != "4":
            factor = 1 if release == "6" else 2 / count
            assert tr.gradient[epoch] == pytest.approx(factor * norm(jacobian.T @ e), rel=1e-5)


@few
@given(seeds)
@pytest.mark.parametrize("release", RELEASES)
def test_trainbr(release, seed):
    problem = smooth_problem(seed, release)
    # The record has every epoch, where the returned network may be an earlier and better one.
    _, tr = problem.train("trainbr", 3)
    x, mu, count = problem.x0, 0.005, problem.t.size
    divisor, identity = count if release == "modern" else 1, np.eye(len(x))

    def error(x):
        return problem.errors(x) @ problem.errors(x) / divisor

    def curvature(x):
        return differences(problem.errors, x).T @ differences(problem.errors, x) / divisor

    gamma = len(x)
    for epoch in range(1, 4):
        alpha, beta = gamma / (2 * x @ x), (count - gamma) / (2 * error(x))
        half_gradient = differences(error, x) / 2
        while True:
            system = beta * curvature(x) + (mu + alpha) * identity
            trial = x - np.linalg.solve(system, beta * half_gradient + alpha * x)
            if beta * error(trial) + alpha * trial @ trial < beta * error(x) + alpha * x @ x:
                break
            mu *= 10
        system = beta * curvature(x if release == "4" else trial) + alpha * identity
        x, mu, gamma = trial, mu * 0.1, len(x) - alpha * np.trace(np.linalg.inv(system))
        recorded = [tr[name][epoch] for name in ("perf", "ssX", "gamk", "mu")]
        assert_allclose(recorded, [error(x), x @ x, gamma, mu], rtol=1e-4)


@few
@given(seeds)
def test_trainscg(seed):
    problem, sigma, damping = smooth_problem(seed), 1e-3, 0.5
    path, _ = problem.path("trainscg", 5, sigma=sigma, **{"lambda": damping})
    d, applied, rejected = -gradient(problem, path[0]), 0, False
    for epoch, (x, following) in enumerate(pairwise(path)):
        g = gradient(problem, x)
        if not rejected:
            delta = d @ (gradient(problem, x + sigma * d / norm(d)) - g) * norm(d) / sigma
        delta += (damping - applied) * d @ d
        if delta <= 0:
            delta, damping = damping * d @ d - delta, 2 * (damping - delta / (d @ d))
        descent = -d @ g
        trial = x + descent / delta * d
        quality = 2 * delta * (problem.performance(x) - problem.performance(trial)) / descent**2
        rejected = quality < 0
        assert_allclose(following, x if rejected else trial, atol=1e-4)
        applied = damping if rejected else 0
        if not rejected:
            new = gradient(problem, trial)
            d = -new + d * (new @ new - new @ g) / descent * (epoch % len(x) != 0)
        if quality >= 0.75:
            damping /= 4
        if quality < 0.25:
            damping += delta * (1 - quality) / (d @ d)


def steps_and_gradients(problem, trainer, epochs=6):
    path, _ = problem.path(trainer, epochs)
    return np.diff(path, axis=0), [gradient(problem, x) for x in path]


@few
@given(seeds)
def test_trainbfg(seed):
    steps, g = steps_and_gradients(smooth_problem(seed), "trainbfg")
    hessian = np.eye(len(g[0]))
    for k, s in enumerate(steps):
        if g[k] @ np.linalg.solve(hessian, g[k]) < 0:
            hessian = np.eye(len(s))
        assert_same_direction(s, -np.linalg.solve(hessian, g[k]))
        y, mapped = g[k + 1] - g[k], hessian @ s
        hessian += np.outer(y, y) / (y @ s) - np.outer(mapped, mapped) / (s @ mapped)


@few
@given(seeds)
def test_trainoss(seed):
    steps, g = steps_and_gradients(smooth_problem(seed, hidden=1), "trainoss")
    assert_same_direction(steps[0], -g[0])
    for k, (s, step) in enumerate(pairwise(steps), start=1):
        y = g[k] - g[k - 1]
        c = (s @ g[k]) / (s @ y)
        d = -g[k] + ((y @ g[k]) / (s @ y) - c * (1 + (y @ y) / (s @ y))) * s + c * y
        assert_same_direction(step, -g[k] if k % len(s) == 0 or g[k] @ d > 0 else d)


@few
@given(seeds)
@pytest.mark.parametrize("trainer", ["traincgf", "traincgp"])
def test_traincgf_and_traincgp(trainer, seed):
    steps, g = steps_and_gradients(smooth_problem(seed, hidden=1), trainer)
    least_descent = 0 if trainer == "traincgf" else 0.001
    for k, step in enumerate(steps):
        if k % len(step) == 0:
            p = -g[k]
        else:
            factor = g[k] if trainer == "traincgf" else g[k] - g[k - 1]
            p = -g[k] + p * (factor @ g[k]) / (g[k - 1] @ g[k - 1])
        if g[k] @ p >= -least_descent * norm(g[k]) * norm(p):
            p = -g[k]
        if step.any():
            assert_same_direction(step, p)


@few
@given(seeds)
def test_traincgb(seed):
    steps, g = steps_and_gradients(smooth_problem(seed), "traincgb")
    p, marker, stored = -g[0], 1, None
    assert_same_direction(steps[0], p)
    for k, step in enumerate(steps[1:], start=1):
        y, third = g[k] - g[k - 1], 0
        if abs(g[k - 1] @ g[k]) >= 0.2 * g[k] @ g[k] or k - marker >= len(p):
            marker, stored = k - 1, (p, y)
        elif stored:
            third = stored[0] * (g[k] @ stored[1]) / (stored[0] @ stored[1])
        p = -g[k] + p * (g[k] @ y) / (p @ y) + third
        if g[k] @ p >= -0.001 * norm(g[k]) * norm(p):
            p, marker, stored = -g[k], k, None
        if step.any():
            assert_same_direction(step, p)


def parabola(release, curvature):
    """One free weight w, with the error curvature·w², starting from w = 1."""
    nn.use_release(release)
    net = nn.newff([[-1, 1]], [1], ["purelin"])
    net.IW[1, 1], net.b[1] = 1, 0
    return Problem(net, np.sqrt(curvature) * np.array([[-1.0, 1.0]]), np.zeros((1, 2)))


def test_the_revised_srchbac_starts_at_the_expected_length():
    # Toolbox 4 doubles its step from 1 until the slope is a tenth. 2·f/φ′(0) is the very minimum.
    for release, weight in (("4", 1 - 64 * 0.02), ("modern", 0)):
        x, _ = parabola(release, 0.01).train("trainoss", 1)
        assert x[0] == pytest.approx(weight, abs=1e-12)


@few
@given(seeds)
@pytest.mark.parametrize("release", ["4", "modern"])
def test_the_second_stride_of_srchcha_follows_the_release(release, seed):
    # With these settings the first interval is already short enough, so its end is the step.
    problem = smooth_problem(seed, release)
    problem.t *= 0.2
    problem.net = nn.setx(problem.net, 0.2 * problem.x0)
    path, tr = problem.path("traincgf", 2, scale_tol=1e-9)
    steps = np.diff(path, axis=0)
    if len(steps) == 2 and steps[1].any():
        slope = gradient(problem, path[1]) @ steps[1] / norm(steps[1])
        expected = abs(2 * (tr.perf[1] - tr.perf[0]) / slope) if release == "modern" else 0
        assert norm(steps[1]) == pytest.approx(max(norm(steps[0]), 0.01, expected), rel=1e-5)
