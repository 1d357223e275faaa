"""Time maps, LVQ, perceptrons and adaptive filters beside NumPy, JAX and MiniSom."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any

import numpy as np

import nntoolbox as nn
from benchmarks.peers import learning_rules as peers
from benchmarks.peers.learning_rules import Floats, Job
from benchmarks.timing import fastest, print_table

# Inputs, neurons (along one side, for a map), samples and epochs.
BATCH_MAPS = [(4, 8, 150, 200), (2, 10, 1000, 200), (13, 12, 5000, 50), (50, 20, 20_000, 10)]
SEQUENTIAL_MAPS = [(2, 3, 100, 100), (4, 8, 150, 100), (13, 10, 1000, 20), (50, 20, 2000, 5)]
QUANTIZERS = [(2, 4, 100, 100), (4, 12, 150, 100), (24, 40, 1000, 50), (100, 100, 5000, 10)]
PERCEPTRONS = [(2, 1, 200, 100), (10, 1, 1000, 100), (35, 10, 500, 100), (200, 26, 5000, 20)]
LINEAR_LAYERS = [(2, 1, 20, 500), (5, 1, 10_000, 100), (20, 4, 1000, 100), (50, 10, 5000, 50)]
FILTERS = [(4, 100_000), (32, 100_000), (128, 100_000)]  # taps and steps


def _clusters(inputs: int, samples: int, classes: int) -> tuple[Floats, Any]:
    """Overlapping clusters, so that no run meets its goal early. Samples are rows."""
    rng = np.random.default_rng(0)
    labels = np.arange(samples) % classes
    centres = rng.normal(size=(classes, inputs)) * 3 / np.sqrt(inputs)
    points = centres[labels] + rng.normal(size=(samples, inputs))
    mislabelled = rng.random(samples) < 0.05
    return points, np.where(mislabelled, (labels + 1) % classes, labels)


def _training(net: nn.Network, epochs: int, *data: Floats) -> Job:
    net.trainParam.epochs, net.trainParam.show = epochs, np.nan
    job = partial(nn.train, net, *(np.ascontiguousarray(matrix.T) for matrix in data))
    _, record = job()
    if record.epoch[-1] < epochs:
        raise RuntimeError(f"the run stopped after {record.epoch[-1]} of {epochs} epochs")
    return job


def _batch_map(inputs: int, side: int, samples: int, epochs: int) -> dict[str, Job]:
    x, _ = _clusters(inputs, samples, 5)
    net = nn.configure(nn.selforgmap([side, side]), x.T)
    peer = partial(peers.batch_map, x, net.IW[1, 1].copy(), net.layers[1].distances, epochs)
    return {
        "nntoolbox": _training(net, epochs, x),
        "NumPy": partial(peer, as_matlab=True),
        "NumPy, fewer random numbers": partial(peer, as_matlab=False),
    }


def _sequential_map(inputs: int, side: int, samples: int, epochs: int) -> dict[str, Job]:
    x, _ = _clusters(inputs, samples, 5)
    net = nn.newsom(nn.minmax(x.T), [side, side])
    return {
        "nntoolbox": _training(net, epochs, x),
        "JAX": peers.jax_map(x, net.IW[1, 1].copy(), net.layers[1].distances, epochs),
        "MiniSom": peers.minisom(x, side, epochs),
    }


def _quantizer(inputs: int, neurons: int, samples: int, epochs: int) -> dict[str, Job]:
    x, labels = _clusters(inputs, samples, 4)
    net = nn.newlvq(nn.minmax(x.T), neurons, [0.25] * 4)
    return {
        "nntoolbox": _training(net, epochs, x, np.eye(4)[labels]),
        "JAX": peers.jax_lvq(x, labels, net.IW[1, 1].copy(), net.LW[2, 1].argmax(axis=0), epochs),
    }


def _perceptron(inputs: int, neurons: int, samples: int, epochs: int) -> dict[str, Job]:
    x, labels = _clusters(inputs, samples, max(neurons, 2))
    t = np.eye(max(neurons, 2))[labels, :neurons]
    return {
        "nntoolbox": _training(nn.newp(nn.minmax(x.T), neurons), epochs, x, t),
        "JAX": peers.jax_perceptron(x, t, epochs),
    }


def _linear_layer(inputs: int, neurons: int, samples: int, epochs: int) -> dict[str, Job]:
    x, labels = _clusters(inputs, samples, neurons + 1)
    t, rate = np.eye(neurons + 1)[labels, :neurons], 0.1 / x.size
    return {
        "nntoolbox": _training(nn.newlin(nn.minmax(x.T), neurons, [0], rate), epochs, x, t),
        "NumPy": partial(peers.numpy_linear_layer, x.T.copy(), t.T.copy(), rate, epochs),
    }


def _filter(taps: int, steps: int) -> dict[str, Job]:
    x = np.random.default_rng(0).normal(size=steps)
    t, rate = np.convolve(x, [0.5, -0.3, 0.1])[:steps], 0.1 / taps
    net = nn.newlin([[-4, 4]], 1, list(range(taps)), rate)
    return {
        "nntoolbox": partial(nn.adapt, net, nn.con2seq(x), nn.con2seq(t)),
        "JAX": peers.jax_filter(x, t, taps, rate),
        "NumPy": partial(peers.numpy_filter, x, t, taps, rate),
    }


def _table(title: str, shapes: Sequence[Any], jobs: Callable[..., Mapping[str, Job]]) -> None:
    def rows() -> Iterator[list[Any]]:
        for shape in shapes:
            ours, *others = fastest(jobs(*shape), rounds=5, patience=1.0).values()
            times = [1e3 * seconds for seconds in (ours, *others)]
            yield [", ".join(map(str, shape)), *times, f"{min(others) / ours:.1f}×"]

    nn.use_release("4")
    print_table(f"{title}: milliseconds a call", ["shape", *jobs(*shapes[0]), "lead"], rows())


def batch_maps() -> None:
    _table("Batch maps (inputs, side, samples, epochs)", BATCH_MAPS, _batch_map)


def sequential_maps() -> None:
    title = "Maps, sample by sample (inputs, side, samples, epochs)"
    _table(title, SEQUENTIAL_MAPS, _sequential_map)


def quantizers() -> None:
    _table("LVQ (inputs, neurons, samples, epochs)", QUANTIZERS, _quantizer)


def perceptrons() -> None:
    _table("Perceptrons (inputs, neurons, samples, epochs)", PERCEPTRONS, _perceptron)


def linear_layers() -> None:
    _table("Linear layers (inputs, neurons, samples, epochs)", LINEAR_LAYERS, _linear_layer)


def filters() -> None:
    _table("Adaptive filters (taps, steps)", FILTERS, _filter)
