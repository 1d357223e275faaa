"""Time MATLAB's generators beside NumPy's."""

import time
import timeit
from collections.abc import Callable, Iterator

import numpy as np

from benchmarks.timing import print_table
from nntoolbox import rand, randi, randn, randperm, rng

MILLION = 1_000_000

SEEDINGS: dict[str, Callable[[], object]] = {
    "twister": lambda: rng(1),
    "state": lambda: (rand("state", 1), randn("state", 1)),
    "seed": lambda: (rand("seed", 1), randn("seed", 1)),
}

numpy_twister = np.random.RandomState(1)
# Each call, NumPy's nearest equivalent on its own twister, and how often to repeat them.
CALLS: dict[str, tuple[Callable[[], object], Callable[[], object], int]] = {
    "rand(1, 1000000)": (lambda: rand(1, MILLION), lambda: numpy_twister.rand(1, MILLION), 1),
    "randn(1, 1000000)": (lambda: randn(1, MILLION), lambda: numpy_twister.randn(1, MILLION), 1),
    "rand()": (rand, numpy_twister.rand, 50_000),
    "randn()": (randn, numpy_twister.randn, 50_000),
    "rand(5, 2)": (lambda: rand(5, 2), lambda: numpy_twister.rand(5, 2), 10_000),
    "randn(5, 2)": (lambda: randn(5, 2), lambda: numpy_twister.randn(5, 2), 10_000),
    "randi(10)": (lambda: randi(10), lambda: numpy_twister.randint(10), 10_000),
    "randperm(100)": (lambda: randperm(100), lambda: numpy_twister.permutation(100), 2000),
}


def microseconds(call: Callable[[], object], number: int) -> float:
    """Processor time for one call: the best of seven averages."""
    return min(timeit.repeat(call, timer=time.process_time, number=number, repeat=7)) / number * 1e6


def _rows() -> Iterator[list[object]]:
    for name, (ours, theirs, number) in CALLS.items():
        times = []
        for seed in SEEDINGS.values():
            seed()
            times.append(microseconds(ours, number))
        yield [f"`{name}`", *times, microseconds(theirs, number)]


def main() -> None:
    print_table("Random numbers, µs a call", ["call", *SEEDINGS, "NumPy"], _rows())
