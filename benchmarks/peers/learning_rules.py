"""The learning rules as a user of NumPy, JAX or MiniSom would write them. Samples are rows."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Job = Callable[[], Any]


def batch_map(x: Floats, w: Floats, distances: Floats, epochs: int, as_matlab: bool) -> Floats:
    """Vectorised. MATLAB draws a number for each neuron and sample, where one a sample would do."""
    rng, samples, itself = np.random.default_rng(0), np.arange(len(x)), np.eye(len(w))
    with_ones = np.vstack([x.T, np.ones(len(x))])
    for step in range(epochs):
        scores = x @ w.T
        scores -= 0.5 * np.einsum("ij,ij->i", w, w)
        winners = scores.argmax(axis=1)
        draws = rng.random(scores.shape)[samples, winners] if as_matlab else rng.random(len(x))
        winners[draws >= 0.9] = len(w)
        sums = np.array([np.bincount(winners, row, len(w) + 1)[:-1] for row in with_ones])
        sums = sums @ ((distances <= 3 - 2 * step / 100) + itself)
        w = np.where(sums[-1] > 0, sums[:-1] / np.maximum(sums[-1], 1), w.T).T
    return w


def minisom(x: Floats, side: int, epochs: int) -> Job:
    from minisom import MiniSom

    def job() -> None:
        som = MiniSom(side, side, x.shape[1], sigma=3, topology="hexagonal", random_seed=0)
        som.train(x, epochs * len(x), random_order=True)

    return job


def _scan(step: Callable[..., Any], start: Any, data: tuple[Floats, ...], order: Job) -> Job:
    """A jitted scan over the samples that `order` lists. It is compiled before it is timed."""
    import jax

    jax.config.update("jax_enable_x64", True)

    @jax.jit
    def run(state: Any, arrays: Any, samples: Any) -> Any:
        return jax.lax.scan(lambda kept, q: step(kept, *(one[q] for one in arrays)), state, samples)

    def job() -> Any:
        return jax.block_until_ready(run(start, data, order()))

    job()
    return job


def _shuffles(count: int, epochs: int) -> Job:
    rng = np.random.default_rng(0)
    return lambda: rng.permuted(np.tile(np.arange(count), (epochs, 1)), axis=1).ravel()


def jax_map(x: Floats, w: Floats, distances: Floats, epochs: int) -> Job:
    import jax.numpy as jnp

    def step(state: Any, p: Any) -> Any:
        w, count = state
        left = 1 - count / 1000
        rate = jnp.where(left > 0, 0.02 + 0.88 * left, 20 / count)
        radius = 1.00001 + (distances.max() - 1) * jnp.maximum(left, 0)
        winner = jnp.argmin(jnp.square(p - w).sum(axis=1))
        near = 0.5 * (jnp.asarray(distances)[winner] < radius) + 0.5 * (
            jnp.arange(len(w)) == winner
        )
        return (w + rate * near[:, None] * (p - w), count + 1), None

    return _scan(step, (w, 0.0), (x,), _shuffles(len(x), epochs))


def jax_lvq(x: Floats, labels: Floats, w: Floats, classes: Floats, epochs: int) -> Job:
    import jax.numpy as jnp

    def step(w: Any, p: Any, label: Any) -> Any:
        winner = jnp.argmin(jnp.square(p - w).sum(axis=1))
        right = jnp.asarray(classes)[winner] == label
        return w.at[winner].add(jnp.where(right, 0.01, -0.01) * (p - w[winner])), right

    return _scan(step, w, (x, labels), _shuffles(len(x), epochs))


def jax_perceptron(x: Floats, t: Floats, epochs: int) -> Job:
    import jax.numpy as jnp

    def step(state: Any, p: Any, target: Any) -> Any:
        w, b = state
        error = target - (w @ p + b >= 0)
        return (w + jnp.outer(error, p), b + error), jnp.abs(error).sum()

    start = np.zeros((t.shape[1], x.shape[1])), np.zeros(t.shape[1])
    return _scan(step, start, (x, t), lambda: np.tile(np.arange(len(x)), epochs))


def jax_filter(x: Floats, t: Floats, taps: int, rate: float) -> Job:
    import jax.numpy as jnp

    def step(state: Any, p: Any, target: Any) -> Any:
        w, b, line = state
        line = jnp.concatenate([p[None], line[:-1]])
        y = w @ line + b
        return (w + rate * (target - y) * line, b + rate * (target - y), line), y

    return _scan(step, (np.zeros(taps), 0.0, np.zeros(taps)), (x, t), lambda: np.arange(len(x)))


def numpy_linear_layer(p: Floats, t: Floats, rate: float, epochs: int) -> list[float]:
    """Widrow-Hoff in one batch, with samples in columns. It gives each epoch's error."""
    w, b, errors = np.zeros((len(t), len(p))), np.zeros((len(t), 1)), []
    for _ in range(epochs):
        e = t - w @ p - b
        errors.append(float(np.vdot(e, e)) / e.size)
        w += rate * (e @ p.T)
        b += rate * e.sum(axis=1, keepdims=True)
    return errors


def numpy_filter(x: Floats, t: Floats, taps: int, rate: float) -> Floats:
    lines = np.lib.stride_tricks.sliding_window_view(np.append(np.zeros(taps - 1), x), taps)
    w, b, y = np.zeros(taps), 0.0, np.empty(len(x))
    for step, (line, target) in enumerate(zip(lines, t.tolist(), strict=True)):
        y[step] = output = w @ line + b
        change = rate * (target - output)
        w += change * line
        b += change
    return y
