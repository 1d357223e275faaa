"""Each rule's steps against a direct statement of its formula."""

from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

from tests.properties.problems import SMOOTH, problems

pytestmark = [
    pytest.mark.usefixtures("engine"),
    pytest.mark.filterwarnings("ignore::nntoolbox.ToolboxWarning"),
]

rates = st.floats(0.001, 0.02)
momenta = st.floats(0, 0.99)
adaptive = st.fixed_dictionaries(
    {
        "lr": st.floats(0.01, 5),  # some large enough to be rejected
        "lr_inc": st.floats(1.01, 2),
        "lr_dec": st.floats(0.1, 0.9),
        "max_perf_inc": st.floats(1, 1.5),
    }
)
rprop = st.fixed_dictionaries(
    {
        "delta0": st.floats(0.01, 0.5),
        "delt_inc": st.floats(1.05, 2),
        "delt_dec": st.floats(0.1, 0.9),
        "deltamax": st.floats(0.05, 2),
    }
)


def assert_close(actual, expected):
    assert_allclose(actual, expected, rtol=1e-10, atol=1e-12)


@given(problems(), rates)
def test_traingd(problem, lr):
    path, _ = problem.path("traingd", 3, lr=lr)
    for x, following in pairwise(path):
        assert_close(following, x - lr * problem.gradient(x))


@given(problems(), rates, momenta)
def test_traingdm(problem, lr, mc):
    path, _ = problem.path("traingdm", 4, lr=lr, mc=mc)
    v = -lr * problem.gradient(path[0])
    for x, following in pairwise(path):
        v = mc * v - (1 - mc) * lr * problem.gradient(x)
        assert_close(following, x + v)


@given(problems(), adaptive, st.none() | momenta)
def test_traingda_and_traingdx(problem, settings, momentum):
    trainer, extra = ("traingda", {}) if momentum is None else ("traingdx", {"mc": momentum})
    path, tr = problem.path(trainer, 6, **settings, **extra)
    mc, lr = momentum or 0, settings["lr"]
    v = -lr * problem.gradient(path[0])
    for epoch, (x, following) in enumerate(pairwise(path), start=1):
        g = problem.gradient(x)
        v = mc * v - (1 - mc) * lr * g
        ratio = problem.performance(x + v) / problem.performance(x)
        if min(abs(ratio - 1), abs(ratio - settings["max_perf_inc"])) < 1e-9:
            break  # rounding decides
        if ratio > settings["max_perf_inc"]:
            lr *= settings["lr_dec"]
            v = -lr * g
            assert_array_equal(following, x)
        else:
            lr *= settings["lr_inc"] if ratio < 1 else 1
            assert_close(following, x + v)
        assert tr.lr[epoch] == lr


@given(problems(transfers=SMOOTH), rprop)
def test_trainrp(problem, settings):
    path, _ = problem.path("trainrp", 5, **settings)
    delta, previous = np.full(len(path[0]), settings["delta0"]), problem.gradient(path[0])
    for x, following in pairwise(path):
        g = problem.gradient(x)
        delta[g * previous > 0] *= settings["delt_inc"]
        delta[g * previous < 0] *= settings["delt_dec"]
        delta, previous = np.minimum(delta, settings["deltamax"]), g
        assert_close(following, x - delta * np.sign(g))


@given(problems(), rates)
def test_without_momentum_traingdm_is_traingd(problem, lr):
    with_zero = problem.train("traingdm", 10, lr=lr, mc=0)[0]
    assert_array_equal(with_zero, problem.train("traingd", 10, lr=lr)[0])


@given(problems(), adaptive)
def test_without_momentum_traingdx_is_traingda(problem, settings):
    with_zero = problem.train("traingdx", 20, **settings, mc=0)[0]
    assert_array_equal(with_zero, problem.train("traingda", 20, **settings)[0])


@given(problems(), adaptive, st.sampled_from(["traingda", "traingdx"]))
def test_adaptive_trainers_bound_each_rise_and_change_the_rate_by_its_factors(
    problem, settings, trainer
):
    _, tr = problem.train(trainer, 40, **settings)
    for (before, after), (rate, next_rate) in zip(pairwise(tr.perf), pairwise(tr.lr), strict=True):
        assert after / before <= settings["max_perf_inc"]
        if after < before:
            assert next_rate == rate * settings["lr_inc"]
        else:
            assert next_rate == rate or (after, next_rate) == (before, rate * settings["lr_dec"])


@given(problems(), rprop)
def test_trainrp_ignores_the_scale_of_the_error_and_keeps_within_deltamax(problem, settings):
    problem.net.performFcn = "mse"
    path, _ = problem.path("trainrp", 8, **settings)
    problem.net.performFcn = "sse"
    assert_array_equal(problem.train("trainrp", 8, **settings)[0], path[-1])
    assert np.abs(np.diff(path, axis=0)).max(initial=0) <= settings["deltamax"] + 1e-12


@given(problems(), st.floats(1e-6, 10), st.floats(0.05, 0.9), st.floats(1.5, 20))
def test_the_error_of_trainlm_never_rises(problem, mu, mu_dec, mu_inc):
    _, tr = problem.train("trainlm", 20, mu=mu, mu_dec=mu_dec, mu_inc=mu_inc)
    assert (np.diff(tr.perf) <= 0).all()
