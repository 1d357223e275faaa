import subprocess
import sys
import warnings
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from nntoolbox import ToolboxWarning, rand, randn, rng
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
