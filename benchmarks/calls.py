"""Short calls, which searches make thousands of times, and `sim` on many samples."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

import numpy as np

import nntoolbox as nn
from benchmarks import workloads
from benchmarks.peers import with_nntoolbox, with_numpy
from benchmarks.timing import fastest, print_table, repeated
from benchmarks.workloads import Floats, Workload


def _row(label: str, ours: Callable[[], Any], theirs: Callable[[], Any], count: int) -> list[Any]:
    times = fastest({"ours": repeated(ours, count), "theirs": repeated(theirs, count)}, rounds=4)
    own, bare = (1e6 * seconds / count for seconds in times.values())
    return [label, own, bare, f"**{bare / own:.1f}×**"]


def _bare_forward(workload: Workload, p: Floats) -> Callable[[], Floats]:
    (first, first_bias), (second, second_bias) = workload.start

    def plain() -> Floats:
        return second @ np.tanh(first @ p + first_bias) + second_bias

    def scaled() -> Floats:
        hidden = np.tanh(first @ ((p - low) * gain - 1) + first_bias)
        return (second @ hidden + second_bias + 1) / gain[:1] + low[:1]

    low, gain = np.full((len(p), 1), -1.1), np.full((len(p), 1), 0.9)
    return scaled if workload.modern else plain


def _rows() -> Iterator[list[Any]]:
    p, t = workloads.TINY.data

    def make_and_train() -> None:
        net = nn.newff(nn.minmax(p), [3, 1], ["tansig", "purelin"], "trainrp")
        net.trainParam.epochs, net.trainParam.show = 1, np.nan
        nn.train(net, p, t)

    fifteen_epochs = with_numpy.prepare(workloads.TINY, 15)
    yield _row("`newff`, `train` one epoch (NumPy: 15 epochs)", make_and_train, fifteen_epochs, 200)
    for workload in (workloads.SMALL, replace(workloads.SMALL, modern=True)):
        yield from _simulations(workload, ", scaled" if workload.modern else "")
    many = np.random.default_rng(0).uniform(-1, 1, (24, 1_000_000))
    net = with_nntoolbox.network(workloads.MEDIUM)
    bare = _bare_forward(workloads.MEDIUM, many)
    yield _row("`sim`, a million samples, 24-25-4", lambda: nn.sim(net, many), bare, 1)


def _simulations(workload: Workload, note: str) -> Iterator[list[Any]]:
    net, p = with_nntoolbox.network(workload), workload.data[0]
    one, many = p[:, :1].copy(), np.tile(p, 5000)
    vector, bare = nn.getwb(net), _bare_forward(workload, p)
    (first, first_bias), (second, second_bias) = workload.start

    def by_matrices() -> None:
        net.IW[1, 1], net.b[1], net.LW[2, 1], net.b[2] = first, first_bias, second, second_bias
        nn.sim(net, p)

    yield _row(f"set `IW`, `LW`, `b`; `sim`, 200 samples{note}", by_matrices, bare, 2000)
    yield _row(
        f"`setwb`; `sim`, 200 samples{note}", lambda: nn.sim(nn.setwb(net, vector), p), bare, 2000
    )
    sizes = {
        "one sample": one,
        "200 samples": p,
        "10,000 samples": np.tile(p, 50),
        "a million samples": many,
    }
    for label, samples in sizes.items():
        count = 1 + 2000 // samples.shape[1]
        bare = _bare_forward(workload, samples)
        yield _row(
            f"`sim`, {label}{note}", lambda samples=samples: nn.sim(net, samples), bare, count
        )


def main() -> None:
    header = ["call", "nntoolbox", "bare NumPy", "lead"]
    print_table("Calls, in µs, on 8-10-1 unless stated", header, _rows())
