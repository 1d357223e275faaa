"""What holds for every gradient trainer."""

import pickle

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

import nntoolbox as nn
from nntoolbox.engine.selection import pinned_engine
from tests.properties.problems import SMOOTH, Problem, problems

TRAINERS = """trainbfg trainbr traincgb traincgf traincgp traingd traingda traingdm traingdx trainlm
    trainoss trainrp trainscg""".split()  # noqa: SIM905

pytestmark = [
    pytest.mark.parametrize("trainer", TRAINERS),
    pytest.mark.filterwarnings("ignore::nntoolbox.ToolboxWarning"),
]
few = settings(max_examples=12)
# Longer runs, and problems that are solved at once, amplify rounding without limit.
gentle = problems(transfers=SMOOTH, depths=(2, 3)).filter(lambda problem: problem.p.shape[1] > 8)


@few
@given(gentle, st.randoms(use_true_random=False))
def test_the_order_of_the_samples_does_not_matter(trainer, engine, problem, random):
    order = random.sample(range(problem.p.shape[1]), problem.p.shape[1])
    shuffled = Problem(problem.net, problem.p[:, order], problem.t[:, order])
    assert_allclose(shuffled.train(trainer, 2)[0], problem.train(trainer, 2)[0], atol=1e-7)


@few
@given(gentle)
def test_the_engines_agree(trainer, problem):
    with pinned_engine("numpy"):
        expected, expected_record = problem.train(trainer, 2)
    with pinned_engine("compiled"):
        weights, record = problem.train(trainer, 2)
    assert_allclose(weights, expected, atol=1e-7)
    assert_allclose(record.perf, expected_record.perf, rtol=1e-7)


@few
@given(problems())
def test_train_never_changes_its_arguments(trainer, engine, problem):
    arguments = problem.using(trainer, epochs=3), problem.p, problem.t
    before = pickle.loads(pickle.dumps(arguments))
    nn.train(*arguments)
    assert arguments[0] == before[0]
    assert_array_equal(nn.getx(arguments[0]), nn.getx(before[0]))
    assert_array_equal(arguments[1], before[1])
    assert_array_equal(arguments[2], before[2])


@few
@given(gentle)
def test_frozen_weights_stay_as_they_are(trainer, engine, problem):
    problem.net.inputWeights[1, 1].learn = 0
    # trainscg may reject its first few steps, and something must have been learned.
    net, tr = nn.train(problem.using(trainer, epochs=10), problem.p, problem.t)
    assert_array_equal(net.IW[1, 1], problem.net.IW[1, 1])
    assert tr.perf[-1] != tr.perf[0]


@few
@given(st.integers(0, 2**31), st.booleans())
def test_the_modern_release_returns_the_best_net_in_the_record(trainer, engine, seed, validated):
    nn.rng(seed)
    p = nn.rand(2, 30)
    t = np.sin(5 * p[:1]) + 0.3 * nn.randn(1, 30)
    net = nn.feedforwardnet(4, trainer)
    net.trainParam.epochs, net.trainParam.max_fail = 25, 4
    net.divideFcn = "dividerand" if validated else "dividetrain"

    net, tr = nn.train(net, p, t)

    series, chosen = (tr.vperf, tr.valInd - 1) if validated else (tr.perf, tr.trainInd - 1)
    assert tr.best_epoch == np.argmin(series)
    assert nn.perform(net, t[:, chosen], net(p[:, chosen])) == pytest.approx(
        series.min(), rel=1e-10
    )
