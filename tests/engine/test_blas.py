from concurrent.futures import ThreadPoolExecutor

import numpy as np
from numpy.testing import assert_array_equal
from threadpoolctl import threadpool_limits

from nntoolbox.engine.dense.simulation import simulate
from nntoolbox.engine.functions.transfers import LINEAR
from nntoolbox.engine.task import Architecture


def outputs(inputs, neurons, samples):
    random = np.random.default_rng(0)
    parameters = [random.normal(size=(neurons, columns)) for columns in (1, inputs)]
    p = random.normal(size=(inputs, samples))
    return simulate(Architecture(inputs, (neurons,), (LINEAR,)), parameters, p)


def test_one_long_dot_product_is_not_split():
    with threadpool_limits(1):
        expected = outputs(20_000, 1, 1)
    with threadpool_limits(2):
        assert_array_equal(outputs(20_000, 1, 1), expected)


def test_a_limit_set_in_another_thread_changes_nothing():
    with threadpool_limits(1):
        expected = outputs(183, 25, 403)
    with threadpool_limits(2), ThreadPoolExecutor(1) as pool:
        assert_array_equal(pool.submit(outputs, 183, 25, 403).result(), expected)
