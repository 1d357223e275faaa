"""Time `newrb` beside orthogonal least squares written in NumPy."""

import math
from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
from numpy.typing import NDArray
from scipy.spatial.distance import cdist

from benchmarks.timing import fastest, print_table
from nntoolbox import newrb

Floats = NDArray[np.float64]
Selector = Callable[[Floats, Floats, int], list[int]]

# Inputs, outputs, samples, neurons and spread. All keep the neurons independent, so that every
# method chooses the same centres.
SHAPES = [
    (1, 1, 40, 12, 0.15),
    (4, 3, 150, 50, 0.7),
    (2, 1, 400, 60, 0.25),
    (8, 1, 500, 500, 1.0),
    (8, 1, 1000, 100, 1.5),
    (13, 2, 3000, 100, 2.0),
]


def _best(products: Floats, squares: Floats, t: Floats, chosen: list[int]) -> int:
    with np.errstate(all="ignore"):
        scores = np.square(products**2 / squares / (t * t).sum(axis=1)[:, None]).sum(axis=0)
    scores[chosen] = -1
    return int(np.nanargmax(scores))


def by_gram_schmidt(g: Floats, t: Floats, neurons: int) -> list[int]:
    """The method as it is published: orthogonalise all candidates after each choice."""
    g, chosen = g.copy(), list[int]()
    for _ in range(neurons):
        chosen.append(_best(t @ g, np.einsum("ij,ij->j", g, g), t, chosen))
        w = g[:, chosen[-1]].copy()
        g -= np.outer(w, w @ g / (w @ w))
    return chosen


def by_downdating(g: Floats, t: Floats, neurons: int) -> list[int]:
    """A shortcut that only corrects the scores. It loses half of the digits, so it goes astray
    with wide spreads, where the published method does not."""
    products, squares = t @ g, np.einsum("ij,ij->j", g, g)
    basis, overlaps, chosen = np.empty((neurons, len(g))), np.empty((neurons, len(g))), list[int]()
    for k in range(neurons):
        chosen.append(_best(products, squares, t, chosen))
        w = g[chosen[-1]] - overlaps[:k, chosen[-1]] @ basis[:k]
        basis[k] = w / math.sqrt(w @ w)
        overlaps[k] = g @ basis[k]
        squares -= overlaps[k] ** 2
        products -= np.outer(t @ basis[k], overlaps[k])
    return chosen


def in_numpy(select: Selector, p: Floats, t: Floats, spread: float, neurons: int) -> Floats:
    """The centres. The output layer is solved only once, where MATLAB does it at every step."""
    g = np.exp(-math.log(2) / spread**2 * cdist(p.T, p.T, "sqeuclidean"))
    chosen = select(g, t, neurons)
    np.linalg.lstsq(np.column_stack([g[:, chosen], np.ones(len(g))]), t.T)
    return p.T[chosen]


def _rows() -> Iterator[list[object]]:
    generator = np.random.default_rng(0)
    for inputs, outputs, samples, neurons, spread in SHAPES:
        p = generator.uniform(-1, 1, (inputs, samples))
        t = np.sin(2 * generator.normal(size=(outputs, inputs)) @ p)
        t += 0.05 * generator.normal(size=t.shape)
        ours = partial(newrb, p, t, 0, spread, neurons, math.inf)
        published = partial(in_numpy, by_gram_schmidt, p, t, spread, neurons)
        shortcut = partial(in_numpy, by_downdating, p, t, spread, neurons)
        assert np.array_equal(ours().IW[1, 1], published())
        times = fastest({"ours": ours, "published": published, "shortcut": shortcut}, 5, 2.0)
        ratios = [times[peer] / times["ours"] for peer in ("published", "shortcut")]
        shape = f"{inputs}-{neurons}-{outputs}, Q={samples}"
        yield [shape, *(1e3 * seconds for seconds in times.values()), *ratios]


def main() -> None:
    header = ["network", "nntoolbox", "NumPy", "NumPy's shortcut", "times NumPy", "times shortcut"]
    print_table("newrb, ms a design", header, _rows())
