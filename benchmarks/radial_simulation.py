"""`sim` of a PNN and of a GRNN, beside SciPy's `cdist`."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
from scipy.spatial.distance import cdist

import nntoolbox as nn
from benchmarks.timing import fastest, print_table
from nntoolbox.engine.task import Floats

# Inputs, stored samples and new samples.
SHAPES = [(4, 150, 150), (2, 500, 2000), (8, 2000, 2000), (30, 1000, 3000), (3, 20_000, 1000)]
SPREAD = 0.4


def _plain(p: Floats, t: Floats, new: Floats, classifies: bool) -> Floats:
    """The formula as it is usually written."""
    a = np.exp(-((cdist(p.T, new.T) * (np.sqrt(np.log(2)) / SPREAD)) ** 2))
    return (t @ a).argmax(axis=0) if classifies else t @ a / a.sum(axis=0)


def _tuned(p: Floats, t: Floats, new: Floats, classifies: bool) -> Floats:
    """With no root, and no temporary arrays."""
    a = cdist(p.T, new.T, "sqeuclidean")
    a *= np.log(0.5) / SPREAD**2
    sums = t @ np.exp(a, out=a)
    return sums.argmax(axis=0) if classifies else sums / a.sum(axis=0)


def _rows() -> Iterator[list[Any]]:
    random = np.random.default_rng(0)
    for inputs, stored, count in SHAPES:
        p, new = random.random((inputs, stored)), random.random((inputs, count))
        classes = np.eye(3)[:, random.integers(3, size=stored)]
        for name, t in (("newpnn", classes), ("newgrnn", np.sin(p.sum(axis=0, keepdims=True)))):
            net = getattr(nn, name)(p, t, SPREAD)
            jobs = {"ours": partial(nn.sim, net, new)}
            for peer in (_plain, _tuned):
                jobs[peer.__name__] = partial(peer, p, t, new, name == "newpnn")
            ours, *peers = (1e3 * seconds for seconds in fastest(jobs, rounds=4).values())
            label = f"`{name}`, {inputs} inputs, {stored:,} neurons, {count:,} samples"
            yield [label, ours, *peers, f"**{min(peers) / ours:.1f}×**"]


def main() -> None:
    header = ["network", "nntoolbox", "SciPy, plain", "SciPy, tuned", "lead"]
    print_table("`sim` of radial basis networks, ms", header, _rows())
