import itertools
import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from nntoolbox.engine.dense.simulation import simulate
from nntoolbox.engine.functions.transfers import LINEAR, TANH_SIGMOID
from nntoolbox.engine.scaling import Scale, Unscale
from nntoolbox.engine.selection import pinned_engine
from nntoolbox.engine.task import Architecture

CASCADE = Architecture(3, (20, 2), (TANH_SIGMOID, LINEAR), cascade=True)


def parameters(seed):
    random = np.random.default_rng(seed)
    return [random.normal(size=shape) for shape in [(20, 1), (20, 3), (2, 1), (2, 3), (2, 20)]]


def by_hand(parameters, p):
    first_bias, first, second_bias, direct, second = parameters
    return second_bias + direct @ p + second @ np.tanh(first @ p + first_bias)


@pytest.mark.parametrize("samples", [0, 1, 9, 3000, 3001, 100_003])
def test_outputs_for_any_number_of_samples(samples, engine):
    p = np.random.default_rng(0).normal(size=(4, samples))
    outputs = simulate(CASCADE, parameters(1), p, lambda x: 2 * x[1:], lambda y: np.vstack([y, y]))
    assert_allclose(outputs, np.tile(by_hand(parameters(1), 2 * p[1:]), (2, 1)), atol=1e-13)


@pytest.mark.parametrize("samples", [1, 200, 777, 30_001])
def test_scaling_and_any_layout_of_the_inputs(samples, engine):
    random = np.random.default_rng(0)
    scale = Scale(*random.normal(size=(2, 3, 1)), np.array(-1.0))
    unscale = Unscale(*random.normal(size=(2, 2, 1)), np.array(0.5))
    table = random.normal(size=(2 * samples, 6))
    layouts = table[:samples, :3].T, table[::2, ::2].T, table[::-2, :3].T.copy()
    for p, steps in itertools.product(layouts, [(scale, unscale), (None, unscale), (None, None)]):
        prepare, finish = (step or np.asarray for step in steps)
        expected = finish(by_hand(parameters(1), prepare(p)))
        assert_allclose(simulate(CASCADE, parameters(1), p, *steps), expected, atol=1e-11)


def test_a_result_outlives_the_next_call(engine):
    p = np.ones((3, 5))
    first = simulate(CASCADE, parameters(1), p)
    simulate(CASCADE, parameters(2), p)
    assert_allclose(first, by_hand(parameters(1), p))


def test_threads_do_not_share_a_workspace(engine):
    p = np.ones((3, 500))

    def outputs(seed):
        with pinned_engine(engine):
            return simulate(CASCADE, parameters(seed), p)

    with ThreadPoolExecutor(4) as pool:
        assert_array_equal(list(pool.map(outputs, range(100))), list(map(outputs, range(100))))


def test_working_memory_does_not_grow_with_the_samples(engine, monkeypatch):
    monkeypatch.setenv("NUMBA_NUM_THREADS", "2")
    p = np.zeros((3, 1_000_000))
    simulate(CASCADE, parameters(1), p[:, :1])
    tracemalloc.start()
    try:
        outputs = simulate(CASCADE, parameters(1), p)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak - outputs.nbytes < 6e6
