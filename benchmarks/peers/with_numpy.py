"""Textbook NumPy: Rprop, and Levenberg-Marquardt with a vectorised analytic Jacobian."""

from collections.abc import Callable

import numpy as np

from benchmarks.peers import Job
from benchmarks.workloads import Floats, Workload

Layers = list[tuple[Floats, Floats]]
Solver = Callable[[Floats, Floats], Floats]


def flatten(layers: Layers) -> Floats:
    return np.concatenate([part for layer in layers for part in layer], axis=None)


def split(workload: Workload, x: Floats) -> Layers:
    layers, used = [], 0
    for weights, biases in workload.start:
        middle, end = used + weights.size, used + weights.size + biases.size
        layers.append((x[used:middle].reshape(weights.shape), x[middle:end, None]))
        used = end
    return layers


def forward(workload: Workload, layers: Layers, p: Floats) -> tuple[list[Floats], Floats]:
    """What each layer reads, and the output."""
    sources = [p]
    for weights, biases in layers[:-1]:
        n = weights @ sources[-1] + biases
        a = np.tanh(n) if workload.hidden == "tansig" else 1 / (1 + np.exp(-n))
        sources.append(np.vstack([sources[-1], a]) if workload.cascade else a)
    return sources, layers[-1][0] @ sources[-1] + layers[-1][1]


def backward(
    workload: Workload, layers: Layers, sources: list[Floats], top: Floats
) -> list[Floats]:
    """Each layer's delta. `top` may have a leading axis, with one seed for each output."""
    deltas = [top]
    for index in range(len(layers) - 2, -1, -1):
        size, end = len(layers[index][1]), len(sources[index + 1])
        a = sources[index + 1][-size:]
        back = layers[index + 1][0][:, -size:].T @ deltas[0]
        if workload.cascade:
            for (weights, _), delta in zip(layers[index + 2 :], deltas[1:], strict=True):
                back += weights[:, end - size : end].T @ delta
        deltas.insert(0, back * (1 - a * a if workload.hidden == "tansig" else a * (1 - a)))
    return deltas


def jacobian(workload: Workload, layers: Layers, sources: list[Floats], out: Floats) -> Floats:
    """Fill `out`, which is weights x outputs x samples, and return it as a matrix."""
    _, outputs, samples = out.shape
    seeds = np.broadcast_to(np.eye(outputs)[:, :, None], (outputs, outputs, samples))
    used = 0
    for source, delta in zip(sources, backward(workload, layers, sources, seeds), strict=True):
        by_neuron = delta.swapaxes(0, 1)
        middle = used + len(by_neuron) * len(source)
        rows = out[used:middle].reshape(len(by_neuron), len(source), outputs, samples)
        np.multiply(by_neuron[:, None], source[:, None], out=rows)
        used = middle + len(by_neuron)
        out[middle:used] = by_neuron
    return out.reshape(len(out), -1)


class _Validation:
    def __init__(self, workload: Workload) -> None:
        self.workload, self.best = workload, np.inf

    def check(self, layers: Layers, x: Floats) -> None:
        *_, p, t = self.workload.prepared
        error = (forward(self.workload, layers, p)[1] - t).ravel()
        if (score := error @ error) < self.best:
            self.best, self.weights = score, x.copy()


def prepare(workload: Workload, epochs: int, cholesky: bool = False) -> Job:
    if workload.trainer != "trainlm":
        return lambda: _rprop(workload, epochs)
    if not cholesky:
        return lambda: _levenberg(workload, epochs, np.linalg.solve)
    from scipy.linalg.lapack import dposv

    return lambda: _levenberg(workload, epochs, lambda a, b: dposv(a.T, b, overwrite_a=True)[1])


def _rprop(workload: Workload, epochs: int) -> tuple[int, float]:
    p, t, *_ = workload.prepared
    x = flatten(workload.start)
    layers, validation = split(workload, x), _Validation(workload)
    steps, last, record = np.full(len(x), 0.07), None, []
    for _ in range(epochs):
        sources, y = forward(workload, layers, p)
        error = y - t
        record.append(np.vdot(error, error) / error.size)
        deltas = backward(workload, layers, sources, error)
        g = flatten([(d @ a.T, d.sum(axis=1)) for a, d in zip(sources, deltas, strict=True)])
        agreement = g * (g if last is None else last)
        factors = np.where(agreement > 0, 1.2, np.where(agreement < 0, 0.5, 1.0))
        steps = np.minimum(steps * factors, 50.0)
        x -= steps * np.sign(g)
        last = g
        if workload.modern:
            validation.check(layers, x)
    return epochs, record[-1]


def _levenberg(workload: Workload, epochs: int, solve: Solver) -> tuple[int, float]:
    p, t, *_ = workload.prepared
    x = flatten(workload.start)
    room, identity = np.empty((len(x), *t.shape)), np.eye(len(x))
    layers, validation = split(workload, x), _Validation(workload)
    sources, y = forward(workload, layers, p)
    error = (y - t).ravel()
    # The modern release divides by the number of errors, which is the same as a larger mu.
    mu = 0.001 * (t.size if workload.modern else 1)
    for epoch in range(epochs):
        j = jacobian(workload, layers, sources, room)
        curvature, gradient, before = j @ j.T, j @ error, error @ error
        while True:
            trial = x - solve(curvature + mu * identity, gradient)
            layers = split(workload, trial)
            sources, y = forward(workload, layers, p)
            error = (y - t).ravel()
            if error @ error < before:
                x, mu = trial, max(mu / 10, 1e-20)
                break
            mu *= 10
            if mu > 1e10:
                return epoch + 1, before / t.size
        if workload.modern:
            validation.check(layers, x)
    return epochs, error @ error / t.size
