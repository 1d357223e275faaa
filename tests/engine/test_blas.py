from concurrent.futures import ThreadPoolExecutor

import numpy as np
from numpy.testing import assert_array_equal
from threadpoolctl import threadpool_limits

from nntoolbox.engine import blas
from nntoolbox.engine.dense.simulation import simulate
from nntoolbox.engine.functions.transfers import LINEAR
from nntoolbox.engine.selection import pinned_engine
from nntoolbox.engine.task import Architecture


def outputs(inputs, neurons, samples):
    random = np.random.default_rng(0)
    parameters = [random.normal(size=(neurons, columns)) for columns in (1, inputs)]
    p = random.normal(size=(inputs, samples))
    with pinned_engine("numpy"):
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


def test_a_setting_of_the_whole_process_is_restored_after_threads_overlap(monkeypatch):
    """MKL under threadpoolctl 3.5 has one setting. The second thread must not restore a 1."""

    class Mkl:
        filepath = "libmkl_rt.so"
        internal_api, check_symbols, threads = "mkl", ("MKL_Set_Num_Threads",), 8

        def get_num_threads(self):
            return self.threads

        def set_num_threads(self, threads):
            self.threads = threads

    library, second = Mkl(), blas.one_thread()
    monkeypatch.setattr(blas, "_libraries", lambda: [library])
    with ThreadPoolExecutor(1) as pool:
        with blas.one_thread():
            pool.submit(second.__enter__).result()
        assert library.threads == 1
        pool.submit(second.__exit__, None, None, None).result()
    assert library.threads == 8


def test_the_setting_is_restored_when_two_callers_each_searched_for_the_libraries():
    first, second = blas.one_thread(), blas.one_thread()
    with threadpool_limits(2):
        before = [library.get_num_threads() for library in blas._libraries()]
        first.__enter__()
        blas._loaded_libraries.cache_clear()  # as when two threads search at the same time
        second.__enter__()
        first.__exit__(None, None, None)
        second.__exit__(None, None, None)
        assert [library.get_num_threads() for library in blas._libraries()] == before
