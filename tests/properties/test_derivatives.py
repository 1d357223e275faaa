import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose

import nntoolbox as nn
from tests.properties.problems import differences, problems

pytestmark = [
    pytest.mark.usefixtures("engine"),
    pytest.mark.filterwarnings("ignore::nntoolbox.ToolboxWarning"),
]


@given(problems())
def test_gradient_matches_finite_differences(problem):
    expected = differences(problem.performance, problem.x0)
    assert_allclose(problem.gradient(problem.x0), expected, rtol=1e-6, atol=1e-6)


@given(problems(performance=["mae"]))
def test_toolbox_4_leaves_the_absolute_errors_gradient_undivided(problem):
    expected = problem.t.size * differences(problem.performance, problem.x0)
    assert_allclose(problem.gradient(problem.x0), expected, rtol=1e-6, atol=1e-6)


@given(problems(performance=["mse", "sse"]), st.floats(0.05, 10))
def test_levenberg_marquardt_steps_by_the_jacobian_of_finite_differences(problem, mu):
    x, tr = problem.train("trainlm", 1, mu=mu)
    jacobian = differences(problem.errors, problem.x0)
    expected = problem.x0
    while mu <= 1e10:
        damped = jacobian.T @ jacobian + mu * np.eye(len(x))
        trial = problem.x0 - np.linalg.solve(damped, jacobian.T @ problem.errors(problem.x0))
        if problem.performance(trial) < tr.perf[0] * (1 - 1e-14):
            expected, mu = trial, mu * 0.1
            break
        mu *= 10
    assert_allclose(x, expected, rtol=1e-5, atol=1e-6)
    assert tr.mu[-1] == pytest.approx(mu)


@given(st.integers(0, 2**32), st.tuples(*[st.integers(1, 6)] * 4), st.floats(0.01, 2))
def test_one_epoch_is_the_delta_rule_of_the_thesis(seed, shape, eta):
    random, (inputs, hidden, outputs, samples) = np.random.default_rng(seed), shape
    x, d = random.uniform(-1, 1, (inputs, samples)), random.uniform(0, 1, (outputs, samples))
    net = nn.newff([[-1, 1]] * inputs, [hidden, outputs], ["logsig"] * 2, "traingd", [], "sse")
    net.trainParam.lr, net.trainParam.epochs, net.trainParam.show = eta / 2, 1, np.nan
    v, w = net.IW[1, 1], net.LW[2, 1]
    y = 1 / (1 + np.exp(-(v @ x + net.b[1])))
    o = 1 / (1 + np.exp(-(w @ y + net.b[2])))
    delta_k = (d - o) * o * (1 - o)
    delta_j = (w.T @ delta_k) * y * (1 - y)

    trained = nn.train(net, x, d)

    assert_allclose(trained.LW[2, 1], w + eta * delta_k @ y.T, atol=1e-13)
    assert_allclose(trained.IW[1, 1], v + eta * delta_j @ x.T, atol=1e-13)
    assert_allclose(trained.b[1], net.b[1] + eta * delta_j.sum(axis=1, keepdims=True), atol=1e-13)


@st.composite
def modern_problems(draw, performances):
    """A modern network with processing, error weights, an unknown target and a constant row."""
    random = np.random.default_rng(draw(st.integers(0, 2**32)))
    rows, samples = draw(st.integers(1, 4)), draw(st.integers(6, 20))
    p = random.normal(5, 3, (draw(st.integers(1, 3)), samples))
    performance = draw(st.sampled_from(performances))
    hidden = draw(st.lists(st.integers(1, 3), min_size=1, max_size=2))
    if performance == "crossentropy":
        net, t = nn.patternnet(hidden), random.uniform(0, 1, (rows, samples))
    else:
        net = draw(st.sampled_from([nn.fitnet, nn.cascadeforwardnet]))(hidden)
        net.performFcn = performance
        net.performParam.normalization = draw(st.sampled_from(["none", "standard", "percent"]))
        net.outputs[len(hidden) + 1].processFcns = [
            "removeconstantrows",
            draw(st.sampled_from(["mapminmax", "mapstd"])),
        ]
        net.layers[len(hidden) + 1].transferFcn = draw(st.sampled_from(["purelin", "softmax"]))
        t = random.normal(-2, 4, (rows, samples))
        if rows > 1 and draw(st.booleans()):
            t[0] = 3.0
    net.performParam.regularization = draw(st.sampled_from([0, 0.3]))
    net.divideFcn = "dividetrain"
    net = nn.configure(net, p, t)
    if draw(st.booleans()):
        t[-1, 2] = np.nan
    shape = draw(st.sampled_from([(1, 1), (rows, 1), (1, samples), (rows, samples)]))
    net = nn.setwb(net, random.uniform(-1, 1, len(nn.getwb(net))))
    return net, p, t, random.uniform(0.1, 2, shape)


def one_epoch(net, p, t, error_weights, trainer, **parameters):
    net = net.copy()
    net.trainFcn = trainer
    for name, value in {"epochs": 1, "min_grad": 0, **parameters}.items():
        net.trainParam[name] = value
    trained, tr = nn.train(net, p, t, [], [], error_weights)
    return (nn.getwb(net) - nn.getwb(trained)).ravel(), tr


@settings(max_examples=30)
@given(modern_problems(["mse", "sse", "mae", "sae", "crossentropy"]))
def test_modern_gradient_passes_through_processing_softmax_and_error_weights(problem):
    net, p, t, error_weights = problem

    def performance(x):
        return one_epoch(nn.setwb(net, x), p, t, error_weights, "traingd", epochs=0)[1].perf[0]

    rate = 1e-6  # short enough to descend, since the best net is the one returned
    step, tr = one_epoch(net, p, t, error_weights, "traingd", lr=rate)
    expected = differences(performance, nn.getwb(net).ravel())
    assert_allclose(step / rate, expected, rtol=1e-5, atol=1e-5)
    assert tr.gradient[0] == pytest.approx(np.linalg.norm(expected), rel=1e-5, abs=1e-5)


@settings(max_examples=30)
@given(modern_problems(["mse"]))
def test_modern_levenberg_marquardt_divides_by_the_number_of_errors(problem):
    net, p, t, error_weights = problem
    net.performParam.normalization = "none"
    x, known, share = nn.getwb(net).ravel(), ~np.isnan(t), net.performParam.regularization

    def errors(x):
        return (np.sqrt(error_weights) * (t - nn.setwb(net, x)(p)))[known]

    jacobian, mu = differences(errors, x), 300.0
    ridge, scale = share / len(x), (1 - share) / known.sum()
    curvature = scale * jacobian.T @ jacobian + (ridge + mu) * np.eye(len(x))
    expected = np.linalg.solve(curvature, scale * jacobian.T @ errors(x) + ridge * x)
    step, _ = one_epoch(net, p, t, error_weights, "trainlm", mu=mu)
    assert_allclose(step, expected, rtol=1e-5, atol=1e-8)
