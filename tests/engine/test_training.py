"""The driver: stretches, engines and threads never change a result, and long runs stay light."""

import _thread
import threading
import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from numpy.testing import assert_array_equal
from threadpoolctl import threadpool_limits

from nntoolbox.engine import optimizer
from nntoolbox.engine.dense.problem import DenseProblem
from nntoolbox.engine.functions.transfers import LINEAR, TANH_SIGMOID
from nntoolbox.engine.optimizer import Optimizer
from nntoolbox.engine.task import Architecture, Conventions, Dataset, Limits, Objective, Stop
from nntoolbox.engine.trainers.gradient_descent import GradientDescent
from nntoolbox.engine.trainers.levenberg_marquardt import LevenbergMarquardt
from nntoolbox.engine.trainers.rprop import Rprop

SETTINGS = {
    "initial_step": 0.07,
    "step_increase": 1.2,
    "step_decrease": 0.5,
    "max_step": 50,
    "damping": 1e-3,
    "damping_decrease": 0.1,
    "damping_increase": 10,
    "max_damping": 1e10,
    "learning_rate": 0.01,
}
METHODS = [Rprop, LevenbergMarquardt]


def job(
    method=Rprop,
    samples=3000,
    epochs=10,
    goal=0.0,
    seconds=np.inf,
    settings=(),
    seed=0,
    **options,
):
    """A training with a validation set, and weights to start it from."""
    random = np.random.default_rng(seed)
    architecture = Architecture(6, (16, 2), (TANH_SIGMOID, LINEAR))
    p = random.uniform(-1, 1, (6, samples))
    data = Dataset(p, np.sin(3 * p[:2]) + random.normal(0, 0.1, (2, samples)))
    problem = DenseProblem(architecture, Objective(0), data)
    made = Optimizer(
        problem,
        Objective(0),
        validation=problem,
        method=method,
        settings=SETTINGS | dict(settings),
        limits=Limits(epochs, goal, 0.0, np.inf, seconds),
        conventions=Conventions(*[False] * 6),
        **options,
    )
    return made, random.uniform(-1, 1, architecture.weight_count())


def run(*arguments, **options):
    made, start = job(*arguments, **options)
    return made.run(start)


def assert_same(result, expected):
    assert_array_equal(result.weights, expected.weights)
    for name in ("performance", "validation", "gradient"):
        assert_array_equal(result.history[name], expected.history[name])


@pytest.mark.parametrize("method", METHODS)
def test_the_number_of_threads_changes_nothing(method, engine, monkeypatch):
    results = []
    for threads in (1, 2, 5):
        monkeypatch.setenv("NUMBA_NUM_THREADS", str(threads))
        with threadpool_limits(threads):
            results.append(run(method, samples=20_000, epochs=4))
    assert_same(results[1], results[0])
    assert_same(results[2], results[0])


@pytest.mark.parametrize("method", METHODS)
def test_runs_in_several_threads_at_once_equal_a_run_alone(method, engine):
    with ThreadPoolExecutor(4) as pool:
        results = list(pool.map(lambda _: run(method, engine=engine), range(8)))
    for result in results:
        assert_same(result, run(method))


@pytest.mark.parametrize("method", METHODS)
def test_pauses_change_nothing(method, engine, monkeypatch):
    expected = run(method, samples=200, epochs=15)
    monkeypatch.setattr(optimizer, "STRETCH_SECONDS", 0.0)
    stretches = []
    made, start = job(method, samples=200, epochs=15)
    assert_same(made.run(start, lambda history, _: stretches.append(history["epoch"])), expected)
    assert_array_equal(stretches, np.arange(16)[:, None])


@pytest.mark.parametrize("method", METHODS)
def test_a_run_knows_nothing_of_earlier_ones(method, engine):
    made, start = job(method)
    expected = made.run(start)
    made.run(np.nan * start)
    assert_same(made.run(start), expected)
    run(method, settings={"damping": 7.0, "max_step": 0.01}, seed=1)
    assert_same(made.run(start), expected)


def test_the_history_grows_past_its_first_room():
    result = run(GradientDescent, samples=4, epochs=170_000, engine="compiled")
    assert_array_equal(result.history["epoch"], np.arange(170_001))
    assert (
        result.history["performance"][0]
        == run(samples=4, engine="compiled").history["performance"][0]
    )
    assert (np.diff(result.history["seconds"]) >= 0).all()


def test_a_billion_epochs_with_a_reachable_goal_allocate_little(engine):
    run(samples=20)
    tracemalloc.start()
    try:
        result = run(samples=20, epochs=1e9, goal=0.05)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert result.stop == Stop.GOAL
    assert peak < 5e6


def test_ctrl_c_ends_an_endless_run_and_its_helper_threads(engine):
    made, start = job(epochs=1e9)
    before = threading.active_count()
    timer = threading.Timer(0.05, _thread.interrupt_main)
    with pytest.raises(KeyboardInterrupt):
        made.run(start, lambda history, _: history["epoch"][0] == 0 and timer.start())
    timer.join()
    assert threading.active_count() == before


def test_the_time_limit_stops_a_run(engine):
    assert len(run(epochs=1e9, seconds=0.0).history["epoch"]) == 1
    result = run(epochs=1e9, seconds=0.03)
    assert result.stop == Stop.TIME
    assert result.history["seconds"][-1] > 0.03


def test_damping_that_cannot_grow_does_not_hang(engine):
    stuck = {"damping": 1e-9, "damping_increase": 1.0}
    result = run(LevenbergMarquardt, samples=100, settings=stuck)
    assert result.stop == Stop.EPOCHS
    assert result.history["performance"][-1] == result.history["performance"][-2]


@pytest.mark.parametrize(("repeats_a_row", "learned"), [(True, None), (False, [0, 1, 1])])
def test_only_a_truly_singular_system_is_a_failed_trial(repeats_a_row, learned, engine):
    p = np.array([[0.1, 0.5, 0.7, 0.9], [0.3, -0.2, 0.6, 0.1]])
    p[1] = p[0] if repeats_a_row else p[1]
    result = Optimizer(
        DenseProblem(Architecture(2, (1,), (LINEAR,)), Objective(0), Dataset(p, p[:1] ** 2)),
        Objective(0),
        method=LevenbergMarquardt,
        settings=SETTINGS | {"damping": 1e-19},
        limits=Limits(1, 0.0, 0.0, np.inf, np.inf),
        conventions=Conventions(*[True] * 6),
        learned=learned and np.array(learned),
    ).run(np.zeros(3))
    assert (result.history["damping"][1] > 1e-18) == repeats_a_row
