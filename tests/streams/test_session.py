import ast
import multiprocessing
import subprocess
import sys
import warnings
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from functools import partial

import numpy as np
import pytest

from nntoolbox import ToolboxWarning, rand, randn, rng
from nntoolbox.session import separate_session
from nntoolbox.streams import Stream, session

OLD_FIRST, MODERN_FIRST = 0.9501292851471754, 0.8147236863931789


def test_a_process_starts_as_matlab_7_without_heavy_imports():
    code = (
        "import sys; from nntoolbox import rand; "
        "print(rand(), {'numpy.random', 'scipy', 'numba', 'matplotlib'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == [
        str(OLD_FIRST),
        "set()",
    ]


def test_an_untouched_stream_turns_modern_once():
    session.expect_modern()
    assert rand() == MODERN_FIRST
    session.expect_modern()
    assert rand() != MODERN_FIRST


@pytest.mark.parametrize("draw", [rand, randn, lambda: session.current().skip(3)])
def test_a_stream_that_was_drawn_from_goes_on_and_warns_once(draw):
    draw()
    expected = session.current().copy().uniform(1)[0]
    with pytest.warns(ToolboxWarning, match="use_release") as caught:
        session.expect_modern()
        session.expect_modern()
    assert len(caught) == 1
    assert rand() == expected


def test_a_seeded_stream_is_left_alone():
    rand("state", 0)
    with warnings.catch_warnings(action="error"):
        session.expect_modern()
    assert rand() == OLD_FIRST


def test_a_state_saved_before_the_first_modern_network_repeats_its_numbers():
    saved = rng()
    session.expect_modern()
    first = rand()
    rng(5)
    rng(saved)
    assert rand() == first == MODERN_FIRST


def test_threads_can_use_streams_of_their_own():
    def draw(seed):
        with session.using(Stream.twister(seed)):
            return np.hstack([rand(1, 5000) for _ in range(20)])[0]

    with ThreadPoolExecutor(4) as pool:
        for seed, numbers in enumerate(pool.map(draw, range(1, 9)), 1):
            assert np.array_equal(numbers, np.random.RandomState(seed).random_sample(100_000))
    assert rand() == OLD_FIRST


def test_numpy_global_state_is_never_touched():
    before = np.random.get_state()[1].tolist()
    rng(3)
    rand(40), randn(40)
    assert np.random.get_state()[1].tolist() == before


def in_thread(function):
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(function).result()


@pytest.mark.parametrize("seed", [None, 0])
def test_threads_draw_different_numbers_and_leave_the_main_stream_alone(seed):
    if seed is not None:
        rng(seed)
    drawn = [in_thread(rand) for _ in range(20)]
    first = rand()
    assert first == (OLD_FIRST if seed is None else MODERN_FIRST)
    assert len({first, *drawn}) == 21


def test_a_seed_in_a_thread_gives_matlabs_numbers_there_alone():
    assert in_thread(lambda: (rng(0), rand())[1]) == MODERN_FIRST
    assert rand() == OLD_FIRST


def test_a_seed_in_the_main_thread_makes_the_other_threads_repeat():
    def program(seed):
        with separate_session():
            rng(seed)
            return in_thread(partial(copy_context().run, rand))

    assert program(1) == program(1) != program(2)


WORKERS = """
import multiprocessing, sys
from nntoolbox import rand, rng, use_release

use_release("modern")
DATA = rand()

def draw(queue):
    own = rand()
    rng(0)
    queue.put((DATA, own, rand()))

if __name__ == "__main__":
    context = multiprocessing.get_context(sys.argv[1])
    queue = context.Queue()
    for _ in range(2):
        context.Process(target=draw, args=(queue,)).start()
    print([queue.get(), queue.get(), (DATA, rand(), DATA)])
"""


# Python 3.14 also lists the methods that joblib has added, which the program does not import.
START_METHODS = sorted({"fork", "forkserver", "spawn"} & {*multiprocessing.get_all_start_methods()})


@pytest.mark.parametrize("method", START_METHODS)
def test_worker_processes_share_the_programs_data_but_not_its_stream(method, tmp_path):
    (tmp_path / "program.py").write_text(WORKERS)
    printed = subprocess.check_output([sys.executable, tmp_path / "program.py", method], text=True)
    data, own, seeded = zip(*ast.literal_eval(printed), strict=True)
    assert {*data, *seeded} == {MODERN_FIRST}
    assert len({*own, MODERN_FIRST}) == 4


@pytest.mark.parametrize("generator", ["v5uniform", "v5normal", "v4", "twister"])
def test_a_seed_alone_keeps_the_generator_that_was_chosen(generator):
    rng(3, generator)
    expected = rand(), randn()
    rng(0, generator)
    rng(3)
    assert (rand(), randn()) == expected
    rng("default")
    assert rand() == MODERN_FIRST
